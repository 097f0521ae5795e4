import { atLeast } from '../../text/integer-pool';
import { mix } from '../learning/features';

/** The node of the empty n-gram. As a child, it means that there is none. */
export const NO_NGRAM = 0;

/** Numbers n-grams of word ids, each as a shorter one and one more word. Maps would take ten times the memory. */
export class NgramTrie {
  private size = 1;
  /** For each node, its parent and its word. */
  private edges: Int32Array = new Int32Array(32);
  private slots = new Int32Array(32);

  child(parent: number, word: number): number {
    return this.slots[this.slotOf(parent, word)];
  }

  /** Adds the child if it is new. */
  grow(parent: number, word: number): number {
    const slot = this.slotOf(parent, word);
    if (this.slots[slot] !== NO_NGRAM) return this.slots[slot];
    const node = (this.slots[slot] = this.size++);
    this.edges = atLeast(this.edges, 2 * this.size);
    this.edges[2 * node] = parent;
    this.edges[2 * node + 1] = word;
    if (2 * this.size > this.slots.length) this.rehash();
    return node;
  }

  private slotOf(parent: number, word: number): number {
    const { slots, edges } = this;
    let slot = mix(mix(1, parent), word) >>> (Math.clz32(slots.length) + 1);
    while (slots[slot] !== NO_NGRAM && (edges[2 * slots[slot]] !== parent || edges[2 * slots[slot] + 1] !== word))
      slot = (slot + 1) & (slots.length - 1);
    return slot;
  }

  private rehash(): void {
    this.slots = new Int32Array(2 * this.slots.length);
    for (let node = 1; node < this.size; node++)
      this.slots[this.slotOf(this.edges[2 * node], this.edges[2 * node + 1])] = node;
  }
}
