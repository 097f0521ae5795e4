import type { PositionMasks } from '../matching/position-masks';

/** The length of the longest common subsequence, 32 cells at a time (Crochemore et al. 2001). */
export function commonSubsequenceLength(output: Int32Array, reference: PositionMasks, flat: Int32Array): number {
  const { bits, blocks } = reference;
  flat.fill(-1, 0, blocks);
  let length = 0;
  for (let word = 0; word < output.length; word++) {
    const row = reference.rowOf(output[word]);
    let carry = 0;
    for (let block = 0; block < blocks; block++) {
      const before = flat[block];
      const matched = before & bits[row + block];
      const sum = (before + matched + carry) | 0;
      carry = (matched | (before & ~sum)) >>> 31;
      flat[block] = sum | (before & ~matched);
    }
    length += carry;
  }
  return length;
}

export const RUN_EXPONENT = 1.2;

/** A larger table is filled only in a band around its diagonal that has this many cells. */
export const MOST_CELLS = 2e8;

// What each cell holds: the table's value and the diagonal run that ends there; then, along the path that the value
// came by, the weight of the finished runs of reference words and the length of the unfinished one.
const VALUE = 0;
const DIAGONAL = 1;
const FINISHED = 2;
const UNFINISHED = 3;
const CELL = 4;

const weights: number[] = [];

/**
 * The weighted longest common subsequence (Lin 2004) as ROUGE-1.5.5 scores it: the table chooses the reference words,
 * and runs are then measured in the reference alone. Carrying those runs along saves keeping the table.
 */
export function weightedSubsequence(output: Int32Array, reference: Int32Array): number {
  while (weights.length <= reference.length) weights.push(weights.length ** RUN_EXPONENT);
  const reach = output.length * reference.length > MOST_CELLS ? MOST_CELLS / 2 / reference.length : output.length;
  let above = new Float64Array(CELL * (output.length + 1));
  let row = new Float64Array(above.length);

  for (let word = 0; word < reference.length; word++) {
    const centre = ((word + 1) * output.length) / reference.length;
    const last = Math.min(output.length, Math.ceil(centre + reach)) | 0;
    for (let column = Math.max(1, Math.floor(centre - reach)) | 0; column <= last; column++) {
      const at = CELL * column;
      const before = at - CELL;
      if (output[column - 1] === reference[word]) {
        const run = above[before + DIAGONAL] | 0;
        row[at + VALUE] = above[before + VALUE] + weights[run + 1] - weights[run];
        row[at + DIAGONAL] = run + 1;
        row[at + FINISHED] = above[before + FINISHED];
        row[at + UNFINISHED] = above[before + UNFINISHED] + 1;
      } else if (above[at + VALUE] >= row[before + VALUE]) {
        row[at + VALUE] = above[at + VALUE];
        row[at + FINISHED] = above[at + FINISHED] + weights[above[at + UNFINISHED] | 0];
        row[at + DIAGONAL] = row[at + UNFINISHED] = 0;
      } else {
        row[at + VALUE] = row[before + VALUE];
        row[at + DIAGONAL] = 0;
        row[at + FINISHED] = row[before + FINISHED];
        row[at + UNFINISHED] = row[before + UNFINISHED];
      }
    }
    [above, row] = [row, above];
  }
  const end = CELL * output.length;
  return above[end + FINISHED] + weights[above[end + UNFINISHED]];
}
