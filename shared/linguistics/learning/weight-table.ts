import { KEY_BITS, MAX_FEATURES, type Features } from './features';

/** A sparse linear model: each feature has a weight for a few of the classes. */
export interface ClassifierWeights {
  classCount: number;
  /** The features in ascending order, each as its distance from the one before. */
  gaps: Uint16Array;
  /** How many weights each feature has. */
  lengths: Uint8Array | Uint16Array;
  classes: Uint8Array | Uint16Array;
  weights: Int8Array;
}

/** Set beside a feature's key in its slot. A slot with neither is free. */
const SHORT_ROW = 1;
const LONG_ROW = 2;
const KIND_BITS = 2;

/**
 * The weights, laid out for few waits on memory. An entry has a class in its high bits and a weight in its low eight.
 * Most features have one or two, which fit in their slot of the hash table. The others' slots point to a row.
 */
export class WeightTable {
  /** Pairs of a key with its kind, and two entries or the start of a row. */
  private readonly slots: Int32Array;
  /** Each row is where it ends, and then its entries. */
  private readonly rows: Int32Array;
  /** Keys are hashes, so their high bits pick the slot. */
  private readonly shift: number;
  private readonly found = new Int32Array(MAX_FEATURES);
  private readonly ends = new Int32Array(MAX_FEATURES);

  constructor({ classCount, gaps, lengths, classes, weights }: ClassifierWeights) {
    const slotBits = Math.ceil(Math.log2(1.3 * gaps.length + 2));
    const mostInSlot = classCount <= 256 ? 2 : 0;
    // Slots fill in order, and the last keys run over into the spare ones at the end.
    const slots = new Int32Array(2 * (2 ** slotBits + gaps.length + 1));
    const rows = new Int32Array(gaps.length + weights.length);
    const shift = (KEY_BITS - slotBits) | 0;
    for (let feature = 0, key = 0, slot = -2, entry = 0, at = 0; feature < gaps.length; feature++) {
      const length = lengths[feature];
      key += gaps[feature];
      slot = Math.max(slot + 2, 2 * (key >> shift));
      if (length <= mostInSlot) {
        slots[slot] = (key << KIND_BITS) | SHORT_ROW;
        for (let half = 0; half < length; half++, entry++)
          slots[slot + 1] |= ((classes[entry] << 8) | (weights[entry] & 255)) << (16 * half);
      } else {
        slots[slot] = (key << KIND_BITS) | LONG_ROW;
        slots[slot + 1] = at;
        const end = (rows[at] = at + 1 + length);
        for (at++; at < end; at++, entry++) rows[at] = (classes[entry] << 8) | (weights[entry] & 255);
      }
    }
    this.slots = slots;
    this.rows = rows;
    this.shift = shift;
  }

  /** Adds the features' weights to each class's score. */
  addTo(scores: Int32Array, { keys, count }: Features): void {
    const { slots, rows, shift, found, ends } = this;
    // Every first slot is read before any is looked at, so that the waits overlap.
    for (let feature = 0; feature < count; feature++) found[feature] = slots[2 * (keys[feature] >> shift)];
    let longRows = 0;
    for (let feature = 0; feature < count; feature++) {
      const key = keys[feature];
      let slot = 2 * (key >> shift);
      let held = found[feature];
      while (held !== 0 && held >> KIND_BITS < key) held = slots[(slot += 2)];
      if (held === ((key << KIND_BITS) | LONG_ROW)) found[longRows++] = slots[slot + 1];
      else if (held === ((key << KIND_BITS) | SHORT_ROW)) {
        const entries = slots[slot + 1];
        scores[(entries >> 8) & 255] += (entries << 24) >> 24;
        scores[entries >>> 24] += (entries << 8) >> 24;
      }
    }
    for (let row = 0; row < longRows; row++) ends[row] = rows[found[row]];
    for (let row = 0; row < longRows; row++) {
      for (let at = found[row] + 1, end = ends[row]; at < end; at++) {
        const entry = rows[at];
        scores[entry >> 8] += (entry << 24) >> 24;
      }
    }
  }
}
