// Soft pairwise accuracy (Thompson, Mathur, Deutsch and Khayrallah 2024): 1 − the mean over pairs of systems of
// |p(gold) − p(metric)|, each p being that of a one-sided paired permutation test on the segments' scores.
// Scores hold each system's segments in turn, and p-values are indexed `one * systems + other`, for one < other.
import { sum } from '../basics/summary';
import { rowsOf } from '../ranking/linear-algebra';
import { upTo } from '../../support/arrays';
import { normalTail } from '../basics/normal';
import { DRAWS } from '../basics/resampling';
import { ClusterSums } from '../intervals/cluster-sums';
import type { Estimate } from '../intervals/jackknife';
import { Random } from '../random';

/** One random word decides this many segments. */
const BLOCK = 32;
/** Sums that differ by less than this share of the largest possible are equal but for rounding. */
const ROUNDING = 1e-13;

/** The clusters of the estimate are the systems. */
export function softPairwiseAccuracy(gold: Float64Array, metric: Float64Array): Estimate {
  const systems = Math.sqrt(gold.length);
  const sums = new ClusterSums(systems, 2, 2);
  for (let one = 0; one < systems; one++) {
    for (let other = one + 1; other < systems; other++) {
      const gap = Math.abs(gold[one * systems + other] - metric[one * systems + other]);
      sums.add(one, 0, gap);
      sums.add(other, 0, gap);
    }
    sums.add(one, 1, systems - 1);
  }
  return sums.jackknife((totals) => 1 - totals[0] / totals[1]);
}

/**
 * A draw flips the sign of a random half of the segments, the same for every pair and every metric. It reaches the
 * observed difference exactly when the flipped segments favour the second system or neither, so it needs only each
 * system's sum over them. That sum is looked up eight segments at a time.
 */
export function permutationPValues(
  systems: number,
  segments: number,
  seed: number,
): (scores: Float64Array) => Float64Array {
  const random = new Random(seed);
  const flips = upTo(Math.ceil(segments / BLOCK)).map(() => new Int32Array(DRAWS).map(() => random.bits()));

  return (scores) => {
    const bySystem = rowsOf(scores, systems);
    const flipped = bySystem.map((own) => flippedSums(own, flips));
    const slack = ROUNDING * Math.max(...bySystem.map((own) => sum(own.map(Math.abs))));
    return byPair(flipped, (one, other) => {
      let reached = 0;
      for (let draw = 0; draw < one.length; draw++) reached += Number(one[draw] <= other[draw] + slack);
      return reached / one.length;
    });
  };
}

/** By draw: the sum of the scores that it flips. */
function flippedSums(scores: Float64Array, flips: Int32Array[]): Float64Array {
  const sums = new Float64Array(DRAWS);
  const subsets = new Float64Array(256);
  for (let start = 0; start < scores.length; start += 8) {
    for (let bit = 0; bit < 8; bit++) {
      const score = start + bit < scores.length ? scores[start + bit] : 0;
      for (let size = 1 << bit, subset = 0; subset < size; subset++) subsets[size + subset] = subsets[subset] + score;
    }
    const words = flips[Math.floor(start / BLOCK)];
    const shift = start % BLOCK;
    for (let draw = 0; draw < sums.length; draw++) sums[draw] += subsets[(words[draw] >> shift) & 255];
  }
  return sums;
}

/** The p-values that many draws approach, 1 − Φ(Σd / √Σd²): quick enough to repeat inside a permutation test. */
export function normalPValues(systems: number, scores: Float64Array): Float64Array {
  const bySystem = rowsOf(scores, systems);
  return pValuesOfSums(bySystem.map(sum), byPair(bySystem, squaredDistance));
}

/**
 * Each call gives those p-values for two metrics after a random swap of their scores, in the limit of many segments.
 * With m the mean of two scores and h half their difference, a swap leaves m ± h. So a system's total is Σm ± T, with
 * T ~ N(0, Σh²), and the Σd² of two systems tends to its expectation: that of their m, plus the Σh² of each.
 */
export function swappedPValues(
  systems: number,
  [first, second]: Float64Array[],
  random: Random,
): () => [Float64Array, Float64Array] {
  const [means, halves] = [1, -1].map((sign) =>
    rowsOf(
      first.map((score, at) => (score + sign * second[at]) / 2),
      systems,
    ),
  );
  const totals = means.map(sum);
  const variances = halves.map((own) => sum(own.map((half) => half * half)));
  const squares = byPair(
    upTo(systems),
    (one, other) => squaredDistance(means[one], means[other]) + variances[one] + variances[other],
  );
  return () => {
    const shifts = variances.map((variance) => Math.sqrt(variance) * random.normal());
    const shifted = (sign: number): number[] => totals.map((total, system) => total + sign * shifts[system]);
    return [pValuesOfSums(shifted(1), squares), pValuesOfSums(shifted(-1), squares)];
  };
}

function pValuesOfSums(totals: number[], squares: Float64Array): Float64Array {
  return byPair(upTo(totals.length), (one, other) => {
    const own = squares[one * totals.length + other];
    return own > 0 ? normalTail((totals[one] - totals[other]) / Math.sqrt(own)) : 1;
  });
}

function squaredDistance(one: Float64Array, other: Float64Array): number {
  let squares = 0;
  for (let at = 0; at < one.length; at++) squares += (one[at] - other[at]) ** 2;
  return squares;
}

function byPair<Row>(rows: Row[], valueOf: (one: Row, other: Row) => number): Float64Array {
  const values = new Float64Array(rows.length ** 2);
  for (let one = 0; one < rows.length; one++) {
    for (let other = one + 1; other < rows.length; other++)
      values[one * rows.length + other] = valueOf(rows[one], rows[other]);
  }
  return values;
}
