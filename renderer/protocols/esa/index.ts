import { outputsPerScreenEditor } from '../parts/OutputsPerScreen';
import { defineParts } from '../screen';
import { EsaScreen, EsaView } from './EsaScreen';

export default defineParts({ Screen: EsaScreen, SettingsEditor: outputsPerScreenEditor(1), View: EsaView });
