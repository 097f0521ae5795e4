import { Lanes } from '@shared/metrics/resampling/lanes';
import { estimateSystems } from '@shared/metrics/resampling/significance';
import { drawWeights } from '@shared/statistics/basics/resampling';
import { Random } from '@shared/statistics/random';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const ratio = { width: 2, score: (counts: Float64Array) => counts[0] / counts[1] };

function system(seed: number, units: number, lift = 0) {
  const random = new Random(seed);
  return Float64Array.from({ length: 2 * units }, (_, at) =>
    at % 2 === 0 ? random.below(10) + lift : 10 + random.below(10),
  );
}

test('packed lanes sum as their columns do', () => {
  const column = fc.constantFrom(
    fc.integer({ min: -3, max: 3 }),
    fc.nat(50_000),
    fc.constant(0),
    fc.nat(99).map((value) => value / 8),
  );
  const table = fc
    .array(column, { minLength: 1, maxLength: 20 })
    .chain((columns) => fc.array(fc.tuple(...columns), { minLength: 1, maxLength: 40 }));
  fc.assert(
    fc.property(table, fc.nat(), fc.constantFrom('once' as const, 'any' as const), (rows, seed, draws) => {
      const weights = new Int32Array(rows.length);
      drawWeights(new Random(seed), weights);
      const weigh = (values: ArrayLike<number>) =>
        weights.reduce(
          (sum, weight, unit) => sum + (draws === 'once' ? Math.min(1, weight) : weight) * values[unit],
          0,
        );
      const lanes = new Lanes(Float64Array.from(rows.flat()), rows[0].length, draws);
      const sums = new Float64Array(rows[0].length);
      lanes.unpack(
        lanes.values.map((lane) => Float64Array.of(weigh(lane))),
        0,
        sums,
      );
      expect([...sums]).toEqual(rows[0].map((_, at) => weigh(rows.map((row) => row[at]))));
    }),
    { seed: 3, numRuns: 300 },
  );
});

test('the interval is that of a plain bootstrap on the same draws', () => {
  const counts = system(1, 57);
  const [random, weights] = [new Random(9), new Int32Array(57)];
  const scores = Array.from({ length: 202 }, () => {
    drawWeights(random, weights);
    return ratio.score(
      Float64Array.of(0, 1).map((column) =>
        weights.reduce((sum, weight, unit) => sum + weight * counts[2 * unit + column], 0),
      ),
    );
  }).sort((one, other) => one - other);
  expect(estimateSystems(ratio, [counts], 0, { seed: 9, resamples: 202 })[0]).toMatchObject({
    low: scores[5],
    high: scores[196],
  });
});

test('randomisation approaches the exact test over every swap', () => {
  const [one, other] = [system(1, 12), system(2, 12, 2)];
  const difference = (swaps: number) => {
    const sides = [new Float64Array(2), new Float64Array(2)];
    for (let at = 0; at < 24; at++)
      [one, other].forEach((counts, side) => (sides[side ^ ((swaps >> (at >> 1)) & 1)][at % 2] += counts[at]));
    return Math.abs(ratio.score(sides[0]) - ratio.score(sides[1]));
  };
  const exact = [...Array(4096).keys()].filter((swaps) => difference(swaps) >= difference(0) - 1e-12).length / 4096;
  const [, { p }] = estimateSystems(ratio, [one, other], 0, { seed: 5, test: 'randomisation', trials: 100_000 });
  expect(Math.abs(p! - exact)).toBeLessThan(4 * Math.sqrt((exact * (1 - exact)) / 100_000));
});

test.each(['bootstrap', 'randomisation'] as const)(
  'by %s a system never differs from itself, and Holm corrects the rest',
  (kind) => {
    const baseline = system(1, 100).map((count) => count / 3);
    const systems = [baseline, baseline.slice(), system(2, 100, 5).map((count) => count / 3)];
    const run = (seed: number) => estimateSystems(ratio, systems, 0, { seed, test: kind, resamples: 999, trials: 999 });
    expect(run(0).map(({ p, pHolm }) => [p, pHolm])).toEqual([
      [undefined, undefined],
      [1, 1],
      [0.001, 0.002],
    ]);
    expect(run(0)).toEqual(run(0));
    expect(run(0)[0].low).not.toBe(run(1)[0].low);
  },
);
