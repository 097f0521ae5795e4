import { outputsPerScreenEditor } from '../parts/OutputsPerScreen';
import { defineParts } from '../screen';
import { RankingScreen, RankingView } from './RankingScreen';

export default defineParts({ Screen: RankingScreen, SettingsEditor: outputsPerScreenEditor(2), View: RankingView });
