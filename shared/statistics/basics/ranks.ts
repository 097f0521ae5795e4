import { ascendingOrder } from './order';

export interface Levels {
  /** The distinct values, ascending. */
  levels: Float64Array;
  /** How often each occurs. */
  counts: Int32Array;
  /** For each value, its position in `levels`. */
  codes: Int32Array;
  /** The values' positions, ascending. */
  order: Int32Array;
}

export function levelsOf(given: ArrayLike<number>): Levels {
  const values = given instanceof Float64Array ? given : new Float64Array(given);
  const order = ascendingOrder(values);
  const levels = new Float64Array(values.length);
  const counts = new Int32Array(values.length);
  const codes = new Int32Array(values.length);
  let last = -1;
  for (let at = 0; at < order.length; at++) {
    const value = values[order[at]];
    if (last < 0 || value !== levels[last]) levels[++last] = value;
    counts[last]++;
    codes[order[at]] = last;
  }
  return { levels: levels.subarray(0, last + 1), counts: counts.subarray(0, last + 1), codes, order };
}

/** The rank of each level, from 1, given how often each occurs. Ties share the mean of their ranks. */
export function levelRanks(counts: ArrayLike<number>): Float64Array {
  const ranks = new Float64Array(counts.length);
  let below = 0;
  for (let level = 0; level < counts.length; level++) {
    ranks[level] = below + (counts[level] + 1) / 2;
    below += counts[level];
  }
  return ranks;
}

/** Matches `scipy.stats.rankdata`. */
export function averageRanks(values: ArrayLike<number>): Float64Array {
  const { counts, codes } = levelsOf(values);
  const byLevel = levelRanks(counts);
  const ranks = new Float64Array(codes.length);
  for (let at = 0; at < codes.length; at++) ranks[at] = byLevel[codes[at]];
  return ranks;
}
