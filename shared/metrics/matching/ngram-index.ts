import { atLeast } from '../../text/integer-pool';

/**
 * The n-grams of one reference, for counting clipped matches in time linear in the output.
 *
 * It is a trie with few edges stored: an n-gram is named by the position of its first occurrence, and its
 * child is most often the reference's next token there. Only the other children, one at most for each position,
 * go in a hash table. A match at one position, less its first token, is a match at the next, so each position of
 * a text takes about one step in the trie.
 */
export class NgramIndex {
  private readonly orders: number;
  private tokens: Int32Array = new Int32Array(0);
  /** The node of the n-gram at each `position * orders + order`. A node is that number for its first occurrence. */
  private nodes: Int32Array = new Int32Array(4096);
  /** How often each node occurs; then as many again for an output to use up. */
  private counts: Int32Array = new Int32Array(4096);
  /** Positions plus one, hashed by `parents` and `lastTokens`. */
  private slots: Int32Array = new Int32Array(2048);
  private slotBits = 0;
  private parents: Int32Array = new Int32Array(512);
  private lastTokens: Int32Array = new Int32Array(512);

  constructor(orders: number) {
    this.orders = orders;
  }

  /** The reference's number of tokens. */
  get length(): number {
    return this.tokens.length;
  }

  /** Replaces the reference. */
  load(tokens: Int32Array): this {
    const { orders } = this;
    const { length } = tokens;
    this.tokens = tokens;
    this.slotBits = 34 - Math.clz32(length);
    this.slots = atLeast(this.slots, 1 << this.slotBits).fill(0, 0, 1 << this.slotBits);
    this.parents = atLeast(this.parents, length);
    this.lastTokens = atLeast(this.lastTokens, length);
    const counts = (this.counts = atLeast(this.counts, 2 * length * orders));
    const nodes = (this.nodes = atLeast(this.nodes, length * orders));

    for (let start = 0, twin = 0, known = 0; start < length; start++, twin++, known = Math.max(0, known - 1)) {
      const longest = Math.min(orders, length - start);
      for (; known < longest; known++) {
        const next = this.follow(twin, known, tokens[start + known]);
        if (next < 0) {
          this.slots[~next] = start + 1;
          this.parents[start] = known > 0 ? nodes[twin * orders + known - 1] : -1;
          this.lastTokens[start] = tokens[start + known];
          break;
        }
        twin = next;
      }
      for (let order = 0, own = start * orders; order < orders; order++, own++) {
        counts[own] = 0;
        counts[(nodes[own] = order < known ? nodes[twin * orders + order] : own)]++;
      }
    }
    return this;
  }

  /**
   * Sets bit `n - 1` of `marks[i]` where the output's n-gram at `i` is matched, and adds each bit newly set to
   * `matches[n - 1]`. Earlier occurrences are matched first, so marking against several references in turn clips
   * each n-gram to its greatest count in any one, as BLEU does.
   */
  match(output: Int32Array, marks: Int32Array, matches: Int32Array): void {
    const { orders, counts, nodes } = this;
    const unused = this.tokens.length * orders;
    counts.copyWithin(unused, 0, unused);

    for (let start = 0, twin = 0, known = 0; start < output.length; start++, twin++, known = Math.max(0, known - 1)) {
      for (const longest = Math.min(orders, output.length - start); known < longest; known++) {
        const next = this.follow(twin, known, output[start + known]);
        if (next < 0) break;
        twin = next;
      }
      let marked = marks[start];
      for (let order = 0; order < known; order++) {
        const isLeft = ~--counts[unused + nodes[twin * orders + order]] >>> 31;
        matches[order] += isLeft & ~(marked >> order);
        marked |= isLeft << order;
      }
      marks[start] = marked;
    }
  }

  /** Where the `known` tokens at `twin` are followed by `token`; or else, as `~slot`, where that child would go. */
  private follow(twin: number, known: number, token: number): number {
    const { tokens, slots, slotBits } = this;
    let parent = -1;
    if (known > 0) {
      if (twin + known < tokens.length && tokens[twin + known] === token) return twin;
      parent = this.nodes[twin * this.orders + known - 1];
      const first = (parent / this.orders) | 0;
      if (first + known < tokens.length && tokens[first + known] === token) return first;
    }
    let slot = (Math.imul(token, 0x9e3779b1) + Math.imul(parent, 0x85ebca6b)) >>> (32 - slotBits);
    for (; slots[slot] !== 0; slot = (slot + 1) & ((1 << slotBits) - 1)) {
      const position = slots[slot] - 1;
      if (this.lastTokens[position] === token && this.parents[position] === parent) return position;
    }
    return ~slot;
  }
}

/** Counts an output's clipped n-gram matches, reusing its arrays from one output to the next. */
export class NgramMatcher {
  /** Bit `n - 1` of `marks[i]` is set where the n-gram at position `i` is matched. */
  marks: Int32Array = new Int32Array(512);
  /** The number of matches of each order, from unigrams. */
  readonly matches: Int32Array;
  private readonly indexes: NgramIndex[] = [];

  constructor(orders: number) {
    this.matches = new Int32Array(orders);
  }

  /** Indexes a segment's reference, in place of the last segment's that had this number. */
  index(tokens: Int32Array, number: number): NgramIndex {
    return (this.indexes[number] ??= new NgramIndex(this.matches.length)).load(tokens);
  }

  match(output: Int32Array, references: NgramIndex[]): Int32Array {
    this.marks = atLeast(this.marks, output.length).fill(0, 0, output.length);
    this.matches.fill(0);
    for (let at = 0; at < references.length; at++) references[at].match(output, this.marks, this.matches);
    return this.matches;
  }
}
