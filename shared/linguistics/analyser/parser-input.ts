import { mix } from '../learning/features';
import type { TagSet } from './tag-set';
import type { Tagged } from './tagger';

const BEFORE_SENTENCE = -1;
const AFTER_SENTENCE = -2;
/** The features look this far past the root, which stands after the last word. */
const LOOK_AHEAD = 2;
const QUOTES_AND_BRACKETS = new Set('"()[]');

/** A tagged word as the parser sees it: all hashes and small numbers. Outside the sentence, each is a marker of the side. */
export class ParserWord {
  readonly position: number;
  stem: number;
  tag: number;
  alternative: number;
  kind: number;
  meaning: number;
  ending: number;
  shape: number;
  sign: number;
  /** The first verb or punctuation mark after the word, by its sign. */
  ahead = AFTER_SENTENCE;
  isMarker = false;
  /** How many verbs, punctuation marks, and quotation marks or brackets come before. */
  verbs = 0;
  marks = 0;
  quotes = 0;
  /** Hashes of all that features see of the word: alone, with its two neighbours, and with what follows it. */
  alone = 0;
  around = 0;
  onward = 0;
  before: ParserWord = this;
  after: ParserWord = this;

  constructor(position: number) {
    const side = position < 0 ? BEFORE_SENTENCE : AFTER_SENTENCE;
    this.position = position;
    this.stem = this.tag = this.alternative = this.kind = this.meaning = this.ending = this.shape = this.sign = side;
  }
}

/** A sentence as a chain of words. */
export interface ParserInput {
  length: number;
  /** Stands before the first word, and in for any word that a state lacks. */
  nothing: ParserWord;
}

export function parserInput(tagged: Tagged, tagSet: TagSet): ParserInput {
  const { length } = tagged.tags;
  const nothing = new ParserWord(-1);
  let last = nothing;
  for (let position = 0; position <= length + LOOK_AHEAD; position++) last = wordAfter(last, tagged, tagSet);
  for (let word = last; word !== nothing; word = word.before) lookAround(word.before);
  return { length, nothing };
}

function wordAfter(before: ParserWord, { lexemes, tags, alternatives }: Tagged, tagSet: TagSet): ParserWord {
  const word = new ParserWord(before.position + 1);
  word.before = before;
  before.after = word;
  word.verbs = before.verbs;
  word.marks = before.marks;
  word.quotes = before.quotes;
  if (before.tag >= 0) {
    if (tagSet.isVerbal[before.tag]) word.verbs++;
    if (tagSet.universal[before.tag] === 'PUNCT') word.marks++;
    if (QUOTES_AND_BRACKETS.has(lexemes[before.position].folded)) word.quotes++;
  }
  if (word.position >= tags.length) return word;
  const lexeme = lexemes[word.position];
  const tag = tags[word.position];
  word.stem = lexeme.stem;
  word.tag = tag;
  word.alternative = alternatives[word.position];
  word.kind = tagSet.kinds[tag];
  word.meaning = lexeme.meaning;
  word.ending = lexeme.suffixes[1];
  word.shape = lexeme.shape;
  word.sign = tagSet.signOf(tag, lexeme);
  word.isMarker = tagSet.isMarker[tag];
  return word;
}

/** Fills in what depends on the neighbours. The words that follow must have had their turn. */
function lookAround(word: ParserWord): void {
  const { before, after } = word;
  const isLandmark = after.after.verbs > after.verbs || after.after.marks > after.marks;
  word.ahead = isLandmark ? after.sign : after.ahead;
  const tags = mix(mix(mix(mix(1, word.tag), word.alternative), word.sign), word.meaning);
  const alone = mix(mix(mix(tags, word.stem), word.ending), word.shape);
  word.alone = alone >> 1;
  word.around = mix(mix(mix(mix(alone, before.sign), before.kind), after.sign), after.kind) >> 1;
  word.onward = mix(mix(mix(mix(alone, before.kind), after.alone), after.after.tag), word.ahead) >> 1;
}
