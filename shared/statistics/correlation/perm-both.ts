// PERM-BOTH (Deutsch, Dror and Roth 2021): standardise two metrics, swap them score by score at random, and see how often
// the gap between their statistics is as large as the one observed. The null is symmetric, so each p-value here is
// one-sided in favour of whichever metric is ahead.
import { pickedScores, upTo } from '../../support/arrays';
import { normalTail } from '../basics/normal';
import { DRAWS } from '../basics/resampling';
import { mean, meanBy, variance } from '../basics/summary';
import { clustersOf, differenceError, MOST_CLUSTERS } from '../intervals/jackknife';
import { Random } from '../random';
import { groupCount, sampleOf, type GroupedScores } from './grouping';
import { metricCorrelation, type PlainStatistic } from './metric-correlation';
import { onceFor } from '../basics/once';
import { groupOfEach } from '../basics/ranks';
import { SIGNIFICANCE_LEVEL } from './statistics';

export const DRAWS_PER_LOOK = 100;
/** Gaps that differ by less are equal but for rounding. */
const ROUNDING = 1e-12;
/** From these sizes on, the normal limit gives a p-value near 0.05 about as closely as the draws themselves do. */
const ENOUGH = { scores: 100, nestedGroups: 15, scoresPerSpanningGroup: 40 };
export const MOST_SCORES_PERMUTED = 20_000;

export type MetricPair = [Float64Array, Float64Array];

/** The p-value of the observed gap in a statistic. */
type GapTest = (statistic: PlainStatistic, gap: number) => number;

/** Ranks need only each test's `verdict`: a p-value that lies on the right side of the level. */
export type Wanted = 'p-value' | 'verdict';

type PermBoth = (
  groups: GroupedScores,
  pair: MetricPair,
  statistics: PlainStatistic[],
  seed: number,
  wanted?: Wanted,
) => GapTest;

export const permBoth: PermBoth = (groups, ...rest) =>
  (hasNormalLimit(groups) ? normalPermBoth : drawnPermBoth)(groups, ...rest);

export function hasNormalLimit(groups: GroupedScores): boolean {
  const [scores, count] = [groups.gold.length, groupCount(groups)];
  const isLarge = groups.isNested ? count >= ENOUGH.nestedGroups : scores / count >= ENOUGH.scoresPerSpanningGroup;
  return isLarge && scores >= ENOUGH.scores;
}

/** Draws need values only, which are quickest with a single cluster. */
export const asOneCluster = onceFor((groups: GroupedScores): GroupedScores => ({
  ...groups,
  isNested: true,
  clusters: { of: new Int32Array(groups.gold.length), count: 1 },
}));

/** The test as defined. The statistics share their draws. */
export const drawnPermBoth: PermBoth = (groups, metrics, statistics, seed, wanted) => {
  const gapsOf = (scores: MetricPair): Gaps => {
    const [one, other] = scores.map((own) => metricCorrelation(asOneCluster(groups), own));
    return (at) => one.of(statistics[at]).value - other.of(statistics[at]).value;
  };
  const random = new Random(seed);
  const pair = standardised(metrics);
  const spare = copyOf(pair);
  const observed = upTo(statistics.length).map(gapsOf(pair));
  const pValues = pValuesByDraws(observed, () => gapsOf(swapped(pair, random, spare)), wanted);
  return (statistic) => pValues[statistics.indexOf(statistic)];
};

/** By statistic: the gap between two metrics. */
type Gaps = (statistic: number) => number;

/** Each statistic stops drawing once its verdict is plain. The observed gap counts as a draw, so no p-value is 0. */
export function pValuesByDraws(observed: number[], drawGaps: () => Gaps, wanted: Wanted = 'p-value'): number[] {
  const tests = observed.map((gap, at) => ({ at, gap, reached: 1, draws: 1 }));
  let open = tests.filter(({ gap }) => !Number.isNaN(gap));
  for (let draw = 1; draw <= DRAWS && open.length > 0; draw++) {
    const gaps = drawGaps();
    for (const test of open) {
      const drawn = (test.gap < 0 ? -1 : 1) * gaps(test.at);
      // A draw that leaves the statistic undefined is no evidence against the null.
      test.reached += Number(!(drawn < Math.abs(test.gap) - ROUNDING));
      test.draws++;
    }
    if (draw % DRAWS_PER_LOOK === 0) open = open.filter(({ reached }) => isUndecided(reached / draw, draw));
    if (wanted === 'verdict') open = open.filter(({ reached }) => !mustFail(reached, draw));
  }
  return tests.map(({ gap, reached, draws }) => (Number.isNaN(gap) ? NaN : reached / draws));
}

