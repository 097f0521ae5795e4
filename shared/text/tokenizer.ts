import { atLeast, integerPool } from './integer-pool';
import { Vocabulary } from './vocabulary';

/** How a character behaves. The reference tools' chains of regular expressions all come down to these. */
export type CharacterKind = 1 | 2 | 3 | 4 | 5 | 6;
export const LETTER = 1;
export const DIGIT = 2;
export const SPACE = 3;
/** Always a token by itself. */
export const SYMBOL = 4;
/** A token by itself, except inside a number. */
export const POINT = 5;
/** A token by itself after a digit, and otherwise a letter. */
export const DASH = 6;

export interface TokenRules {
  kindOf(code: number): CharacterKind;
  /** Rewrites the text before it is split. */
  clean?(text: string): string;
  /** Tools that put no spaces around a line treat its ends as digits, so that a final "2020." is one token. */
  endsAreDigits?: boolean;
}

/** Splits texts into tokens and numbers them, in one pass that makes no strings. */
export class Tokenizer {
  private readonly rules: TokenRules;
  /** Each character's kind, or 0 until it is first met. */
  private readonly kinds = new Uint8Array(0x110000);
  private codes: Int32Array = new Int32Array(1024);
  private ownVocabulary: Vocabulary | undefined;

  constructor(rules: TokenRules) {
    this.rules = rules;
  }

  words(text: string): string[] {
    const vocabulary = (this.ownVocabulary ??= new Vocabulary());
    vocabulary.forgetIfLarge();
    return Array.from(this.encode(text, vocabulary), (id) => vocabulary.word(id));
  }

  /** The ids of a text's tokens. */
  encode(given: string, vocabulary: Vocabulary): Int32Array {
    const text = this.rules.clean ? this.rules.clean(given) : given;
    const { length } = text;
    const { kinds } = this;
    const codes = (this.codes = atLeast(this.codes, length + 1));
    let written = integerPool.reserve(length);
    const ids = integerPool.slab;
    // The token so far: its size in `codes`, and what `Vocabulary.find` needs to know of them.
    let size = 0;
    let low = 0;
    let high = 0;
    let allBits = 0;

    for (let at = 0; at <= length; at++) {
      let code = at < length ? text.charCodeAt(at) : 0x20;
      let kind = kinds[code];
      if (kind === 0 || kind > SYMBOL) {
        code = at < length ? text.codePointAt(at)! : 0x20;
        kind = this.kindInContext(code, text, at);
        at += Number(code > 0xffff);
      }
      if (kind <= DIGIT) {
        codes[size++] = code;
        const before = low;
        low = ((low << 8) | (high >>> 24)) ^ code;
        high = (high << 8) | (before >>> 24);
        allBits |= code;
        continue;
      }
      if (size > 0) ids[written++] = vocabulary.find(codes, size, low, high, allBits);
      if (kind === SYMBOL) {
        codes[0] = code;
        ids[written++] = vocabulary.find(codes, 1, code, 0, code);
      }
      size = low = high = allBits = 0;
    }
    return integerPool.take(written);
  }

  private kindOf(code: number): number {
    // Half of a surrogate pair stays unknown, so that the whole character is looked up each time.
    if (code >= 0xd800 && code < 0xdc00) return this.rules.kindOf(code);
    return (this.kinds[code] ||= this.rules.kindOf(code));
  }

  /** The kind of the character that has the code unit at `at`, or of the line's end. */
  private kindAt(text: string, at: number): number {
    if (at < 0 || at >= text.length) return this.rules.endsAreDigits ? DIGIT : SPACE;
    const pair = at > 0 ? text.codePointAt(at - 1)! : 0;
    return this.kindOf(pair > 0xffff ? pair : text.codePointAt(at)!);
  }

  /** Settles whether a point or a dash is a symbol or part of a word. */
  private kindInContext(code: number, text: string, at: number): number {
    const kind = this.kindOf(code);
    if (kind === DASH) return at > 0 && this.kindAt(text, at - 1) === DIGIT ? SYMBOL : LETTER;
    if (kind !== POINT) return kind;
    if (this.kindAt(text, at + (code > 0xffff ? 2 : 1)) !== DIGIT) return SYMBOL;
    // The tools split off each point that follows a non-digit, but their matches cannot overlap, so in a run of
    // points every second one escapes, and the last may stay with its digit: "a..5" gives "a", ".", ".5".
    let before = at - 1;
    let isOdd = true;
    for (; this.kindAt(text, before) === POINT; isOdd = !isOdd)
      before -= before > 0 && text.codePointAt(before - 1)! > 0xffff ? 2 : 1;
    return (this.kindAt(text, before) === DIGIT) === isOdd ? LETTER : SYMBOL;
  }
}
