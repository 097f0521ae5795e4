import { atLeast, integerPool } from '../../text/integer-pool';
import { meanOfSegments } from '../best-reference';
import type { MetricInput, Scorer } from '../metric';
import { NgramMatcher } from '../matching/ngram-index';
import { reusedMasks, type PositionMasks } from '../matching/position-masks';
import { preparedReferences, signatureOf, wordEncoder } from '../preparation';
import { commonSubsequenceLength, MOST_CELLS, RUN_EXPONENT, weightedSubsequence } from './subsequence';

export type RougeVariant = '1' | '2' | 'l' | 'w' | 'su4';

/** Prepares a reference, and gives the function that scores outputs against it. */
type Variant = (reference: Int32Array, number: number) => (output: Int32Array) => number;

/** ROUGE (Lin 2004): the mean over segments of F1 against the best reference. */
export function prepareRouge(input: MetricInput, name: RougeVariant): Scorer {
  const { encode, fields, vocabulary } = wordEncoder(input);
  const warnings: string[] = [];
  const variant = {
    1: () => ngrams(1),
    2: () => ngrams(2),
    l: subsequence,
    w: () => weighted(warnings),
    su4: skipBigrams,
  }[name]();
  const referencesOf = preparedReferences(input, (text, number) => variant(encode(text), number), vocabulary);
  return {
    signature: signatureOf(input, fields),
    warnings,
    ...meanOfSegments({
      direction: 'higher',
      referencesOf,
      encode,
      measure: (output, scoreOf) => scoreOf(output),
    }),
  };
}

function fScore(matches: number, inOutput: number, inReference: number): number {
  return matches > 0 ? (2 * matches) / (inOutput + inReference) : 0;
}

function ngrams(order: number): Variant {
  const matcher = new NgramMatcher(order);
  return (reference, number) => {
    const index = [matcher.index(reference, number)];
    return (output) =>
      fScore(matcher.match(output, index)[order - 1], output.length - order + 1, reference.length - order + 1);
  };
}

function subsequence(): Variant {
  const masksOf = reusedMasks();
  let room: Int32Array = new Int32Array(16);
  return (reference, number) => {
    const masks = masksOf(reference, number);
    room = atLeast(room, masks.blocks);
    return (output) => fScore(commonSubsequenceLength(output, masks, room), output.length, reference.length);
  };
}

/** ROUGE-1.5.5 raises the reference's length to the exponent twice, so even a perfect output scores below 1. */
function weighted(warnings: string[]): Variant {
  return (reference) => (output) => {
    if (output.length * reference.length > MOST_CELLS)
      warnings[0] = 'ROUGE-W searched only near the diagonal in some very long segments.';
    return fScore(
      weightedSubsequence(output, reference) ** (1 / RUN_EXPONENT),
      output.length,
      reference.length ** RUN_EXPONENT,
    );
  };
}

const MOST_SKIPPED = 4;

function skipBigrams(): Variant {
  const masksOf = reusedMasks();
  const matcher = new NgramMatcher(1);
  return (reference, number) => {
    const masks = masksOf(reference, number);
    const index = matcher.index(skipUnits(reference, masks), number);
    return (output) => {
      const units = skipUnits(output, masks);
      return fScore(matcher.match(units, [index])[0], units.length, index.length);
    };
  };
}

/**
 * A text's words and skip-bigrams, each as one integer made of its words' first positions in the reference. Like
 * ROUGE-1.5.5, it leaves out the last word as a unit by itself.
 */
function skipUnits(tokens: Int32Array, reference: PositionMasks): Int32Array {
  const alone = reference.tokens.length + 1;
  const places = tokens.map((token) => reference.find(token, 0, alone) + 1);
  let end = integerPool.reserve((MOST_SKIPPED + 2) * tokens.length);
  const units = integerPool.slab;
  for (let first = 0; first < places.length - 1; first++) {
    const row = Math.imul(places[first], alone + 1);
    units[end++] = row + alone;
    const last = Math.min(places.length - 1, first + MOST_SKIPPED + 1);
    for (let second = first + 1; second <= last; second++) units[end++] = row + places[second];
  }
  return integerPool.take(end);
}
