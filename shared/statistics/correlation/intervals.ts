import { DRAWS, drawWeights } from '../basics/resampling';
import { studentTail, wideningToStudent } from '../basics/student';
import { mean, NO_INTERVAL, quantileOfSorted, variance, type Interval } from '../basics/summary';
import { Random } from '../random';
import type { Estimate } from './jackknife';
import type { Sample } from './sample';
import type { StatisticDescription } from './statistics';

export const SIGNIFICANCE_LEVEL = 0.05;
/** With fewer, resampling says next to nothing about the spread. */
export const FEWEST_UNITS = 6;
/** A spread or a difference below this is rounding. */
const ROUNDING = 1e-10;

export function standardError(effects: ArrayLike<number>): number {
  return (effects.length - 1) * Math.sqrt(variance(effects) / effects.length);
}

type IntervalOf = (estimate: Estimate & { epsilon?: number }, statistic: StatisticDescription) => Interval;

/** More units than this are pooled for the draws, whose shape hardly changes. The standard error still uses them all. */
const MOST_DRAWN = 250;

/**
 * 95% intervals from a symmetric bootstrap of the units' jackknife effects. A draw costs one pass over the units,
 * whatever the statistic, and all statistics share the same draws. The interval is laid out on Fisher's scale, so it
 * stays within the statistic's range.
 *
 * One outlying unit can carry a statistic of values, or a fitted epsilon, so their draws are studentised (Hall 1988).
 * That would be too wide for a count of pairs, whose effects are bounded and often equal. Its draws are widened to
 * Student's t instead, unless each unit is one score: the jackknife then overstates the variance by about as much
 * (Efron and Stein 1981).
 */
export function bootstrapIntervals({ units, unitOf }: Pick<Sample, 'units' | 'unitOf'>, seed: number): IntervalOf {
  if (units < FEWEST_UNITS) return () => NO_INTERVAL;
  const drawn = Math.min(units, MOST_DRAWN);
  const random = new Random(seed);
  const times = new Int32Array(DRAWS * drawn);
  for (let start = 0; start < times.length; start += drawn) drawWeights(random, times.subarray(start, start + drawn));
  const widening = unitOf.length === units ? 1 : wideningToStudent(units - 1);

  return ({ value, effects, epsilon = 0 }, { lowest, isOfValues }) => {
    const error = standardError(effects);
    if (!(error > ROUNDING) || !(value > lowest && value < 1)) return NO_INTERVAL;
    const studentised = isOfValues || epsilon > 0;
    const errors = criticalValue(pooled(effects, drawn), times, studentised) * (studentised ? 1 : widening);
    const halfRange = (1 - lowest) / 2;
    const scaled = (value - lowest) / halfRange - 1;
    const reach = (errors * error) / halfRange / (1 - scaled ** 2);
    const end = (side: number): number => lowest + halfRange * (1 + Math.tanh(Math.atanh(scaled) + side * reach));
    return { low: end(-1), high: end(1) };
  };
}

/** Centred on 0, and dealt into `count` sums. */
function pooled(effects: Float64Array, count: number): Float64Array {
  const centre = mean(effects);
  const sums = new Float64Array(count);
  for (let unit = 0; unit < effects.length; unit++) sums[unit % count] += effects[unit] - centre;
  return sums;
}

/** How many standard errors 95% of the draws stay within: each draw's own if `studentised`, or else the sample's. */
function criticalValue(effects: Float64Array, times: Int32Array, studentised: boolean): number {
  const units = effects.length;
  const sampleSpread = (units - 1) * variance(effects);
  const sizes = new Float64Array(DRAWS);
  for (let draw = 0; draw < DRAWS; draw++) {
    let total = 0;
    let squares = 0;
    for (let unit = 0, at = draw * units; unit < units; unit++, at++) {
      const drawn = times[at] * effects[unit];
      total += drawn;
      squares += drawn * effects[unit];
    }
    const spread = studentised ? (units * squares - total ** 2) / (units - 1) : sampleSpread;
    sizes[draw] = Math.abs(total) / Math.sqrt(Math.max(spread, ROUNDING ** 2));
  }
  return quantileOfSorted(sizes.sort(), 0.95);
}

/** The two-sided p-value that two metrics do equally well, taking only whole units as independent. */
export function pairedUnitTest(one: Estimate, other: Estimate): number {
  const units = one.effects.length;
  const difference = Math.abs(one.value - other.value);
  if (difference < ROUNDING) return 1;
  const error = standardError(one.effects.map((effect, unit) => effect - other.effects[unit]));
  if (units < FEWEST_UNITS || Number.isNaN(difference)) return NaN;
  // Where every unit shows the same difference, the evidence is that of as many tosses of a coin.
  return error > ROUNDING ? 2 * studentTail(difference / error, units - 1) : 2 ** (1 - units);
}
