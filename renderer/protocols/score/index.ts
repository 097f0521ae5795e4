import type { ImportedScorePayload } from '@shared/protocols/imported-score';
import { answersView } from '../questions/question-parts';
import { defineParts } from '../screen';

export default defineParts({ View: answersView(({ scores }: ImportedScorePayload) => ({ score: scores })) });
