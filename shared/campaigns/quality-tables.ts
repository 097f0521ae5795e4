import type { QualityTest } from '../statistics/agreement/quality-control';
import { sumBy } from '../support/arrays';
import type { Table } from '../tables/table';
import { counted, listed } from '../text/phrases';
import type { AnnotatorQuality, ControlTest, CriterionQuality } from './quality';

export function hoursTable(
  campaign: string,
  annotators: AnnotatorQuality[],
): Table<AnnotatorQuality & { seconds: number | null }> {
  const rivals = sumBy(annotators, (each) => each.rivals);
  return {
    title: `Active hours in ${campaign}`,
    recipe: { campaign },
    columns: [
      { key: 'annotator', label: 'Annotator' },
      { key: 'judgments', label: 'Answers' },
      { key: 'skips', label: 'Of those, skips' },
      { key: 'activeHours', label: 'Active hours', digits: 2 },
      { key: 'seconds', label: 'Seconds a task', digits: 1 },
    ],
    rows: annotators.map((each) => ({
      ...each,
      seconds: each.activeHours === null ? null : (each.activeHours * 3600) / each.judgments,
      ...(each.activeHours === null && { reason: 'These judgments came without working times.' }),
    })),
    notes: [
      'Time counts only while the annotator is active, and includes practice, controls and corrections.',
      ...(rivals > 0
        ? [
            `Further answers to a task that was already answered, as from two tabs: ${rivals}. All are kept; the most corrected, and then the latest, stands.`,
          ]
        : []),
    ],
  };
}

export interface QualityRow {
  annotator: string;
  excluded: string | null;
  habits: CriterionQuality;
}

function selfAgreementText({ pairs, same, meanDifference }: CriterionQuality['selfAgreement']): string {
  if (pairs === 0) return 'no repeats';
  const apart = meanDifference === null ? '' : `, ${meanDifference.toFixed(2)} apart on average`;
  return `${same} of ${pairs} the same${apart}`;
}

/** What the degraded outputs say, in a sentence. */
export function qualityFinding(rows: QualityRow[]): string {
  const named = (verdict: ControlTest['verdict']): string[] =>
    rows.filter(({ habits }) => habits.controls.verdict === verdict).map(({ annotator }) => annotator);
  const [passed, failed] = [named('passed'), named('failed')];
  if (failed.length > 0)
    return `${listed(failed)} failed the test on degraded outputs, and ${passed.length || 'none'} passed.`;
  if (passed.length > 0)
    return `${passed.length} of ${counted(rows.length, 'annotator')} passed the test on degraded outputs, and none failed.`;
  return 'The degraded outputs do not yet show that anyone is careful or careless.';
}

const TEST_NOTES: Record<QualityTest, string> = {
  paired:
    'An annotator passes when degraded copies score below their own originals (one-sided Wilcoxon signed-rank test, p < 0.05). They fail only on evidence of carelessness: significantly more than half of the copies tie with their originals, or more than a fifth of the rest beat them (binomial tests, p < 0.05 after Bonferroni’s correction, on five checks or more). Otherwise the verdict is undecided.',
  appraise:
    'By Appraise’s recipe, an annotator with five checks or more passes when degraded copies score below originals (one-sided Mann-Whitney test, p < 0.05), and otherwise fails. The test is unpaired, so a careful annotator can fail it where the systems differ widely.',
};

export function qualityTable(
  campaign: string,
  criterion: string,
  test: QualityTest,
  annotators: AnnotatorQuality[],
): Table<QualityRow> {
  const rows = annotators.map(({ annotator, excluded, habits: all }) => {
    const habits = all.find((each) => each.criterion === criterion)!;
    return {
      annotator,
      excluded,
      habits,
      mean: habits.mean,
      distribution: habits.distribution.map(({ count }) => count).join(' '),
      selfAgreement: selfAgreementText(habits.selfAgreement),
      verdict: habits.controls.evidence.length === 0 ? 'no checks' : habits.controls.verdict,
      references: habits.references.value,
    };
  });
  const isScored = rows.some(({ mean }) => mean !== null);
  return {
    title: annotators[0].habits.length > 1 ? `CriterionQuality and controls on ${criterion}` : 'Habits and controls',
    recipe: { campaign, criterion, test },
    columns: [
      { key: 'annotator', label: 'Annotator' },
      ...(isScored ? [{ key: 'mean', label: 'Mean', digits: 2 }] : []),
      { key: 'distribution', label: isScored ? 'Scores, low to high' : 'Choices by position' },
      { key: 'selfAgreement', label: 'Hidden repeats' },
      { key: 'verdict', label: 'Degraded outputs' },
      ...(rows.some(({ references }) => references !== null)
        ? [{ key: 'references', label: isScored ? 'Mean on references' : 'References not beaten', digits: 2 }]
        : []),
    ],
    rows,
    notes: [
      isScored
        ? 'The scores are counted at each point of a short scale, and otherwise in ten equal bands.'
        : 'Choices by position count the pairs in which the translation shown first won, tied and lost. The order is random, so the first and last counts should be alike.',
      `${TEST_NOTES[test]} Nobody is excluded unless you choose it.`,
    ],
  };
}
