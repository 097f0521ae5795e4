import { Random } from '@shared/statistics/random';
import { everySegment, modelScores, rerank } from '@shared/tuning/candidates';
import { LineSearch, searchDirection } from '@shared/tuning/line-search';
import { gainOf, oracle } from '@shared/tuning/objective';
import { DEFAULT_SEARCH, OPTIMISERS } from '@shared/tuning/options';
import { StepSorter } from '@shared/tuning/step-sorter';
import { tune } from '@shared/tuning/tune';
import { decoderWeights } from '@shared/tuning/weight-space';
import fc from 'fast-check';
import { expect, test } from 'vitest';

/** Segments of candidates, each with its features and the counts of a ratio, which no segment decides alone. */
function problemOf(segments, sign = 1) {
  const all = segments.flat();
  const starts = [0];
  for (const segment of segments) starts.push(starts.at(-1) + segment.length);
  const list = {
    groups: [{ name: 'F', size: all[0].features.length }],
    starts: Int32Array.from(starts),
    texts: all.map(() => ''),
    features: all[0].features.map((_, feature) => Float64Array.from(all, (candidate) => candidate.features[feature])),
  };
  const counts = Float64Array.from(all.flatMap(({ matches, length }) => [matches, length]));
  return { list, objective: { width: 2, counts, sign, gain: (sums) => (sign * sums[0]) / sums[1] } };
}

// Small whole numbers make parallel lines, equal lines and shared corners common.
const vector = fc.array(fc.integer({ min: -4, max: 4 }), { minLength: 3, maxLength: 3 });
const candidate = fc.record({ features: vector, matches: fc.nat(9), length: fc.integer({ min: 1, max: 9 }) });
const smallList = fc.array(fc.array(candidate, { minLength: 1, maxLength: 7 }), { minLength: 1, maxLength: 5 });

test('the line search finds the same optimum as brute force, and its step reaches it', () => {
  fc.assert(
    fc.property(smallList, vector, vector, (segments, from, along) => {
      const { list, objective } = problemOf(segments);
      const scores = modelScores(list, from);
      const slopes = modelScores(list, along);
      const gainAt = (step) => {
        const chosen = segments.map((candidates, segment) => {
          const values = candidates
            .map((_, at) => list.starts[segment] + at)
            .map((at) => scores[at] + step * slopes[at]);
          return list.starts[segment] + values.indexOf(Math.max(...values));
        });
        return gainOf(objective, Int32Array.from(chosen));
      };
      // Every crossing of any two lines, then a point in every interval between them.
      const crossings = [...scores].flatMap((a, i) => [...scores].map((b, j) => (a - b) / (slopes[j] - slopes[i])));
      const edges = [-1000, ...new Set(crossings.filter(Number.isFinite).sort((a, b) => a - b)), 1000];
      const bruteForce = Math.max(...edges.slice(1).map((right, at) => gainAt((edges[at] + right) / 2)));

      const direction = searchDirection(list, Float64Array.from(along));
      const { step, gain } = new LineSearch(list, objective).best(scores, direction, everySegment(list));
      expect(gain).toBeCloseTo(bruteForce, 12);
      expect(gainAt(step)).toBeCloseTo(bruteForce, 12);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('steps are ordered exactly, however near or far apart', () => {
  const step = fc.oneof(
    fc.double({ noNaN: true }),
    fc.integer({ min: -9, max: 9 }).map((n) => 1 + n * 1e-12),
  );
  fc.assert(
    fc.property(fc.array(step), (values) => {
      const order = new StepSorter(Float64Array.from(values)).order(values.length);
      expect(Array.from(order, (at) => values[at] + 0)).toEqual(values.map((value) => value + 0).sort((a, b) => a - b));
    }),
    { seed: 2 },
  );
});

test.each(OPTIMISERS)(
  '%s never ends below the start or above the oracle, and its weights give its choice',
  (optimiser) => {
    fc.assert(
      fc.property(smallList, fc.constantFrom(1, -1), (segments, sign) => {
        const { list, objective } = problemOf(segments, sign);
        const result = tune(list, objective, { optimiser, restarts: 2, folds: 2, seed: 1 }, () => {});
        expect(sign * result.tuned.score).toBeGreaterThanOrEqual(gainOf(objective, list.starts.slice(0, -1)) - 1e-9);
        expect(sign * result.oracle.score).toBeGreaterThanOrEqual(sign * result.tuned.score);
        expect(rerank(list, result.weights)).toEqual(result.tuned.chosen);
        expect(result.convergence.at(-1).best).toBe(result.tuned.score);
      }),
      { seed: 3 },
    );
  },
);

test('the oracle of a ratio is the best of every possible choice', () => {
  fc.assert(
    fc.property(smallList, (segments) => {
      const { list, objective } = problemOf(segments);
      const totals = segments.reduce(
        (sums, candidates) =>
          sums.flatMap(([a, b]) => candidates.map(({ matches, length }) => [a + matches, b + length])),
        [[0, 0]],
      );
      const best = totals.reduce((most, [a, b]) => Math.max(most, a / b), 0);
      expect(gainOf(objective, oracle(list, objective, list.starts.slice(0, -1)))).toBeCloseTo(best, 12);
    }),
    { seed: 4 },
  );
});

function randomProblem(segments, features, quality) {
  const random = new Random(5);
  const draw = () => {
    const values = Array.from({ length: features }, () => random.fraction());
    return { features: values, matches: quality(values, random), length: 1 };
  };
  return problemOf(Array.from({ length: segments }, () => Array.from({ length: 10 }, draw)));
}

test.each(OPTIMISERS)('%s learns a real signal, which holds on held-out segments', (optimiser) => {
  const { list, objective } = randomProblem(60, 3, ([good, bad]) => 2 + good - 2 * bad);
  const result = tune(list, objective, { ...DEFAULT_SEARCH, optimiser, restarts: 3 }, () => {});
  expect(result.weights[1] / result.weights[0]).toBeCloseTo(-2, 0);
  expect(result.heldOut.score).toBeGreaterThan(result.oracle.score - 0.01);
});

test('weights tuned on noise gain on their own segments and not on held-out ones', () => {
  const { list, objective } = randomProblem(30, 12, (_, random) => random.fraction());
  const run = () => tune(list, objective, { ...DEFAULT_SEARCH, restarts: 3 }, () => {});
  expect(run().tuned.score).toBeGreaterThan(0.68);
  expect(run().heldOut.score).toBeLessThan(0.6);
  expect(run()).toEqual(run());
});

test('the decoder’s weights are recovered from its totals', () => {
  const { list } = randomProblem(5, 3, () => 0);
  const weights = decoderWeights({ ...list, totals: modelScores(list, [0.5, -1, 0.25]) });
  expect([...weights]).toEqual([0.5, -1, 0.25].map((weight) => expect.closeTo(weight, 9)));
});
