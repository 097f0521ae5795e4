import { significanceTable } from '@shared/statistics/correlation/comparisons';
import { correlate } from '@shared/statistics/correlation/correlate';
import { measureMetrics } from '@shared/statistics/correlation/measure-metrics';
import type { PlainStatistic } from '@shared/statistics/correlation/metric-correlation';
import { pairPermutationTest } from '@shared/statistics/correlation/pair-test';
import {
  drawnPermBoth,
  normalPermBoth,
  standardised,
  swappedGaps,
  type MetricPair,
} from '@shared/statistics/correlation/perm-both';
import {
  normalPValues,
  softPairwiseAccuracy,
  swappedPValues,
} from '@shared/statistics/correlation/soft-pairwise-accuracy';
import { GROUPINGS } from '@shared/statistics/correlation/statistics';
import { selectScores } from '@shared/statistics/correlation/selected-scores';
import { Random } from '@shared/statistics/random';
import { expect, test } from 'vitest';
import { dataOf, simulate } from './fixtures';

test('the pair test is exact where groups differ in size', () => {
  // Only `good` gets the three pairs of the first segment right, each worth 1/3, and only `bad` the one of the second,
  // worth 1. The gap of 0 is reached when that pair is swapped (1/2), or when nothing is (1/16).
  const human = [
    [1, 1],
    [2, 2],
    [3, NaN],
  ];
  const data = dataOf(human, {
    good: [
      [1, 2],
      [2, 1],
      [3, 0],
    ],
    bad: [
      [3, 1],
      [2, 2],
      [1, 0],
    ],
  });
  const selected = selectScores(data, { seed: 1 });
  const [{ groups, results }] = measureMetrics(selected, { level: 'segment', grouping: 'item' }, ['acc23']);
  const [good, bad] = results;
  expect(pairPermutationTest(groups, good, bad)).toBeCloseTo(9 / 16, 12);
});

test.each(GROUPINGS)('PERM-BOTH’s normal null agrees with its draws, grouped by %s', (grouping) => {
  const statistics: PlainStatistic[] = ['pearson', 'spearman', 'kendall-b', 'kendall-c', 'tau-wmt13', 'darr', 'acc23'];
  const data = simulate({ systems: 4, segments: 60, noises: [1, 1.15] }, new Random(4));
  const tasks = measureMetrics(selectScores(data, { seed: 1 }), { level: 'segment', grouping }, statistics);
  const [{ groups, results }] = tasks;
  const pair = results.map(({ scores }) => scores) as MetricPair;
  const repeats = [1, 2, 3, 4, 5].map((seed) => drawnPermBoth(groups, pair, statistics, seed));
  const normal = normalPermBoth(groups, pair, statistics, 1);
  tasks.forEach(({ results: [better, worse] }, at) => {
    const gap = better.value - worse.value;
    const p = normal(statistics[at], gap);
    const drawn = repeats.reduce((sum, own) => sum + own(statistics[at], gap), 0) / repeats.length;
    // Three standard errors of the 500 draws that are made at the least.
    expect(Math.abs(p - drawn), statistics[at]).toBeLessThan(3 * Math.sqrt((p * (1 - p)) / 500) + 0.01);
  });
});

test('the normal limit of swapped p-values spreads soft pairwise accuracy as swapping does', () => {
  const [systems, segments, draws] = [6, 200, 2000];
  const random = new Random(5);
  const quality = Float64Array.from({ length: systems * segments }, (_, at) => random.normal() + at / segments / 15);
  const pair = [0.5, 1.5].map((noise) => quality.map((own) => own + noise * random.normal())) as MetricPair;
  const accuracyOf = (pValues) => softPairwiseAccuracy(normalPValues(systems, quality), pValues).value;
  const limit = swappedPValues(systems, standardised(pair), random);
  const [drawn, ofLimit] = [
    swappedGaps((scores) => accuracyOf(normalPValues(systems, scores)), pair, 1),
    () =>
      limit()
        .map(accuracyOf)
        .reduce((one, other) => one - other),
  ].map((gap) => Array.from({ length: draws }, () => Math.abs(gap())).sort((one, other) => one - other));
  // A tenth of the swaps exceed this gap. Three standard errors of two such shares are 0.028.
  const critical = drawn[0.9 * draws];
  expect(Math.abs(ofLimit.filter((gap) => gap > critical).length / draws - 0.1)).toBeLessThan(0.028);
});

test.each([
  [2000, 'perm-both'],
  [2001, 'paired'],
])('soft pairwise accuracy of ten systems on %i segments is tested by %s', (segments, name) => {
  const data = simulate({ systems: 10, segments, noises: [1, 2] }, new Random(2));
  const asked = { levels: ['system'], statistics: ['soft-pairwise-accuracy'] };
  const { rows } = correlate(data, { seed: 1, significance: true, ...asked });
  expect(rows.map((row) => row.test)).toEqual([name, name]);
});

test.each([8, 200])(
  'a metric shares its rank with a copy of itself on %i segments, under every statistic',
  (segments) => {
    const data = simulate({ systems: 6, segments, noises: [1], systemSpread: 1 }, new Random(2));
    const [original] = data.metrics;
    data.metrics.push({ ...original, metric: 'copy', segmentScores: original.segmentScores.map((score) => 4 * score) });
    const { rows } = correlate(data, { seed: 1, significance: true });
    expect(rows.filter((row) => row.value !== null && (row.rank !== 1 || row.strictRank !== 1))).toEqual([]);
  },
);

test('a far better metric ranks first, and the matrix has the p-values behind the ranks', () => {
  const data = simulate({ systems: 6, segments: 200, noises: [3, 0.3, 3] }, new Random(2));
  const task = { level: 'segment', grouping: 'item', statistic: 'acc23-calibrated' } as const;
  const table = correlate(data, { seed: 1, significance: true, levels: ['segment'] });
  expect(table.rows.filter((row) => (row.metric === 'M1') !== (row.rank === 1 && row.strictRank === 1))).toEqual([]);
  expect(table.summary).toMatch(/^M1 agrees best with quality .* significantly ahead of M\d, by 0\.\d{4}\.$/);
  const { rows } = significanceTable(data, task, { seed: 1 });
  expect(rows.map(({ better, strictP }) => [better === 'M1', strictP! < 0.001])).toEqual([
    [true, true],
    [true, true],
    [false, false],
  ]);
  expect(rows[0].test).toBe('pair-permutation');
});

test('draws that stop at a certain verdict give the verdict of all the draws', () => {
  const statistics: PlainStatistic[] = ['pearson', 'kendall-b', 'acc23'];
  const verdicts = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].flatMap((seed) => {
    const data = simulate({ systems: 4, segments: 10, noises: [0.7, 1.5] }, new Random(seed));
    const task = { level: 'segment', grouping: 'none' } as const;
    const [{ groups, results }] = measureMetrics(selectScores(data, { seed }), task, statistics);
    const pair = results.map(({ scores }) => scores) as MetricPair;
    const [early, whole] = (['verdict', 'p-value'] as const).map((wanted) => {
      const p = drawnPermBoth(groups, pair, statistics, seed, wanted);
      return statistics.map((statistic) => p(statistic, 0) <= 0.05);
    });
    expect(early).toEqual(whole);
    return whole;
  });
  expect(new Set(verdicts).size).toBe(2);
});
