import type { ReportProgress } from '../../model/progress';
import { picked, upTo } from '../basics/groups';
import { DRAWS, drawWeights, FEWEST_UNITS, type ResamplingUnits } from '../basics/resampling';
import { NO_INTERVAL, percentileInterval, type Interval } from '../basics/summary';
import { Random } from '../random';
import { weightedCoefficients, type Coefficients, type ItemUnits } from './alpha';
import { someRatings, type Ratings } from './ratings';

/** Past both of these, the draws are made from a sample of the units. */
const MOST_RATINGS = 30_000;
const SMALLEST_SAMPLE = 200;
/** More units than this are pooled into blocks, which are just as independent and quicker to draw. */
const MOST_BLOCKS = 500;

/** NaN for a value that is undefined. */
export interface Estimate extends Interval {
  value: number;
}

export interface Resampling {
  units: ResamplingUnits;
  seed: number;
  report?: ReportProgress;
}

/** Numbers the units of the given segments from 0, since a statistic may use only some of those in the data. */
export function unitsInUse({ unitOf, count: all }: ResamplingUnits, segments: Int32Array): ItemUnits {
  const numbers = new Int32Array(all).fill(-1);
  for (let at = 0; at < segments.length; at++) numbers[unitOf[segments[at]]] = 0;
  let count = 0;
  for (let own = 0; own < all; own++) if (numbers[own] === 0) numbers[own] = count++;
  return { unit: picked(numbers, picked(unitOf, segments)), count };
}

/** How many units the draws are made from. */
export function sampleSize(ratings: Ratings, units: number): number {
  return Math.min(units, Math.max(SMALLEST_SAMPLE, Math.ceil((units * MOST_RATINGS) / ratings.code.length)));
}

/**
 * Percentile intervals. For a large campaign the spread is found on a seeded sample of the units and scaled by the
 * square root of its share (the m-out-of-n bootstrap); the values themselves always come from all the ratings.
 */
export function bootstrapCoefficients(
  ratings: Ratings,
  { units, seed, report }: Resampling,
  byLevel = true,
): (name: keyof Coefficients) => Estimate {
  const random = new Random(seed);
  const all = unitsInUse(units, ratings.segment);
  const size = sampleSize(ratings, all.count);
  let sample = ratings;
  if (size < all.count) {
    const places = random.shuffled(upTo(all.count));
    sample = someRatings(ratings, (item) => places[all.unit[item]] < size);
  }
  const blocks = Math.min(size, MOST_BLOCKS);
  const unit = unitsInUse(units, sample.segment).unit.map((own) => own % blocks);
  const ofSample = weightedCoefficients(sample, byLevel, { unit, count: blocks });
  const centre = ofSample();
  const values = sample === ratings ? centre : weightedCoefficients(ratings, byLevel)();

  const unitWeights = new Int32Array(blocks);
  const draws = upTo(size < FEWEST_UNITS ? 0 : DRAWS).map((draw) => {
    if (draw % 100 === 0) report?.({ label: 'Resampling', done: draw, total: DRAWS });
    drawWeights(random, unitWeights);
    return ofSample(unitWeights);
  });
  const scale = Math.sqrt(size / all.count);
  return (name) => ({
    value: values[name],
    ...percentileInterval(draws.map((draw) => values[name] + scale * (draw[name] - centre[name]))),
  });
}

/** Sums that are kept by segment, for a statistic that is a function of their totals. */
export class SegmentSums {
  private readonly sums: Float64Array;
  private readonly width: number;
  private readonly evidence: number;

  /** A segment bears on the statistic only if its sum in the column `evidence` is not 0. */
  constructor(segments: number, width: number, evidence: number) {
    this.evidence = evidence;
    this.sums = new Float64Array(segments * width);
    this.width = width;
  }

  add(segment: number, column: number, amount: number): void {
    this.sums[segment * this.width + column] += amount;
  }

  totals(): Float64Array {
    const totals = new Float64Array(this.width);
    for (let at = 0; at < this.sums.length; at++) totals[at % this.width] += this.sums[at];
    return totals;
  }

  /** The totals in each bootstrap draw. */
  private draws({ units, seed }: Resampling): Float64Array[] {
    const { width } = this;
    const blocks = Math.min(units.count, MOST_BLOCKS);
    const sums = new Float64Array(blocks * width);
    units.unitOf.forEach((unit, segment) => {
      for (let column = 0; unit >= 0 && column < width; column++) {
        sums[(unit % blocks) * width + column] += this.sums[segment * width + column];
      }
    });
    const informative = upTo(blocks).filter((block) => sums[block * width + this.evidence] !== 0).length;
    const random = new Random(seed);
    return upTo(informative < FEWEST_UNITS ? 0 : DRAWS).map(() => {
      const totals = new Float64Array(width);
      for (let pick = 0; pick < blocks; pick++) {
        const start = random.below(blocks) * width;
        for (let column = 0; column < width; column++) totals[column] += sums[start + column];
      }
      return totals;
    });
  }

  estimates(resampling: Resampling): (statistic: (totals: Float64Array) => number) => Estimate {
    const totals = this.totals();
    let draws: Float64Array[] | undefined;
    return (statistic) => {
      const value = statistic(totals);
      if (!Number.isFinite(value)) return { value, ...NO_INTERVAL };
      draws ??= this.draws(resampling);
      return { value, ...percentileInterval(draws.map(statistic)) };
    };
  }
}
