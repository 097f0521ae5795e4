// Tests of the gap between two metrics in a weighted sum of statistics, such as an average over test sets.
import { sumBy } from '../../support/arrays';
import { groupBy } from '../../support/group-by';
import { normalTail } from '../basics/normal';
import { DRAWS } from '../basics/resampling';
import { studentTail } from '../basics/student';
import { differenceError } from '../intervals/jackknife';
import type { MetricResult, TaskResults } from './measure-metrics';
import { isPlain, metricCorrelation, type PlainStatistic } from './metric-correlation';
import { pairPermutationSpread } from './pair-test';
import {
  asOneCluster,
  DRAWS_PER_LOOK,
  hasNormalLimit,
  isUndecided,
  permBothSpreads,
  swappedGaps,
  type MetricPair,
} from './perm-both';
import { testFor } from './significance';
import { swappedSoftAccuracyGaps } from './soft-accuracy-test';
import { FEWEST_CLUSTERS } from './statistics';

/** One statistic on one test set, and its weight in the sum. */
export interface Term {
  task: TaskResults;
  weight: number;
}

/** The names of two metrics, the one that is ahead first. */
type Pair = [string, string];

/** Gaps that differ by less are equal but for rounding. */
const ROUNDING = 1e-12;

const resultOf = ({ results }: TaskResults, name: string): MetricResult | undefined =>
  results.find(({ metric }) => metric.name === name);

const resultsOf = (task: TaskResults, [one, other]: Pair): [MetricResult, MetricResult] => [
  resultOf(task, one)!,
  resultOf(task, other)!,
];

/** NaN for a metric that lacks a value in any term. */
export function weightedSum(terms: Term[], metric: string): number {
  return sumBy(terms, ({ task, weight }) => weight * (resultOf(task, metric)?.value ?? NaN));
}

const gapOf = (terms: Term[], [better, worse]: Pair): number => weightedSum(terms, better) - weightedSum(terms, worse);

/**
 * WMT's test (Freitag et al. 2023), one-sided: each term is permuted on its own, as its own test does it, and the gaps
 * are summed with the weights. Terms with a normal limit add their variances to σ², and the others are drawn, so
 * p = the mean over draws of 1 − Φ((gap − drawn) / σ).
 */
export function combinedPermutationTest(terms: Term[], pair: Pair, seed: number): number {
  const pooled = terms.filter(({ task }) => task.statistic === 'pairwise-accuracy');
  const nulls = [
    ...terms.filter((term) => !pooled.includes(term)).map((term, at) => nullGapOf(term, pair, seed + 1 + at)),
    ...(pooled.length > 0 ? [plainSwaps(pooled, 'pairwise-accuracy', pair, seed)] : []),
  ];
  const sigma = Math.hypot(...nulls.filter((own) => typeof own === 'number'));
  const drawers = nulls.filter((own) => typeof own === 'function');
  // A draw that leaves a statistic undefined is no evidence against the null.
  const chanceOf = (needed: number): number =>
    sigma > ROUNDING && !Number.isNaN(needed) ? normalTail(needed / sigma) : Number(!(needed > ROUNDING));
  const gap = gapOf(terms, pair);
  if (drawers.length === 0) return chanceOf(gap);

  let reached = 0;
  for (let draws = 1; ; draws++) {
    const drawn = sumBy(drawers, (draw) => draw());
    // The opposite swap is as likely, and gives the opposite gap.
    reached += (chanceOf(gap - drawn) + chanceOf(gap + drawn)) / 2;
    if (draws === DRAWS || (draws % DRAWS_PER_LOOK === 0 && !isUndecided(reached / draws, draws)))
      return reached / draws;
  }
}

/** A term's weighted gap if the two metrics are alike: its standard deviation, or a function that draws one. */
function nullGapOf(term: Term, pair: Pair, seed: number): number | (() => number) {
  const { task, weight } = term;
  const { groups, statistic } = task;
  const [one, other] = resultsOf(task, pair);
  const test = testFor(task);
  if (test === 'paired') return weight * differenceError(one, other);
  if (test === 'pair-permutation') return weight * pairPermutationSpread(groups, one, other);
  if (!isPlain(statistic)) {
    const drawGap = swappedSoftAccuracyGaps(task, [one, other], seed);
    return () => weight * drawGap();
  }
  if (!hasNormalLimit(groups)) return plainSwaps([term], statistic, pair, seed);
  return weight * permBothSpreads(groups, [one.scores, other.scores], [statistic], seed)[0];
}

/** The terms' scores are standardised as one list, which is how WMT23 tests its pooled pairwise accuracy. */
function plainSwaps(terms: Term[], statistic: PlainStatistic, pair: Pair, seed: number): () => number {
  const joined = pair.map((name) => new Float64Array(terms.flatMap(({ task }) => [...resultOf(task, name)!.scores])));
  const valueOf = (scores: Float64Array): number => {
    let end = 0;
    return sumBy(terms, ({ task: { groups }, weight }) => {
      const own = scores.subarray(end, (end += groups.gold.length));
      return weight * metricCorrelation(asOneCluster(groups), own).of(statistic).value;
    });
  };
  return swappedGaps(valueOf, joined as MetricPair, seed);
}

/**
 * Two-sided, by t = gap / SE with the jackknife's standard errors. Test sets are taken as independent, so their variances
 * add. Statistics of one test set are not, so their standard errors add, which is the most that their sum's can be.
 * The degrees of freedom are Satterthwaite's.
 */
export function combinedPairedTest(terms: Term[], pair: Pair): number {
  const gap = gapOf(terms, pair);
  if (Math.abs(gap) <= ROUNDING) return 1;
  const parts = [...groupBy(terms, ({ task }) => task.selected.data.index.name).values()].map((own) => ({
    variance: sumBy(own, ({ task, weight }) => weight * differenceError(...resultsOf(task, pair))) ** 2,
    clusters: Math.min(...own.map(({ task }) => task.groups.clusters.count)),
  }));
  const total = sumBy(parts, ({ variance }) => variance);
  const error = Math.sqrt(total);
  if (!(error > ROUNDING) || sumBy(parts, ({ clusters }) => clusters) < FEWEST_CLUSTERS) return NaN;
  const freedom = total ** 2 / sumBy(parts, ({ variance, clusters }) => variance ** 2 / (clusters - 1));
  return 2 * studentTail(Math.abs(gap) / error, Math.max(1, Math.floor(freedom)));
}
