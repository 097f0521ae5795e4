import { meanBy } from '../statistics/basics/summary';
import { isWhiteSpace } from '../text/characters';
import { atLeast } from '../text/integer-pool';
import { scriptOf } from '../text/script';
import { SYMBOL, Tokenizer } from '../text/tokenizer';
import { tokenizerNamed, unicodeKind, withoutEntities } from '../text/tokenizers';
import { Vocabulary } from '../text/vocabulary';
import type { MetricInput, Scorer } from './metric';
import { NgramMatcher } from './matching/ngram-index';
import { surfaceOptions } from './options';
import { preparedReferences, signatureOf } from './preparation';

const ORDERS = 5;
// The counts: for each order the information matched, then the output's n-grams; last, the references' mean length.
const TOTALS = ORDERS;
const REFERENCE_LENGTH = 2 * ORDERS;

/** Makes the length penalty one half for an output two thirds as long as the references. */
const PENALTY_STEEPNESS = Math.LN2 / Math.log(1.5) ** 2;

/** NIST (Doddington 2002) as mteval-v13a computes it. An n-gram's weight comes from all the references given. */
export function prepareNist(input: MetricInput): Scorer {
  const { nistCased = false, nistTokenize } = surfaceOptions(input);
  const tok = nistTokenize ?? (scriptOf(input.references, input.language) === 'spaced' ? '13a' : 'intl-split');
  const tokenizer = tok === '13a' ? tokenizerNamed('13a') : internationalTokenizer(tok === 'intl-split');
  const lowered = tok === '13a' ? lowerAscii : (text: string): string => text.toLowerCase();
  const vocabulary = new Vocabulary();
  const encode = (text: string): Int32Array => tokenizer.encode(nistCased ? text : lowered(text), vocabulary);

  let frequencies: NgramFrequencies | undefined;
  const matcher = new NgramMatcher(ORDERS);
  const referencesOf = preparedReferences(input, (text, number) => matcher.index(encode(text), number));

  return {
    signature: signatureOf(input, { case: nistCased ? 'mixed' : 'lc', tok }),
    width: REFERENCE_LENGTH + 1,
    count(segment, text, counts, offset) {
      frequencies ??= new NgramFrequencies(input.references, encode);
      const references = referencesOf(segment);
      const output = encode(text);
      matcher.match(output, references);
      for (let order = 0; order < ORDERS; order++) {
        counts[offset + order] = 0;
        counts[offset + TOTALS + order] = Math.max(0, output.length - order);
      }
      frequencies.addInformation(output, matcher.marks, counts, offset);
      counts[offset + REFERENCE_LENGTH] = meanBy(references, ({ length }) => length);
    },
    score(counts) {
      let information = 0;
      for (let order = 0; order < ORDERS; order++) information += counts[order] / Math.max(1, counts[TOTALS + order]);
      const ratio = counts[TOTALS] / counts[REFERENCE_LENGTH];
      return ratio < 1 ? information * Math.exp(-PENALTY_STEEPNESS * Math.log(ratio) ** 2) : information;
    },
  };
}

/** mteval's default lower-cases A to Z only. */
function lowerAscii(text: string): string {
  if (!/[\x80-\uffff]/.test(text)) return text.toLowerCase();
  return text.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
}

function internationalTokenizer(splitsNonAscii: boolean): Tokenizer {
  return new Tokenizer({
    kindOf: (code) => (splitsNonAscii && code > 0x7f && !isWhiteSpace(code) ? SYMBOL : unicodeKind(code)),
    clean: (text) => withoutEntities(text.replaceAll('<skipped>', '')).replaceAll('&apos;', "'"),
    endsAreDigits: true,
  });
}

/** How often each n-gram occurs in the references. An n-gram is numbered by its prefix's number and its last token. */
class NgramFrequencies {
  private readonly numbers = new Vocabulary();
  private readonly pair = new Int32Array(2);
  private frequencies: Int32Array = new Int32Array(1 << 16);
  private words = 0;
  private readonly zero: number;

  constructor(segments: string[][], encode: (text: string) => Int32Array) {
    this.zero = encode('0')[0];
    for (const references of segments) for (const text of references) this.add(encode(text));
  }

  private add(tokens: Int32Array): void {
    this.words += tokens.length;
    this.frequencies = atLeast(this.frequencies, this.numbers.size + ORDERS * tokens.length);
    for (let start = 0; start < tokens.length; start++) {
      const end = Math.min(tokens.length, start + ORDERS);
      for (let at = start, ngram = -1; at < end; at++) this.frequencies[(ngram = this.extended(ngram, tokens[at]))]++;
    }
  }

  /** Adds, for each order, the bits of surprise in the last word of each marked n-gram. */
  addInformation(tokens: Int32Array, marks: Int32Array, sums: Float64Array, offset: number): void {
    for (let start = 0; start < tokens.length; start++) {
      for (let order = 0, ngram = -1, chances = this.words; marks[start] >> order !== 0; order++) {
        ngram = this.extended(ngram, tokens[start + order]);
        if ((marks[start] >> order) & 1) sums[offset + order] += Math.log2(chances / this.frequencies[ngram]);
        // Perl takes the prefix "0" for no prefix at all.
        if (order > 0 || tokens[start] !== this.zero) chances = this.frequencies[ngram];
      }
    }
  }

  private extended(ngram: number, token: number): number {
    this.pair[0] = ngram;
    this.pair[1] = token;
    return this.numbers.idOf(this.pair, 2);
  }
}
