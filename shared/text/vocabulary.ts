import { atLeast } from './integer-pool';

// A slot of the table: the id plus one, then the token's key.
const ID = 0;
const LOW = 1;
const HIGH = 2;
const SHAPE = 3;
const SLOT = 4;

/** A table of this many slots still fits a core's cache. */
const CACHED_SLOTS = 1 << 15;

/**
 * Numbers distinct tokens from 0, straight from their characters. A token's key is its characters rotated into 64
 * bits, a byte apart. Up to eight Latin-1 characters fit without loss, so most words are found with no comparing.
 */
export class Vocabulary {
  size = 0;
  // The tables start tiny so that they grow before the code is optimised: a first growth after that would undo it.
  private slots = new Int32Array(SLOT << 6);
  private shift = 32 - 6;
  /** Token `id` is spelt by `letters` from `starts[id]` to `starts[id + 1]`. */
  private starts: Int32Array = new Int32Array(16);
  private letters: Int32Array = new Int32Array(64);

  word(id: number): string {
    let word = '';
    for (let at = this.starts[id]; at < this.starts[id + 1]; at++) word += String.fromCodePoint(this.letters[at]);
    return word;
  }

  spelling(id: number): Int32Array {
    return this.letters.subarray(this.starts[id], this.starts[id + 1]);
  }

  /** Starts again from 0 if the table would soon outgrow the cache. For a caller that holds no ids any more. */
  forgetIfLarge(): void {
    if (8 * this.size < 3 * CACHED_SLOTS) return;
    this.slots.fill(0);
    this.size = 0;
  }

  /** The id of the first `length` codes, given their key and all their bits together. */
  find(codes: Int32Array, length: number, low: number, high: number, allBits: number): number {
    const shape = length === 1 || (length <= 8 && allBits < 0x100) ? length : -length;
    const { slots } = this;
    let slot = this.firstSlot(low, high, shape);
    for (; slots[slot + ID] !== 0; slot = (slot + SLOT) & (slots.length - 1)) {
      if (slots[slot + LOW] !== low || slots[slot + HIGH] !== high || slots[slot + SHAPE] !== shape) continue;
      const id = slots[slot + ID] - 1;
      if (shape > 0 || this.isSpelt(id, codes, length)) return id;
    }
    return this.add(slot, codes, length, low, high, shape);
  }

  /** The id of any run of integers, so that n-grams of ids can be numbered too. Keep these apart from a tokenizer's. */
  idOf(codes: Int32Array, length: number): number {
    let hash = 0;
    for (let at = 1; at < length; at++) hash = Math.imul(hash, 0x01000193) ^ codes[at];
    // The key holds a run of one or two in full.
    return this.find(codes, length, codes[0], hash, length <= 2 ? 0 : 0x100);
  }

  private firstSlot(low: number, high: number, shape: number): number {
    const mixed = Math.imul(low, 0x9e3779b1) + Math.imul(high ^ shape, 0x85ebca6b);
    return SLOT * (Math.imul(mixed ^ (mixed >>> 16), 0x735a2d97) >>> this.shift);
  }

  private isSpelt(id: number, codes: Int32Array, length: number): boolean {
    const start = this.starts[id];
    for (let at = 0; at < length; at++) if (this.letters[start + at] !== codes[at]) return false;
    return true;
  }

  private add(slot: number, codes: Int32Array, length: number, low: number, high: number, shape: number): number {
    const id = this.size++;
    const start = this.starts[id];
    this.letters = atLeast(this.letters, start + length);
    for (let at = 0; at < length; at++) this.letters[start + at] = codes[at];
    this.starts = atLeast(this.starts, id + 2);
    this.starts[id + 1] = start + length;
    this.slots[slot + ID] = id + 1;
    this.slots[slot + LOW] = low;
    this.slots[slot + HIGH] = high;
    this.slots[slot + SHAPE] = shape;
    if (2 * SLOT * this.size > this.slots.length) this.grow();
    return id;
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array(Math.max(SLOT * CACHED_SLOTS, 2 * old.length)));
    this.shift = Math.clz32(slots.length / SLOT) + 1;
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + ID] === 0) continue;
      let slot = this.firstSlot(old[from + LOW], old[from + HIGH], old[from + SHAPE]);
      while (slots[slot + ID] !== 0) slot = (slot + SLOT) & (slots.length - 1);
      for (let field = 0; field < SLOT; field++) slots[slot + field] = old[from + field];
    }
  }
}

/** Remembers a fact about each token, working it out from the token's spelling when it is first asked for. */
export function perToken<Fact>(vocabulary: Vocabulary, factOf: (word: string) => Fact): (id: number) => Fact {
  const facts: (Fact | undefined)[] = [];
  return (id) => {
    while (facts.length <= id) facts.push(undefined);
    return (facts[id] ??= factOf(vocabulary.word(id)));
  };
}
