// Is one metric better than another? Two answers: that of the field's tests, which take every score as independent, and
// a strict one, which takes only whole documents or segments as independent and allows for the number of comparisons.
import { groupBy } from '../../support/group-by';
import { holm } from '../basics/holm';
import { jackknifeTest } from '../intervals/jackknife';
import { pearson } from './coefficients';
import type { MetricResult, TaskResults } from './measure-metrics';
import { isPlain, type PlainStatistic } from './metric-correlation';
import { once, onceFor } from '../basics/once';
import { pairPermutationTest } from './pair-test';
import { permBoth, type Wanted } from './perm-both';
import { isTooLargeToSwap, softAccuracyPermBoth } from './soft-accuracy-test';
import { describeStatistic, FEWEST_CLUSTERS, SIGNIFICANCE_LEVEL, type Level, type Statistic } from './statistics';
import { williams } from './williams';

export type TestName = 'perm-both' | 'pair-permutation' | 'williams' | 'paired';

/** The p-value of a difference, the metric that is ahead being given first. */
type PValue<Metric = MetricResult> = (better: Metric, worse: Metric) => number;

export interface MetricTests {
  test: TestName;
  /** One-sided and uncorrected. */
  p: PValue;
  /** Two-sided, with Holm's correction. */
  strictP: PValue;
}

/** The tests for each task of one level and grouping. A test runs only when its p-value is asked for. */
export function metricTests(tasks: TaskResults[], wanted: Wanted = 'p-value'): MetricTests[] {
  // Statistics of values share no sort with those of order, and often ask about other pairs of metrics.
  const isOfValues = ({ statistic }: TaskResults): boolean => describeStatistic(statistic).isOfValues ?? false;
  const shared = new Map([...groupBy(tasks, isOfValues)].map(([kind, own]) => [kind, sharedPermBoth(own, wanted)]));
  return tasks.map((task) => {
    const { level, statistic, groups, results } = task;
    const permuted = shared.get(isOfValues(task))!;
    const paired: PValue = (better, worse) =>
      groups.clusters.count < FEWEST_CLUSTERS && better.value - worse.value > 1e-10
        ? NaN
        : jackknifeTest(better, worse);
    const tests: Record<TestName, PValue> = {
      paired: (better, worse) => paired(better, worse) / 2,
      williams: (better, worse) =>
        williams(better.value, worse.value, pearson(better.scores, worse.scores), better.scores.length),
      'pair-permutation': (better, worse) => pairPermutationTest(groups, better, worse),
      'perm-both': (better, worse) =>
        isPlain(statistic) ? permuted(better, worse, statistic) : softAccuracyPermBoth(task, [better, worse], wanted),
    };
    const test = testFor(task);
    const strict: PValue =
      strictTestFor(level, statistic) === 'williams' ? (better, worse) => 2 * tests.williams(better, worse) : paired;
    return { test, p: tests[test], strictP: withHolm(results, strict) };
  });
}

/** Systems are independent of each other, so Williams's test is valid there, and far more powerful among so few. */
export function strictTestFor(level: Level, statistic: Statistic): TestName {
  return level === 'system' && statistic === 'pearson' ? 'williams' : 'paired';
}

export function testFor(task: TaskResults): TestName {
  const { selected, grouping, statistic, groups } = task;
  if (statistic === 'soft-pairwise-accuracy' && isTooLargeToSwap(task)) return 'paired';
  if (statistic === 'pearson' && grouping === 'none' && selected.options.test === 'williams') return 'williams';
  // Ungrouped, each score is in thousands of pairs, and a test that took those as independent would pass anything.
  if (statistic === 'acc23-calibrated') return grouping === 'item' ? 'pair-permutation' : 'paired';
  // An output is in many judged pairs, which PERM-BOTH would swap apart.
  return groups.isJudgedPairs ? 'paired' : 'perm-both';
}

/** Permutes each pair of metrics once, for all the statistics. */
function sharedPermBoth(
  tasks: TaskResults[],
  wanted: Wanted,
): (one: MetricResult, other: MetricResult, of: PlainStatistic) => number {
  const [{ selected, groups }] = tasks;
  // Nothing is asked of a statistic with no two values to compare, such as DARR on MQM scores.
  const statistics = tasks.flatMap(({ statistic, results }) => (results.length > 1 ? statistic : [])).filter(isPlain);
  const testOf = onceFor((first: Float64Array) =>
    onceFor((second: Float64Array) => permBoth(groups, [first, second], statistics, selected.options.seed, wanted)),
  );
  return (one, other, statistic) => {
    const isInOrder = selected.metrics.indexOf(one.metric) < selected.metrics.indexOf(other.metric);
    const test = isInOrder ? testOf(one.scores)(other.scores) : testOf(other.scores)(one.scores);
    return test(statistic, one.value - other.value);
  };
}

export function pairsOf<Item>(order: Item[]): [Item, Item][] {
  return order.flatMap((better, at) => order.slice(at + 1).map((worse): [Item, Item] => [better, worse]));
}

export function withHolm<Metric>(order: Metric[], test: PValue<Metric>): PValue<Metric> {
  const adjusted = once(() => holm(pairsOf(order).map(([better, worse]) => test(better, worse))));
  return (better, worse) => {
    const [i, j] = [order.indexOf(better), order.indexOf(worse)];
    return adjusted()[i * order.length - (i * (i + 1)) / 2 + j - i - 1];
  };
}

/** WMT's rule. Going down the order, a metric opens the next rank if any metric of the current rank beats it. */
export function ranksOf<Metric>(order: Metric[], p: PValue<Metric>): number[] {
  let rank = 1;
  let opener = 0;
  return order.map((result, place) => {
    if (order.slice(opener, place).some((member) => p(member, result) <= SIGNIFICANCE_LEVEL)) {
      rank++;
      opener = place;
    }
    return rank;
  });
}