/** Whether so many draws have reached the gap that the test fails, at the next look or later, whatever the rest do. */
function mustFail(reached: number, draws: number): boolean {
  const look = Math.ceil(draws / DRAWS_PER_LOOK) * DRAWS_PER_LOOK;
  const isAbove = (all: number): boolean => reached / (all + 1) > SIGNIFICANCE_LEVEL;
  return isAbove(DRAWS) || (isAbove(look) && !isUndecided(reached / look, look));
}

/** Below 0.02 mt-metrics-eval stops too. Otherwise the p-value so far must be four standard errors from the level. */
export function isUndecided(p: number, draws: number): boolean {
  return p >= 0.02 && Math.abs(p - SIGNIFICANCE_LEVEL) < 4 * Math.sqrt(SIGNIFICANCE_LEVEL / draws);
}

/**
 * The normal approximation, p = 1 − Φ(gap / σ). To first order, swapping a score, or all scores of a nested group, changes
 * the sign of its part in the gap and nothing else, and the second order cancels between the two metrics. So σ² is the
 * sum of the squared parts: the jackknife variance of the gap in a draw, with what is swapped as the clusters.
 */
export const normalPermBoth: PermBoth = (groups, pair, statistics, seed) => {
  const sigmas = permBothSpreads(groups, pair, statistics, seed);
  return (statistic, gap) => {
    const sigma = sigmas[statistics.indexOf(statistic)];
    return Math.abs(gap) <= ROUNDING && sigma <= ROUNDING ? 1 : normalTail(Math.abs(gap) / sigma);
  };
};

/** That σ, by statistic. */
export function permBothSpreads(...[groups, pair, statistics, seed]: Parameters<PermBoth>): number[] {
  const random = new Random(seed);
  const share = MOST_SCORES_PERMUTED / groups.gold.length;
  const part = withSwapsAsClusters(share < 1 ? sampleOf(groups, share, random) : groups);
  const scores = standardised(
    share < 1 ? [pickedScores(pair[0], part.positions), pickedScores(pair[1], part.positions)] : pair,
  );
  // Few clusters need several draws to give as steady a variance.
  const draws = Array.from({ length: Math.ceil(MOST_CLUSTERS / part.clusters.count) }, () =>
    swapped(scores, random).map((own) => metricCorrelation(part, own)),
  );
  return statistics.map((statistic) => {
    const ofPart = meanBy(draws, ([one, other]) => differenceError(one.of(statistic), other.of(statistic)) ** 2);
    return Math.sqrt((ofPart * part.gold.length) / groups.gold.length);
  });
}

/** Each call gives the gap between the two metrics' values after a new random swap. */
export function swappedGaps(
  valueOf: (scores: Float64Array) => number,
  metrics: MetricPair,
  seed: number,
): () => number {
  const random = new Random(seed);
  const pair = standardised(metrics);
  const spare = copyOf(pair);
  return () => {
    const [one, other] = swapped(pair, random, spare).map(valueOf);
    return one - other;
  };
}

const withSwapsAsClusters = onceFor((groups: GroupedScores): GroupedScores => ({
  ...groups,
  clusters: clustersOf(groups.isNested ? groupOfEach(groups.starts) : Int32Array.from(groups.gold.keys())),
}));

const zScores = onceFor((scores: Float64Array): Float64Array => {
  const centre = mean(scores);
  const spread = Math.sqrt(variance(scores)) || 1;
  return scores.map((score) => (score - centre) / spread);
});

export const standardised = ([first, second]: MetricPair): MetricPair => [zScores(first), zScores(second)];

const copyOf = ([first, second]: MetricPair): MetricPair => [first.slice(), second.slice()];

/** Each bit chooses by multiplying, since a processor cannot predict a random branch. */
function swapped(pair: MetricPair, random: Random, into = copyOf(pair)): MetricPair {
  const [first, second] = pair;
  const [one, other] = into;
  for (let at = 0, bits = 0; at < one.length; at++, bits >>= 1) {
    if (at % 32 === 0) bits = random.bits();
    const swap = bits & 1;
    const keep = 1 - swap;
    one[at] = keep * first[at] + swap * second[at];
    other[at] = swap * first[at] + keep * second[at];
  }
  return into;
}
