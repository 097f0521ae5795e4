/** A table from hashes to numbers. Several times faster than a Map, which matters at millions of look-ups a second. */
export class HashIndex {
  size = 0;
  /** Pairs of a hash and its number plus one, so that zero marks a free slot. */
  private slots: Int32Array;

  /** The hashes are numbered from 0. */
  constructor(hashes: Int32Array = new Int32Array()) {
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(3 * hashes.length + 16)));
    for (let index = 0; index < hashes.length; index++) this.add(hashes[index]);
  }

  /** The hash's number, or -1. */
  find(hash: number): number {
    return this.slots[this.slotOf(hash) + 1] - 1;
  }

  add(hash: number, number = this.size): number {
    if (3 * this.size >= this.slots.length) this.grow();
    const slot = this.slotOf(hash);
    if (this.slots[slot + 1] === 0) {
      this.slots[slot] = hash;
      this.slots[slot + 1] = number + 1;
      this.size++;
    }
    return this.slots[slot + 1] - 1;
  }

  /** In ascending order. */
  hashes(): Int32Array {
    return this.slots.filter((_, slot) => slot % 2 === 0 && this.slots[slot + 1] !== 0).sort();
  }

  private slotOf(hash: number): number {
    const { slots } = this;
    let slot = (hash ^ (hash >>> 14)) & (slots.length - 2);
    while (slots[slot] !== hash && slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 2);
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    this.size = 0;
    for (let slot = 0; slot < old.length; slot += 2) if (old[slot + 1] !== 0) this.add(old[slot], old[slot + 1] - 1);
  }
}
