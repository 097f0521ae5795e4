import { atLeast } from '../../text/integer-pool';

/** For each token, the positions where a reference has it, as bits in blocks of 32: what bit-parallel algorithms read. */
export class PositionMasks {
  tokens: Int32Array = new Int32Array(0);
  blocks = 0;
  bits: Int32Array = new Int32Array(1024);
  /** Where each token's blocks start in `bits`. Tokens that the reference lacks share the empty row at 0. */
  private rows: Int32Array = new Int32Array(1 << 14);

  /** Replaces the reference. */
  load(tokens: Int32Array): this {
    for (let at = 0; at < this.tokens.length; at++) this.rows[this.tokens[at]] = 0;
    const blocks = (this.blocks = (tokens.length + 31) >> 5);
    this.tokens = tokens;
    let size = blocks;
    for (let at = 0; at < tokens.length; at++) {
      this.rows = atLeast(this.rows, tokens[at] + 1);
      if (this.rows[tokens[at]] !== 0) continue;
      this.rows[tokens[at]] = size;
      size += blocks;
    }
    this.bits = atLeast(this.bits, size).fill(0, 0, size);
    for (let at = 0; at < tokens.length; at++) this.bits[this.rows[tokens[at]] + (at >> 5)] |= 1 << at;
    return this;
  }

  rowOf(token: number): number {
    return token < this.rows.length ? this.rows[token] : 0;
  }

  /** The first position of a token from `from` up to `to`, or -1. */
  find(token: number, from: number, to: number): number {
    const row = this.rowOf(token);
    const last = Math.min(to, this.tokens.length - 1);
    if (row === 0) return -1;
    for (let at = from; at <= last; at = (at | 31) + 1) {
      const ahead = this.bits[row + (at >> 5)] >> (at & 31);
      if (ahead === 0) continue;
      const position = at + 31 - Math.clz32(ahead & -ahead);
      return position <= last ? position : -1;
    }
    return -1;
  }
}

/** Gives masks for a segment's references, reusing those of the last segment. */
export function reusedMasks(): (tokens: Int32Array, number: number) => PositionMasks {
  const masks: PositionMasks[] = [];
  return (tokens, number) => (masks[number] ??= new PositionMasks()).load(tokens);
}
