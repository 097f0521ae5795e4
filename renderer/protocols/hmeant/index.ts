import { defineParts } from '../screen';
import { HmeantScreen, HmeantView } from './HmeantScreen';
import { HmeantSettingsEditor } from './HmeantSettingsEditor';

export default defineParts({ Screen: HmeantScreen, SettingsEditor: HmeantSettingsEditor, View: HmeantView });
