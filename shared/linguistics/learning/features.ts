// Models know words and features only by their hashes, so a model file holds none of its training text.

const GOLDEN_RATIO = 0x9e3779b1 | 0;

export function mix(hash: number, value: number): number {
  return Math.imul(((hash << 13) | (hash >>> 19)) ^ value, GOLDEN_RATIO);
}

/** Thirty bits, which every JavaScript engine stores without boxing. */
export function hashText(text: string, start = 0, end = text.length): number {
  let hash = 0x1234567;
  for (let index = Math.max(start, 0); index < Math.min(end, text.length); index++)
    hash = mix(hash, text.charCodeAt(index));
  return hash >> 2;
}

/** Eight digits that tell one file from another. */
export function checksumOf(bytes: Uint8Array): string {
  let hash = 0;
  for (let index = 0; index < bytes.length; index++) hash = mix(hash, bytes[index]);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

export const KEY_BITS = 28;
export const MAX_FEATURES = 64;

/** Joins four values. The number tells the feature from others with the same values. */
export function featureKey(number: number, first: number, second: number, third: number, fourth: number): number {
  const sum =
    (Math.imul(first, 0x2c1b3c6d) +
      Math.imul(second, 0x297a2d39) +
      Math.imul(third, 0x7feb352d) +
      Math.imul(fourth, 0x46ca68b5) +
      Math.imul(number + 1, 0x632be5ab)) |
    0;
  return Math.imul(sum ^ (sum >>> 15), GOLDEN_RATIO) >>> (32 - KEY_BITS);
}

/** The features of one decision, numbered by their place in the list. */
export class Features {
  readonly keys = new Int32Array(MAX_FEATURES);
  count = 0;

  clear(): this {
    this.count = 0;
    return this;
  }

  add(first: number, second = 0, third = 0, fourth = 0): void {
    this.keys[this.count] = featureKey(this.count, first, second, third, fourth);
    this.count++;
  }

  copy(): Int32Array {
    return this.keys.slice(0, this.count);
  }
}
