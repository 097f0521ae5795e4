import { atLeast } from '../../text/integer-pool';
import { EditDistance } from '../matching/edit-distance';
import { PositionMasks } from '../matching/position-masks';

// TER is a greedy search, so these limits, which are sacreBLEU's, are part of the score.
const LONGEST_SHIFT = 10;
const FARTHEST_SHIFT = 50;
const BEAM = 25;
const MOST_CANDIDATES = 1000;

/** `length` words move from `start` so as to begin at `landing`. */
export interface Shift {
  start: number;
  length: number;
  landing: number;
}

/** Writes `words` into `shifted` with one block moved. */
export function applyShift(
  words: Int32Array,
  shifted: Int32Array,
  start: number,
  length: number,
  landing: number,
): void {
  for (let at = landing; at < start; at++) shifted[at + length] = words[at];
  for (let at = start; at < landing; at++) shifted[at] = words[at + length];
  for (let at = 0; at < length; at++) shifted[landing + at] = words[start + at];
}

/** Finds the fewest edits from an output to a reference, where moving a block of words is one edit (Snover et al. 2006). */
export class ShiftSearch {
  /** After a search: the shifts made, in order, and the alignment that is left, as `EditDistance.trace` gives it. */
  shifts: Shift[] = [];
  partners: Int32Array = new Int32Array(256);

  private readonly table = new EditDistance();
  private reference = new PositionMasks();
  private length = 0;
  private words: Int32Array = new Int32Array(256);
  /** A copy of `words` in which shifts are tried. */
  private trial: Int32Array = new Int32Array(256);
  private isMatched: Int32Array = new Int32Array(256);
  private candidates = 0;
  private distance = 0;
  private readonly best = { gain: 0, start: 0, length: 0, target: 0, landing: 0 };

  edits(output: Int32Array, reference: PositionMasks): number {
    const { length } = output;
    this.reference = reference;
    this.length = length;
    this.words = atLeast(this.words, length);
    this.trial = atLeast(this.trial, length);
    this.isMatched = atLeast(this.isMatched, length);
    this.partners = atLeast(this.partners, reference.tokens.length);
    this.words.set(output);
    this.trial.set(output);
    this.shifts = [];
    this.candidates = 0;
    this.table.start(reference, length, BEAM);

    for (let unchanged = 0; ;) {
      this.distance = this.table.keep(this.words, unchanged);
      this.align();
      this.findBestShift();
      if (this.best.gain <= 0 || this.candidates >= MOST_CANDIDATES) return this.shifts.length + this.distance;
      const { start, length: moved, landing } = this.best;
      applyShift(this.trial, this.words, start, moved, landing);
      unchanged = Math.min(start, landing);
      for (let at = unchanged; at < length; at++) this.trial[at] = this.words[at];
      this.shifts.push({ start, length: moved, landing });
    }
  }

  private align(): void {
    const { words, partners, isMatched } = this;
    const { tokens } = this.reference;
    this.table.trace(words, partners);
    for (let at = 0; at < this.length; at++) isMatched[at] = 0;
    for (let at = 0; at < tokens.length; at++) if (this.isFound(at)) isMatched[partners[at]] = 1;
  }

  /** Whether a reference word is aligned with the same word of the output. */
  private isFound(position: number): boolean {
    const partner = this.partners[position];
    return partner >= 0 && this.words[partner] === this.reference.tokens[position];
  }

  /** The output position just after whatever is aligned with a reference word. */
  private after(position: number): number {
    if (position < 0) return 0;
    const partner = this.partners[position];
    return partner >= 0 ? partner + 1 : ~partner;
  }

  /** Tries each block that the reference has nearby, if it is not all matched both where it is and where it would go. */
  private findBestShift(): void {
    const { words, isMatched, reference } = this;
    const { tokens } = reference;
    this.best.gain = 0;
    for (let start = 0; start < this.length; start++) {
      const farthest = start + FARTHEST_SHIFT;
      let twin = reference.find(words[start], Math.max(0, start - FARTHEST_SHIFT), farthest);
      for (; twin >= 0; twin = reference.find(words[start], twin + 1, farthest)) {
        const aligned = this.after(twin) - 1;
        // A block that reaches the word aligned with its twin would move within itself.
        const longest = Math.min(
          LONGEST_SHIFT,
          (aligned >= start ? aligned : this.length) - start,
          tokens.length - twin,
        );
        let isWrongHere = false;
        let isWrongThere = false;
        for (let last = 0; last < longest && words[start + last] === tokens[twin + last]; last++) {
          isWrongHere ||= isMatched[start + last] === 0;
          isWrongThere ||= !this.isFound(twin + last);
          if (isWrongHere && isWrongThere) this.tryTargets(start, last + 1, twin);
          if (this.candidates >= MOST_CANDIDATES) return;
        }
      }
    }
  }

  private tryTargets(start: number, length: number, twin: number): void {
    const { words, trial, best } = this;
    for (let position = twin - 1, previous = -1; position < twin + length; position++) {
      const target = this.after(position);
      if (target === previous) continue;
      previous = target;
      this.candidates++;

      const landing = target > start + length ? target - length : Math.min(target, this.length - length);
      const from = Math.min(start, landing);
      const to = Math.max(start, landing) + length;
      applyShift(words, trial, start, length, landing);
      const gain = this.distance - this.table.measure(trial, from);
      for (let at = from; at < to; at++) trial[at] = words[at];

      // tercom's order of preference: the greatest gain, the longest block, the earliest start, the earliest target.
      if ((gain - best.gain || length - best.length || best.start - start || best.target - target) <= 0) continue;
      best.gain = gain;
      best.start = start;
      best.length = length;
      best.target = target;
      best.landing = landing;
    }
  }
}
