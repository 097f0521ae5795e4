import { atLeast } from '../text/integer-pool';
import type { MetricInput, Scorer } from './metric';
import { surfaceOptions } from './options';
import { preparedReferences, signatureOf, wordEncoder } from './preparation';

/** Stands between references, so that no run crosses from one to the next. */
const BARRIER = -1;

/**
 * GTM (Turian, Shen and Melamed 2003). The counts are the size of the matching, output words, and the references'
 * mean length. Several references are laid end to end, and hits past their mean length are taken off the shortest runs.
 */
export function prepareGtm(input: MetricInput): Scorer {
  const { gtmExponent: exponent = 1 } = surfaceOptions(input);
  const { encode, fields, vocabulary } = wordEncoder(input);
  const referencesOf = preparedReferences(input, (text) => encode(text), vocabulary);
  const matcher = new RunMatcher();
  return {
    signature: signatureOf(input, { ...fields, e: exponent }),
    width: 3,
    count(segment, text, counts, offset) {
      const references = referencesOf(segment);
      const joined =
        references.length === 1
          ? references[0]
          : Int32Array.from(references.flatMap((tokens) => [BARRIER, ...tokens]).slice(1));
      const meanLength = (joined.length + 1 - references.length) / references.length;
      const output = encode(text);
      let hitsLeft = meanLength;
      let area = 0;
      for (const run of matcher.runs(output, joined, exponent === 1 ? 1 : output.length)) {
        const hits = Math.min(run, hitsLeft);
        area += exponent === 1 ? hits : hits ** exponent;
        hitsLeft -= hits;
      }
      counts[offset] = area ** (1 / exponent);
      counts[offset + 1] = output.length;
      counts[offset + 2] = meanLength;
    },
    score: (counts) => (counts[0] > 0 ? (2 * counts[0]) / (counts[1] + counts[2]) : 0),
  };
}

const HASH_BASE = 0x01000193;

/** A text in which any run's hash is at hand. */
class HashedText {
  tokens: Int32Array = new Int32Array(0);
  isTaken: Int32Array = new Int32Array(256);
  private prefixHashes: Int32Array = new Int32Array(256);

  load(tokens: Int32Array): void {
    this.tokens = tokens;
    this.isTaken = atLeast(this.isTaken, tokens.length).fill(0, 0, tokens.length);
    const hashes = (this.prefixHashes = atLeast(this.prefixHashes, tokens.length + 1));
    for (let at = 0; at < tokens.length; at++) hashes[at + 1] = Math.imul(hashes[at], HASH_BASE) + tokens[at];
  }

  /** Runs already taken are no shorter than this one, so any that overlaps it covers one of its ends. */
  isFree(start: number, length: number): boolean {
    return (this.isTaken[start] | this.isTaken[start + length - 1]) === 0;
  }

  hash(start: number, length: number, basePower: number): number {
    return Math.imul(this.prefixHashes[start + length] - Math.imul(this.prefixHashes[start], basePower), 0x9e3779b1);
  }
}

/** The paper's greedy matching: take the longest common run of words still free, the earliest of equals, until none is left. */
class RunMatcher {
  private readonly output = new HashedText();
  private readonly reference = new HashedText();
  /** The reference's free runs of one length, chained by hash: positions plus one. */
  private heads: Int32Array = new Int32Array(256);
  private next: Int32Array = new Int32Array(256);

  /** The lengths of the runs taken, longest first. */
  runs(output: Int32Array, reference: Int32Array, longest: number): number[] {
    this.output.load(output);
    this.reference.load(reference);
    const runs: number[] = [];
    for (let limit = Math.min(longest, output.length, reference.length); limit > 0;) {
      let length = 1;
      while (length < limit) {
        const middle = (length + limit + 1) >> 1;
        if (this.search(middle)) length = middle;
        else limit = middle - 1;
      }
      this.search(length, runs);
      limit = length - 1;
    }
    return runs;
  }

  /** Whether there is a free common run of this length. Given a list, it takes every such run instead. */
  private search(length: number, taken?: number[]): boolean {
    const { output, reference } = this;
    const shift = Math.clz32(reference.tokens.length) - 1;
    const slots = 1 << (32 - shift);
    const heads = (this.heads = atLeast(this.heads, slots).fill(0, 0, slots));
    const next = (this.next = atLeast(this.next, reference.tokens.length));
    let basePower = 1;
    for (let at = 0; at < length; at++) basePower = Math.imul(basePower, HASH_BASE);

    for (let start = reference.tokens.length - length; start >= 0; start--) {
      if (!reference.isFree(start, length)) continue;
      const slot = reference.hash(start, length, basePower) >>> shift;
      next[start] = heads[slot];
      heads[slot] = start + 1;
    }
    for (let start = 0; start + length <= output.tokens.length; start++) {
      if (!output.isFree(start, length)) continue;
      const slot = output.hash(start, length, basePower) >>> shift;
      while (heads[slot] > 0 && !reference.isFree(heads[slot] - 1, length)) heads[slot] = next[heads[slot] - 1];
      let twin = heads[slot] - 1;
      while (twin >= 0 && !this.isCommon(start, twin, length)) twin = next[twin] - 1;
      if (twin < 0) continue;
      if (!taken) return true;
      taken.push(length);
      for (let at = 0; at < length; at++) output.isTaken[start + at] = reference.isTaken[twin + at] = 1;
    }
    return false;
  }

  private isCommon(start: number, twin: number, length: number): boolean {
    if (!this.reference.isFree(twin, length)) return false;
    for (let at = 0; at < length; at++)
      if (this.output.tokens[start + at] !== this.reference.tokens[twin + at]) return false;
    return true;
  }
}
