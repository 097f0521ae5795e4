import { defineParts } from '../screen';
import { PreferenceScreen, PreferenceView } from './PreferenceScreen';
import { PreferenceSettingsEditor } from './PreferenceSettingsEditor';

export default defineParts({
  Screen: PreferenceScreen,
  SettingsEditor: PreferenceSettingsEditor,
  View: PreferenceView,
});
