import { defineParts } from '../screen';
import { DirectSettingsEditor } from './DirectSettingsEditor';

export default defineParts({ SettingsEditor: DirectSettingsEditor });
