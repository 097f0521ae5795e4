import type { Word } from '../sentence';
import type { Lexeme } from './lexicon';

const UNIVERSAL = 'NOUN PROPN VERB ADJ ADV NUM X SYM INTJ PRON DET AUX ADP SCONJ PART CCONJ PUNCT'.split(' ');
const FIRST_CLOSED = UNIVERSAL.indexOf('PRON');

/** The tagger's class for a word: both its tags, and where the treebank has only one, the features that syntax turns on. */
export function tagName({ upos, xpos, feats }: Word): string {
  const telling = xpos === '_' ? feats.split('|').filter((feature) => /^(VerbForm|PronType)=/.test(feature)) : [];
  return [upos, xpos, ...telling].join('\t');
}

/** Facts about each of the tagger's classes. */
export class TagSet {
  readonly universal: string[];
  readonly specific: string[];
  /** The universal tag as a number below 32. */
  readonly kinds: number[];
  readonly isMarker: boolean[];
  readonly isVerbal: boolean[];

  constructor(names: string[]) {
    this.universal = names.map((name) => name.split('\t')[0]);
    this.specific = names.map((name) => name.split('\t')[1]);
    this.kinds = this.universal.map((tag) => UNIVERSAL.indexOf(tag) + 1);
    this.isMarker = this.universal.map((tag) => tag === 'ADP' || tag === 'SCONJ' || tag === 'PART');
    this.isVerbal = this.universal.map((tag) => tag === 'VERB' || tag === 'AUX');
  }

  /** The tag, but for function words and punctuation the word itself. */
  signOf(tag: number, { word }: Lexeme): number {
    return this.kinds[tag] > FIRST_CLOSED ? word ^ tag : tag;
  }
}
