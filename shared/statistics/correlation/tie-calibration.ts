// Deutsch, Foster and Freitag (2023): the epsilon under which calling a metric's differences ties is most accurate.
// Widening epsilon past a pair gains if the people tied it, and loses if the metric had it right. The pairs are never
// stored: they are counted into buckets by difference, and only a bucket that could hide a better epsilon is reopened.
import { pickedScores } from '../basics/groups';
import { sortPositions } from '../basics/order';
import { Random } from '../random';
import { onceFor } from './once';
import { arrange, groupCount, pairCount, pairsAmong, subsample, type Sample } from './sample';

const MOST_PAIRS = 200_000_000;
const SAMPLED_PAIRS = 20_000_000;
const MOST_BUCKETS = 2048;
/** Gains are in pairs of the largest group. Less than this is rounding. */
const NO_GAIN = 1e-6;

export interface Calibration {
  /** The smallest of the best. */
  epsilon: number;
  /** The number of cells that it was chosen on, where all of them would have taken too long. */
  sampledCells?: number;
}

export function calibrateTies(sample: Sample, scores: Float64Array, seed: number): Calibration {
  const pairs = pairCount(sample);
  if (pairs <= MOST_PAIRS) return { epsilon: bestEpsilon(sortedGroups(sample, scores)) };
  const share = SAMPLED_PAIRS / pairs;
  const part = subsample(sample, sample.groups === 'across' ? Math.sqrt(share) : share, new Random(seed));
  return { epsilon: bestEpsilon(sortedGroups(part, arrange(part, scores))), sampledCells: part.cell.length };
}

/** The accuracy of a metric that calls every pair a tie, which calibration can always reach. */
export function allTiesAccuracy(sample: Sample): number {
  const { weights, tiedPairs } = humanTies(sample);
  const total = weights.reduce((sum, weight, group) => sum + weight * tiedPairs[group], 0);
  return total / (weights[0] * pairsAmong(sample.starts[1]) * weights.length);
}

/** Every group counts alike, so a pair weighs more in a small one. */
const humanTies = onceFor((sample: Sample): { weights: Float64Array; tiedPairs: Float64Array } => {
  const { starts, human } = sample;
  const pairs = Float64Array.from(starts.subarray(1), (end, group) => pairsAmong(end - starts[group]));
  const most = pairs.reduce((largest, own) => Math.max(largest, own), 0);
  const order = orderWithinGroups(sample, human);
  const tiedPairs = pairs.map((_, group) => {
    let tied = 0;
    for (let at = starts[group] + 1, run = 0; at < starts[group + 1]; at++) {
      run = human[order[at]] === human[order[at - 1]] ? run + 1 : 0;
      tied += run;
    }
    return tied;
  });
  return { weights: pairs.map((own) => most / own), tiedPairs };
});

function orderWithinGroups(sample: Sample, values: Float64Array): Int32Array {
  const order = new Int32Array(values.length);
  for (let cell = 0; cell < order.length; cell++) order[cell] = cell;
  for (let group = 0; group < groupCount(sample); group++)
    sortPositions(order, values, sample.starts[group], sample.starts[group + 1]);
  return order;
}

/** Each group's cells in the metric's order. */
interface SortedGroups {
  starts: Int32Array;
  weights: Float64Array;
  scores: Float64Array;
  human: Float64Array;
  /** No epsilon can gain more than all the pairs that the people tied. */
  mostGain: number;
  buckets: number;
}

function sortedGroups(sample: Sample, scores: Float64Array): SortedGroups {
  const cell = orderWithinGroups(sample, scores);
  const { weights, tiedPairs } = humanTies(sample);
  return {
    starts: sample.starts,
    weights,
    scores: pickedScores(scores, cell),
    human: pickedScores(sample.human, cell),
    mostGain: weights.reduce((sum, weight, group) => sum + weight * tiedPairs[group], 0),
    buckets: Math.min(MOST_BUCKETS, Math.max(4, pairCount(sample))),
  };
}

