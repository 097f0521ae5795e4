import { atLeast } from '../../text/integer-pool';
import { PositionMasks } from './position-masks';

// What is kept of each block of each row: where the distance rises and falls along the row, where it equals the cell
// diagonally before, and where it exceeds the cell above.
const RISES = 0;
const FALLS = 1;
const LEVEL = 2;
const BELOW = 3;
const KEPT = 4;

/**
 * Levenshtein distance, 32 cells at a time (Myers 1999; Hyyrö 2003). Row `i` of the table has read `i` words of the
 * output, and column `j` has read `j` words of the reference.
 *
 * TER searches only a beam around the diagonal. A path that leaves the beam and matches nothing while outside has an
 * equally cheap twin that stays inside, so the beam's distance is the plain distance with matches outside it masked.
 */
export class EditDistance {
  private reference = new PositionMasks();
  private rowCount = 0;
  /** In each row, the first and last column that a diagonal step within the beam can reach. */
  private firstColumns: Int32Array = new Int32Array(256);
  private lastColumns: Int32Array = new Int32Array(256);
  /** In each row, the first column past the beam. */
  private beamEnds: Int32Array = new Int32Array(256);
  private rises: Int32Array = new Int32Array(16);
  private falls: Int32Array = new Int32Array(16);
  /** The rows of the last output aligned, and each one's distance at the end of its last block. */
  private kept: Int32Array = new Int32Array(4096);
  private keptDistances: Int32Array = new Int32Array(256);
  private keptPerRow = 0;

  /** Readies the table for outputs of one length or, without a beam, of any up to it. */
  start(reference: PositionMasks, outputLength: number, beam = Infinity): this {
    const columns = reference.tokens.length;
    this.reference = reference;
    this.rowCount = outputLength;
    const firstColumns = (this.firstColumns = atLeast(this.firstColumns, outputLength + 1));
    const lastColumns = (this.lastColumns = atLeast(this.lastColumns, outputLength + 1));
    const beamEnds = (this.beamEnds = atLeast(this.beamEnds, outputLength + 1));
    this.rises = atLeast(this.rises, reference.blocks);
    this.falls = atLeast(this.falls, reference.blocks);

    const slope = columns / outputLength;
    const reach = Math.min(columns + 2, slope / 2 > beam ? Math.ceil(slope / 2 + beam) : beam) | 0;
    this.keptPerRow = KEPT * Math.min(reference.blocks, (reach >> 4) + 2);
    beamEnds[0] = columns + 1;
    for (let row = 1, previousStart = 0; row <= outputLength; row++) {
      const diagonal = Math.floor(row * slope) | 0;
      const beamStart = Math.max(0, diagonal - reach);
      beamEnds[row] = row === outputLength ? columns + 1 : Math.min(columns + 1, diagonal + reach);
      firstColumns[row] = Math.max(beamStart, previousStart + 1);
      lastColumns[row] = Math.min(beamEnds[row] - 1, beamEnds[row - 1]);
      previousStart = beamStart;
    }
    return this;
  }

  /** An output's distance. Its first `shared` words must be those of the last output given to `keep`. */
  measure(output: Int32Array, shared = 0): number {
    return this.fill(output, shared, false);
  }

  /** As `measure`, but keeps the table for `trace` and for later outputs that begin alike. */
  keep(output: Int32Array, shared = 0): number {
    this.kept = atLeast(this.kept, (this.rowCount + 1) * this.keptPerRow);
    this.keptDistances = atLeast(this.keptDistances, this.rowCount + 1);
    return this.fill(output, shared, true);
  }

  /**
   * Walks the kept table back, preferring a match or substitution, then dropping an output word, as tercom does.
   * `partners[j]` becomes the output position paired with reference word `j` or, as `~i`, the `i` that it comes before.
   */
  trace(output: Int32Array, partners: Int32Array): void {
    const { kept, keptPerRow, firstColumns, lastColumns, beamEnds } = this;
    const { tokens } = this.reference;
    for (let row = this.rowCount, column = tokens.length; column > 0;) {
      const bit = column - 1;
      if (row === 0 || column > lastColumns[row]) partners[--column] = ~row;
      else if (column < firstColumns[row]) row--;
      else {
        const at = row * keptPerRow + KEPT * ((bit >> 5) - ((firstColumns[row] - 1) >> 5));
        if (output[row - 1] === tokens[bit] || ((kept[at + LEVEL] >> bit) & 1) === 0) partners[--column] = --row;
        else if (column < beamEnds[row - 1] && ((kept[at + BELOW] >> bit) & 1) === 1) row--;
        else partners[--column] = ~row;
      }
    }
  }

  private fill(output: Int32Array, shared: number, isKept: boolean): number {
    const rowCount = Math.min(this.rowCount, output.length);
    const { reference, firstColumns, lastColumns, rises, falls, kept, keptPerRow, keptDistances } = this;
    const { bits } = reference;
    const columns = reference.tokens.length;
    if (columns === 0) return rowCount;
    let opened = 0;
    let distance = 0;
    if (shared > 0) {
      distance = keptDistances[shared];
      opened = (firstColumns[shared] - 1) >> 5;
      for (let at = shared * keptPerRow; opened << 5 < lastColumns[shared]; opened++, at += KEPT) {
        rises[opened] = kept[at + RISES];
        falls[opened] = kept[at + FALLS];
      }
    }

    for (let row = shared + 1; row <= rowCount; row++) {
      const firstBit = firstColumns[row] - 1;
      const lastBit = lastColumns[row] - 1;
      const lastBlock = lastBit >> 5;
      for (; opened <= lastBlock; opened++) {
        rises[opened] = -1;
        falls[opened] = 0;
        distance += Math.min(32, columns - (opened << 5));
      }
      const masks = reference.rowOf(output[row - 1]);
      let allowed = -1 << firstBit;
      let above = 0;
      let below = 1 << 31;
      for (let block = firstBit >> 5, at = row * keptPerRow; block <= lastBlock; block++, at += KEPT) {
        if (block === lastBlock) allowed &= ~(-2 << lastBit);
        const carriedBelow = below >>> 31;
        const carriedAbove = above >>> 31;
        const rise = rises[block];
        const matches = (bits[masks + block] & allowed) | carriedAbove;
        const level = ((((matches & rise) + rise) | 0) ^ rise) | matches | falls[block];
        below = falls[block] | ~(level | rise);
        above = rise & level;
        const belowShifted = (below << 1) | carriedBelow;
        rises[block] = (above << 1) | carriedAbove | ~(level | belowShifted);
        falls[block] = belowShifted & level;
        allowed = -1;
        if (isKept) {
          kept[at + RISES] = rises[block];
          kept[at + FALLS] = falls[block];
          kept[at + LEVEL] = level;
          kept[at + BELOW] = below;
        }
      }
      const edge = Math.min(31, columns - 1 - (lastBlock << 5));
      distance += ((below >> edge) & 1) - ((above >> edge) & 1);
      if (isKept) keptDistances[row] = distance;
    }
    return distance + Math.max(0, columns - (opened << 5));
  }
}
