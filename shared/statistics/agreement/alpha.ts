// Krippendorff's alpha from sums over items. The usual coincidence matrix grows with the square of the scale, which is
// what makes other tools slow on 0-100 scores.
import { groupRows, pickedScores } from '../basics/groups';
import { levelRanks } from '../basics/ranks';
import { mean } from '../basics/summary';
import { sizeOf, type Ratings } from './ratings';

/** NaN where a coefficient is undefined. */
export interface Coefficients {
  nominal: number;
  ordinal: number;
  interval: number;
  /** The share of pairs of ratings that are equal. */
  observed: number;
  /** Only meaningful when every item has the same number of ratings. */
  fleiss: number;
}

/** What each unit adds to the totals. Values are measured from their mean, which keeps their squares small. */
const [SIZE, TOTAL, SQUARES, SPREAD, MISMATCHES, SUMS] = [0, 1, 2, 3, 4, 5];

/** Which resampling unit each item is in. */
export interface ItemUnits {
  unit: Int32Array;
  count: number;
}

/**
 * Prepares the sums once, and returns a function of how often each unit counts, as a bootstrap draw needs. Interval
 * alpha and observed agreement need nothing more; `byLevel` adds the others, which take passes over the ratings.
 */
export function weightedCoefficients(
  ratings: Ratings,
  byLevel = true,
  units: ItemUnits = { unit: new Int32Array(ratings.segment.length), count: 1 },
): (unitWeights?: Int32Array) => Coefficients {
  const sums = sumsByUnit(ratings, units);
  const sizes = ratings.segment.map((_, item) => sizeOf(ratings, item));
  // Going through items of one size together makes the loops over their ratings predictable, and twice as quick.
  const bySize = groupRows(sizes, sizes.reduce((most, size) => Math.max(most, size), 0) + 1).rows;
  const drawn = new Int32Array(bySize.length + 1);
  const weights = new Int32Array(bySize.length);

  return (unitWeights = new Int32Array(units.count).fill(1)) => {
    const [size, total, squares, spread, mismatches] = weightedSums(sums, unitWeights);
    const pooled = size * squares - total * total;
    const interval = pooled > 1e-12 * size * squares ? 1 - spread / (pooled / (size - 1)) : NaN;
    const observed = 1 - mismatches / size;
    if (!byLevel) return { nominal: NaN, ordinal: NaN, interval, observed, fleiss: NaN };

    for (let item = 0; item < weights.length; item++) weights[item] = unitWeights[units.unit[item]];
    const items = drawnItems(bySize, weights, drawn);
    const counts = levelCounts(ratings, items, weights);
    // The ordinal distance between two values is the squared difference of their average ranks.
    const ranks = levelRanks(counts);
    let unequalPairs = size * size;
    let rankSquares = 0;
    for (let level = 0; level < counts.length; level++) {
      unequalPairs -= counts[level] ** 2;
      rankSquares += counts[level] * (ranks[level] - (size + 1) / 2) ** 2;
    }
    if (unequalPairs === 0) return { nominal: NaN, ordinal: NaN, interval, observed, fleiss: NaN };
    return {
      nominal: 1 - mismatches / (unequalPairs / (size - 1)),
      ordinal: 1 - weightedSpread(ratings, ranks, items, weights) / ((size * rankSquares) / (size - 1)),
      interval,
      observed,
      fleiss: 1 - mismatches / (unequalPairs / size),
    };
  };
}

function sumsByUnit(ratings: Ratings, { unit, count }: ItemUnits): Float64Array {
  const { starts, code, levels } = ratings;
  const centre = mean(pickedScores(levels, code));
  const sums = new Float64Array(SUMS * count);
  const seen = new Int32Array(levels.length);
  for (let item = 0; item < unit.length; item++) {
    const own = SUMS * unit[item];
    const size = sizeOf(ratings, item);
    let equalPairs = 0;
    for (let at = starts[item]; at < starts[item + 1]; at++) {
      sums[own + TOTAL] += levels[code[at]] - centre;
      sums[own + SQUARES] += (levels[code[at]] - centre) ** 2;
      equalPairs += 2 * seen[code[at]]++;
    }
    for (let at = starts[item]; at < starts[item + 1]; at++) seen[code[at]] = 0;
    sums[own + SIZE] += size;
    sums[own + SPREAD] += spreadOf(code, starts[item], starts[item + 1], levels);
    sums[own + MISMATCHES] += size - equalPairs / (size - 1);
  }
  return sums;
}

/** Half the squared differences of an item's ordered pairs of ratings, over its ratings less 1. */
function spreadOf(code: Int32Array, start: number, end: number, valueOf: Float64Array): number {
  const origin = valueOf[code[start]];
  let total = 0;
  let squares = 0;
  for (let at = start + 1; at < end; at++) {
    const value = valueOf[code[at]] - origin;
    total += value;
    squares += value * value;
  }
  return ((end - start) * squares - total * total) / (end - start - 1);
}

/** A draw misses over a third of the items. The rest are written into `drawn`. */
function drawnItems(items: Int32Array, weights: Int32Array, drawn: Int32Array): Int32Array {
  let count = 0;
  for (let at = 0; at < items.length; at++) {
    drawn[count] = items[at];
    count += +(weights[items[at]] > 0);
  }
  return drawn.subarray(0, count);
}

function weightedSums(sums: Float64Array, weights: Int32Array): number[] {
  let [size, total, squares, spread, mismatches] = [0, 0, 0, 0, 0];
  for (let unit = 0, own = 0; unit < weights.length; unit++, own += SUMS) {
    const weight = weights[unit];
    size += weight * sums[own + SIZE];
    total += weight * sums[own + TOTAL];
    squares += weight * sums[own + SQUARES];
    spread += weight * sums[own + SPREAD];
    mismatches += weight * sums[own + MISMATCHES];
  }
  return [size, total, squares, spread, mismatches];
}

function levelCounts({ starts, code, levels }: Ratings, items: Int32Array, weights: Int32Array): Int32Array {
  const counts = new Int32Array(levels.length);
  for (let place = 0; place < items.length; place++) {
    const item = items[place];
    const weight = weights[item];
    for (let at = starts[item], end = starts[item + 1]; at < end; at++) counts[code[at]] += weight;
  }
  return counts;
}

function weightedSpread(
  { starts, code }: Ratings,
  valueOf: Float64Array,
  items: Int32Array,
  weights: Int32Array,
): number {
  let total = 0;
  for (let place = 0; place < items.length; place++) {
    const item = items[place];
    total += weights[item] * spreadOf(code, starts[item], starts[item + 1], valueOf);
  }
  return total;
}
