import { counted, listed } from '../text/phrases';
import { judgmentsBy } from './averages';
import type { TestSetCounts } from './counts';

/** What one test set holds, such as "6 segments, 3 systems and 12 judgments by 2 annotators". */
export function holdingsOf(counts: TestSetCounts): string {
  const { segments, references, campaigns, judgments, annotators, metrics } = counts;
  const systems = counts.systems - counts.judgedReferences;
  const parts = [
    counted(segments, 'segment'),
    systems > 0 && counted(systems, 'system'),
    references > 0 && counted(references, 'reference'),
    campaigns.length > 0 && counted(campaigns.length, 'campaign'),
    metrics > 0 && `scores of ${counted(metrics, 'metric')}`,
    judgments > 0 ? judgmentsBy(judgments, annotators) : 'no judgments',
  ].filter((part) => part !== false);
  return listed(parts, parts.length);
}

/** The whole project, briefly. */
export function totalHoldings(testSets: TestSetCounts[]): string {
  const total = (of: (counts: TestSetCounts) => number): number => testSets.reduce((sum, each) => sum + of(each), 0);
  return listed([
    counted(testSets.length, 'test set'),
    counted(
      total(({ segments }) => segments),
      'segment',
    ),
    counted(
      total(({ campaigns }) => campaigns.length),
      'campaign',
    ),
    counted(
      total(({ judgments }) => judgments),
      'judgment',
    ),
  ]);
}
