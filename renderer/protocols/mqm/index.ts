import { defineParts } from '../screen';
import { MqmScreen, MqmView } from './MqmScreen';
import { MqmSettingsEditor } from './MqmSettingsEditor';

export default defineParts({ Screen: MqmScreen, SettingsEditor: MqmSettingsEditor, View: MqmView });
