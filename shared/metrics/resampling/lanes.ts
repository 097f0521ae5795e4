/** Doubles hold whole numbers exactly up to 2^53. This leaves room for the rounding in `unpack`. */
const LANE_CAPACITY = 2 ** 50;

/** The chance that a sum passes its bound is below e to the minus this: one in 10^30. */
const RARITY = 70;

/** By Bernstein's inequality. For many units it is far below what drawing the greatest every time would give. */
function largestResampledSum(total: number, greatest: number, units: number): number {
  return Math.min(greatest * units, Math.ceil(total + Math.sqrt(2 * RARITY * total * greatest) + RARITY * greatest));
}

/**
 * A system's counts, laid out for resampling, which sums each column thousands of times. Columns of whole numbers are
 * packed several to a double, like digits of a mixed radix, so that one addition sums them all.
 */
export class Lanes {
  /** Each lane has a value for each unit. */
  readonly values: Float64Array[] = [];
  /** For each column, its lane and the worth of one in it. A lane's greatest worth comes last. */
  private readonly laneOf: Int32Array;
  private readonly worthOf: Float64Array;
  private readonly remainders: Float64Array;

  /** `draws` bounds a sum: each unit is taken `once` at most, or there are as many draws as units, of `any`. */
  constructor(counts: Float64Array, width: number, draws: 'once' | 'any') {
    const units = counts.length / width;
    this.laneOf = new Int32Array(width);
    this.worthOf = new Float64Array(width);
    for (let column = 0, worth = Infinity; column < width; column++) {
      let total = 0;
      let greatest = 0;
      let isWhole = true;
      for (let at = column; at < counts.length; at += width) {
        total += Math.abs(counts[at]);
        greatest = Math.max(greatest, Math.abs(counts[at]));
        isWhole &&= Number.isInteger(counts[at]);
      }
      const radix = isWhole
        ? 2 * (draws === 'once' ? total : largestResampledSum(total, greatest, units)) + 2
        : Infinity;
      if (worth * radix > LANE_CAPACITY) {
        this.values.push(new Float64Array(units));
        worth = 1;
      }
      const lane = this.values[this.values.length - 1];
      for (let unit = 0; unit < units; unit++) lane[unit] += counts[unit * width + column] * worth;
      this.laneOf[column] = this.values.length - 1;
      this.worthOf[column] = worth;
      worth *= radix;
    }
    this.remainders = new Float64Array(this.values.length);
  }

  /** Turns one sample's sums, found at `sums[lane][sample]`, back into sums of columns. */
  unpack(sums: Float64Array[], sample: number, columns: Float64Array): void {
    const { laneOf, worthOf, remainders } = this;
    for (let lane = 0; lane < sums.length; lane++) remainders[lane] = sums[lane][sample];
    for (let column = laneOf.length - 1; column >= 0; column--) {
      const remainder = remainders[laneOf[column]];
      columns[column] = worthOf[column] === 1 ? remainder : Math.floor(remainder / worthOf[column] + 0.5);
      remainders[laneOf[column]] -= columns[column] * worthOf[column];
    }
  }
}
