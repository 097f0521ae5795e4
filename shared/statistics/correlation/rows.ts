import type { ReportProgress } from '../../model/progress';
import type { Interval } from '../basics/summary';
import { bootstrapIntervals, FEWEST_UNITS } from './intervals';
import { once } from './once';
import { bestFirst, type Finding, type Panel } from './panel';
import { groupCount } from './sample';
import { contestsOf, ranksOf, type TestName } from './significance';
import { describeStatistic, type Statistic } from './statistics';
import type { Task } from './tasks';
import { allTiesAccuracy } from './tie-calibration';

export interface CorrelationRow extends Task, Interval {
  testSet: string;
  human: string;
  metric: string;
  /** The metric's name in print. */
  label: string;
  value: number | null;
  n: number;
  /** What `n` counts. */
  unit: string;
  /** Why the value is undefined or, failing that, its interval. */
  reason?: string;
  /** Lower is better for this metric, so its scores were negated first. */
  negated?: true;
  /** For calibrated accuracy: the largest difference that counts as a tie, and the accuracy of calling everything one. */
  epsilon?: number;
  allTies?: number;
  /** The number of cells that epsilon was chosen on, where that is not all of them. */
  sampledCells?: number;
  rank?: number | null;
  test?: TestName;
  strictRank?: number | null;
}

/** A panel's rows, statistic by statistic, the best metric first. */
export function rowsOf(panel: Panel): CorrelationRow[] {
  const { study, level, grouping, sample, entrants } = panel;
  const { testSet, human } = study.data.table;
  const intervalOf = once(() => bootstrapIntervals(sample, study.options.seed));
  const allTies = once(() => allTiesAccuracy(sample));

  return panel.statistics.flatMap((statistic, at) => {
    const unit = unitOf(panel, statistic);
    const valueOf = (finding: Finding): Pick<CorrelationRow, 'value' | 'low' | 'high' | 'reason'> => {
      if (finding.reason) return { value: null, low: null, high: null, reason: finding.reason };
      const interval = intervalOf()(finding, describeStatistic(statistic));
      return { value: finding.value, ...interval, ...(interval.low === null && { reason: whyNoInterval(panel) }) };
    };
    const unmeasured = entrants.filter(({ findings }) => findings[at].reason);
    return [...bestFirst(panel, at), ...unmeasured].map(({ metric, findings }): CorrelationRow => {
      const { n, epsilon, sampledCells } = findings[at];
      return {
        testSet,
        human,
        metric: metric.name,
        label: metric.label,
        level,
        grouping,
        statistic,
        ...valueOf(findings[at]),
        n,
        unit,
        ...(metric.negated && { negated: true }),
        ...(epsilon !== undefined && { epsilon, allTies: allTies() }),
        ...(sampledCells !== undefined && { sampledCells }),
      };
    });
  });
}

export function withRanks(panel: Panel, rows: CorrelationRow[], report?: ReportProgress): CorrelationRow[] {
  const contestAt = contestsOf(panel);
  return panel.statistics.flatMap((statistic, at) => {
    const { order, test, p, strictP } = contestAt(at);
    const ranks = ranksOf(order, (better, worse) => {
      report?.({ label: `Testing ${worse.metric.label}`, done: order.indexOf(worse), total: order.length });
      return p(better, worse);
    });
    const strictRanks = ranksOf(order, strictP);
    return rows
      .filter((row) => row.statistic === statistic)
      .map((row, place) => ({
        ...row,
        rank: ranks.at(place) ?? null,
        test,
        strictRank: strictRanks.at(place) ?? null,
      }));
  });
}

function whyNoInterval({ sample, layer }: Panel): string {
  return sample.units < FEWEST_UNITS
    ? `An interval needs at least ${FEWEST_UNITS} ${layer.unitKind}.`
    : `The ${layer.unitKind} vary too little to give an interval.`;
}

const COUNTED_IN_PAIRS: Statistic[] = [
  'tau-wmt12',
  'tau-wmt13',
  'tau-wmt14',
  'tau-hties',
  'darr',
  'pairwise-accuracy',
  'pairwise-difference-pearson',
];

function unitOf({ level, grouping, sample }: Panel, statistic: Statistic): string {
  if (statistic === 'soft-pairwise-accuracy') return 'segments';
  if (sample.groups === 'comparisons' || COUNTED_IN_PAIRS.includes(statistic)) return 'pairs';
  if (level === 'system' || (grouping === 'system' && groupCount(sample) > 1)) return 'systems';
  if (grouping === 'item') return `${level}s`;
  return level === 'segment' ? 'outputs' : 'translated documents';
}
