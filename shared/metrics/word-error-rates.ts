import { atLeast } from '../text/integer-pool';
import { againstBestReference } from './best-reference';
import { EditDistance } from './matching/edit-distance';
import { errorRate } from './error-rate';
import type { MetricInput, Scorer } from './metric';
import { NgramMatcher } from './matching/ngram-index';
import { PositionMasks, reusedMasks } from './matching/position-masks';
import { preparedReferences, signatureOf, wordEncoder } from './preparation';

/** Word error rate. The counts are Levenshtein edits and reference words. */
export function prepareWer(input: MetricInput): Scorer {
  const { encode, fields, vocabulary } = wordEncoder(input);
  const masksOf = reusedMasks();
  const table = new EditDistance();
  const referencesOf = preparedReferences(input, (text, number) => masksOf(encode(text), number), vocabulary);
  return {
    signature: signatureOf(input, fields),
    ...againstBestReference({
      width: 2,
      direction: 'lower',
      referencesOf,
      encode,
      compare(output, reference, counts) {
        counts[0] = table.start(reference, output.length).measure(output);
        counts[1] = reference.tokens.length;
      },
      // jiwer counts each word inserted into an empty reference as a whole error.
      score: (counts) => counts[0] / Math.max(1, counts[1]),
    }),
  };
}

/**
 * Position-independent error rate (Tillmann et al. 1997). The counts are unmatched reference words, reference words
 * and output words. As in Moses, an output's excess length is charged on the totals, not segment by segment.
 */
export function preparePer(input: MetricInput): Scorer {
  const { encode, fields, vocabulary } = wordEncoder(input);
  const matcher = new NgramMatcher(1);
  const referencesOf = preparedReferences(input, (text, number) => matcher.index(encode(text), number), vocabulary);
  return {
    signature: signatureOf(input, fields),
    ...againstBestReference({
      width: 3,
      direction: 'lower',
      referencesOf,
      encode,
      compare(output, reference, counts) {
        counts[0] = reference.length - matcher.match(output, [reference])[0];
        counts[1] = reference.length;
        counts[2] = output.length;
      },
      score: (counts) => errorRate(counts[0] + Math.max(0, counts[2] - counts[1]), counts[1]),
    }),
  };
}

/** CDER (Leusch et al. 2006). The counts are edits, a jump being one, and reference words. */
export function prepareCder(input: MetricInput): Scorer {
  const { encode, fields, vocabulary } = wordEncoder(input);
  const masks = new PositionMasks();
  let room: Int32Array = new Int32Array(16);
  const referencesOf = preparedReferences(input, (text) => encode(text), vocabulary);
  return {
    signature: signatureOf(input, fields),
    ...againstBestReference({
      width: 2,
      direction: 'lower',
      referencesOf,
      encode: (text) => masks.load(encode(text)),
      compare(output, reference, counts) {
        room = atLeast(room, output.blocks);
        counts[0] = coverageEdits(output, reference, room);
        counts[1] = reference.length;
      },
      score: (counts) => errorRate(counts[0], counts[1]),
    }),
  };
}

/**
 * A jump reaches any place in the output for one edit, so each row of CDER's table holds only its least value and
 * that plus one. `cheapest` has a bit for each output word after which the least value stands.
 */
function coverageEdits(output: PositionMasks, reference: Int32Array, cheapest: Int32Array): number {
  const { bits, blocks } = output;
  cheapest.fill(0, 0, blocks);
  let isStartCheapest = 1;
  let edits = 0;
  for (let word = 0; word < reference.length; word++) {
    const row = output.rowOf(reference[word]);
    const advanced = (block: number): number =>
      (cheapest[block] << 1) | (block > 0 ? cheapest[block - 1] >>> 31 : isStartCheapest);
    let isFree = false;
    for (let block = 0; block < blocks && !isFree; block++) isFree = (advanced(block) & bits[row + block]) !== 0;
    for (let block = blocks - 1; block >= 0; block--) {
      cheapest[block] = isFree
        ? advanced(block) & bits[row + block]
        : cheapest[block] | advanced(block) | bits[row + block];
    }
    if (isFree) isStartCheapest = 0;
    else edits++;
  }
  const last = output.tokens.length - 1;
  return last < 0 || (cheapest[last >> 5] >> last) & 1 ? edits : edits + 1;
}
