import { defineParts } from '../screen';
import { PostEditScreen } from './PostEditScreen';
import { PostEditSettingsEditor } from './PostEditSettingsEditor';
import { PostEditView } from './PostEditView';

export default defineParts({ Screen: PostEditScreen, SettingsEditor: PostEditSettingsEditor, View: PostEditView });
