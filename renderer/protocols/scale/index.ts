import { defineParts } from '../screen';
import { ScaleSettingsEditor } from './ScaleSettingsEditor';

export default defineParts({ SettingsEditor: ScaleSettingsEditor });