function bestEpsilon(groups: SortedGroups): number {
  const { starts, scores, mostGain } = groups;
  const best = { epsilon: 0, gain: 0 };

  /** Tries every difference in [from, below), given the net gain of all smaller ones. Returns its own totals. */
  const search = (from: number, below: number, before: number): { gained: number; lost: number } => {
    const buckets = countPairs(groups, from, below);
    const unsure: { from: number; last: number; before: number; bound: number }[] = [];
    let gained = 0;
    let lost = 0;
    for (let at = 0; at < buckets.length; at += BUCKET_WIDTH) {
      const start = before + gained - lost;
      gained += buckets[at + GAIN];
      lost += buckets[at + LOSS];
      if (buckets[at + GAIN] === 0) continue;
      const [smallest, largest] = [buckets[at + SMALLEST], buckets[at + LARGEST]];
      const gain = before + gained - lost;
      const isAsGood = gain > best.gain - NO_GAIN && largest < best.epsilon;
      if (gain > best.gain + NO_GAIN || isAsGood) Object.assign(best, { epsilon: largest, gain });
      if (smallest < largest)
        unsure.push({ from: smallest, last: largest, before: start, bound: start + buckets[at + GAIN] });
    }
    for (const bucket of unsure
      .filter(({ bound }) => bound > best.gain - NO_GAIN)
      .sort((one, other) => other.bound - one.bound)) {
      const margin = bucket.from < best.epsilon ? -NO_GAIN : NO_GAIN;
      if (bucket.bound > best.gain + margin) search(bucket.from, justAbove(bucket.last), bucket.before);
    }
    return { gained, lost };
  };

  // Widening windows, because the losses soon outweigh all that is left to gain and most pairs need never be seen.
  const widest = starts
    .subarray(1)
    .reduce((most, end, group) => Math.max(most, scores[end - 1] - scores[starts[group]]), 0);
  let gained = 0;
  let lost = 0;
  for (let from = Number.MIN_VALUE, below = widest / 64; from <= widest; from = below, below *= 1.5) {
    if (mostGain - lost <= best.gain + NO_GAIN || below <= from) break;
    const window = search(from, below, gained - lost);
    gained += window.gained;
    lost += window.lost;
  }
  return best.epsilon;
}

function justAbove(value: number): number {
  return Math.max(value * (1 + Number.EPSILON), value + Number.MIN_VALUE);
}

const GAIN = 0;
const LOSS = 1;
const SMALLEST = 2;
const LARGEST = 3;
const BUCKET_WIDTH = 4;

/** Deals the pairs whose difference lies in [from, below) into even buckets. */
function countPairs(
  { starts, weights, scores, human, buckets: count }: SortedGroups,
  from: number,
  below: number,
): Float64Array {
  const buckets = new Float64Array((count + 1) * BUCKET_WIDTH);
  for (let at = SMALLEST; at < buckets.length; at += BUCKET_WIDTH) buckets[at] = Infinity;
  const scale = Math.min(count / (below - from), Number.MAX_VALUE);
  for (let group = 0; group < weights.length; group++) {
    const end = starts[group + 1];
    const weight = weights[group];
    for (let lower = starts[group], nearest = lower; lower < end; lower++) {
      while (nearest < end && scores[nearest] - scores[lower] < from) nearest++;
      for (let upper = nearest; upper < end; upper++) {
        const difference = scores[upper] - scores[lower];
        if (difference >= below) break;
        const at = (((difference - from) * scale) | 0) * BUCKET_WIDTH;
        buckets[at + GAIN] += weight * Number(human[upper] === human[lower]);
        buckets[at + LOSS] += weight * Number(human[upper] > human[lower]);
        if (difference < buckets[at + SMALLEST]) buckets[at + SMALLEST] = difference;
        if (difference > buckets[at + LARGEST]) buckets[at + LARGEST] = difference;
      }
    }
  }
  return buckets;
}
