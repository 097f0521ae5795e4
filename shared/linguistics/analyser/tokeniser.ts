// Text to sentences of words. Where tokens and sentences end, and which tokens hold several words, is learnt from the treebank.
import type { Random } from '../../statistics/random';
import { Classifier } from '../learning/classifier';
import type { ClassifierWeights } from '../learning/weight-table';
import { Features, hashText } from '../learning/features';
import { trainPerceptron, type Example } from '../learning/perceptron';
import { newWord, tokensOf, type Sentence } from '../sentence';
import { applyEdit, fold, isPennBracket } from './edits';
import { shapeOf, type Dictionary } from './lexicon';
import { Rewriter, trainRewriter, type RewriterData } from './rewriter';

export interface TokeniserData {
  tokenEnds: ClassifierWeights;
  sentenceEnds: ClassifierWeights;
  contractions: RewriterData;
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;

/** A token can end only between two pieces: addresses, runs of letters or of digits, and single other characters. */
const PIECE = new RegExp(
  [
    String.raw`(?:https?://|www\.)\S*[\w/]`,
    String.raw`\w[\w.+-]{0,63}@\w[\w.-]*\w`,
    String.raw`(?:(?![${UNSPACED}])[\p{L}\p{M}\u200c\u200d])+`,
    String.raw`\p{N}+`,
    String.raw`\S\p{M}*`,
  ].join('|'),
  'gu',
);

const FINAL_MARK = /[.!?…。！？؟।]$/;
const CLOSING_MARK = /^["'”’»)\]」』）]+$/;

/** In words. A system caught in a loop may never end its sentence, and deep trees are slow to compare. */
const LONGEST_SENTENCE = 250;

const GOES_ON = 0;
const ENDS = 1;
const features = new Features();

interface Part {
  hash: number;
  shape: number;
  length: number;
}

function partAt(parts: string[], position: number): Part {
  const part = position >= 0 && position < parts.length ? parts[position] : '';
  const folded = fold(part);
  const shape = shapeOf(folded === part || /[\p{L}\p{N}]/u.test(part) ? part : folded);
  return { hash: hashText(folded), shape, length: Math.min(folded.length, 5) };
}

/** The gap before `parts[next]`, described by two parts on each side. */
function describeGap(parts: string[], next: number): Features {
  const { hash: farLeft, shape: farLeftShape } = partAt(parts, next - 2);
  const { hash: left, shape: leftShape, length: leftLength } = partAt(parts, next - 1);
  const { hash: right, shape: rightShape, length: rightLength } = partAt(parts, next);
  const { hash: farRight, shape: farRightShape } = partAt(parts, next + 1);
  features.clear();
  features.add(left);
  features.add(right);
  features.add(left, right);
  features.add(farLeft, left);
  features.add(right, farRight);
  features.add(leftShape, rightShape);
  features.add(left, rightShape, farRightShape);
  features.add(farLeftShape, leftShape, right);
  features.add(farLeft, left, right);
  features.add(left, right, farRight);
  features.add(farLeftShape, leftShape, rightShape);
  features.add(leftShape, rightShape, farRightShape);
  features.add(farLeftShape, leftShape, rightShape, farRightShape);
  features.add(leftLength, leftShape, rightShape, farLeftShape);
  features.add(rightLength, leftShape, rightShape, farRightShape);
  return features;
}

interface Token {
  form: string;
  words: string[];
  /** Whether it is a final mark, or a quote or bracket that may follow one. */
  isMark: boolean;
}

/** After a final mark, or after the quotes and brackets that follow one. */
function mayEndSentence(forms: string[], last: number, spaceAfter: boolean): boolean {
  let mark = last;
  while (mark > 0 && last - mark < 3 && CLOSING_MARK.test(forms[mark])) mark--;
  return FINAL_MARK.test(forms[mark]) && (spaceAfter || /[。！？]/.test(forms[mark]));
}

export class Tokeniser {
  private readonly tokenEnds: Classifier;
  private readonly sentenceEnds: Classifier;
  private readonly contractions: Rewriter;
  private readonly chunks = new Map<string, Token[]>();

  constructor(data: TokeniserData, dictionary: Dictionary) {
    this.tokenEnds = new Classifier(data.tokenEnds);
    this.sentenceEnds = new Classifier(data.sentenceEnds);
    this.contractions = new Rewriter(data.contractions, dictionary);
  }

  tokenise(text: string): Sentence[] {
    const tokens: Token[] = [];
    const forms: string[] = [];
    const spaces: boolean[] = [];
    for (const chunk of text.match(/\S+/g) ?? []) {
      for (const token of this.tokensOfChunk(chunk)) {
        tokens.push(token);
        forms.push(token.form);
        spaces.push(false);
      }
      spaces[spaces.length - 1] = true;
    }
    const sentences: Sentence[] = [];
    let sentence: Sentence = { words: [], multiwords: [] };
    for (let position = 0; position < tokens.length; position++) {
      const { form, words, isMark } = tokens[position];
      const first = sentence.words.length;
      if (words.length > 1) sentence.multiwords.push({ form, first, last: first + words.length - 1 });
      for (const word of words) sentence.words.push(newWord(word, spaces[position]));
      const mustEnd = position === tokens.length - 1 || sentence.words.length >= LONGEST_SENTENCE;
      if (mustEnd || (isMark && this.endsSentence(forms, position, spaces[position]))) {
        sentences.push(sentence);
        sentence = { words: [], multiwords: [] };
      }
    }
    return sentences;
  }

  private endsSentence(forms: string[], last: number, spaceAfter: boolean): boolean {
    return mayEndSentence(forms, last, spaceAfter) && this.sentenceEnds.choose(describeGap(forms, last + 1)) === ENDS;
  }

  /** A chunk is the text between two spaces. */
  private tokensOfChunk(chunk: string): Token[] {
    let tokens = this.chunks.get(chunk);
    if (tokens) return tokens;
    const pieces = /^[a-zA-Zà-öø-ÿ]+$/.test(chunk) || isPennBracket(chunk) ? [chunk] : (chunk.match(PIECE) ?? []);
    const forms: string[] = [];
    pieces.forEach((piece, next) => {
      if (next === 0 || this.tokenEnds.choose(describeGap(pieces, next)) === ENDS) forms.push(piece);
      else forms[forms.length - 1] += piece;
    });
    tokens = [];
    for (const form of forms)
      tokens.push({ form, words: this.wordsOf(form), isMark: FINAL_MARK.test(form) || CLOSING_MARK.test(form) });
    this.chunks.set(chunk, tokens);
    return tokens;
  }

  private wordsOf(form: string): string[] {
    const edit = this.contractions.editFor(fold(form), 0);
    const ending = form.slice(form.length - edit[0].length);
    if (!edit[1].includes(' ') || fold(ending) !== edit[0]) return [form];
    // Where the token is only cut, its words keep their own capitals and apostrophes.
    let letter = 0;
    const isCut = edit[1].replaceAll(' ', '') === edit[0];
    const appended = isCut ? edit[1].replace(/[^ ]/g, () => ending[letter++]) : edit[1];
    return applyEdit(form, [ending, appended]).split(' ').filter(Boolean);
  }
}

const SETTINGS = { passes: 8, margin: 12, dropout: 0.15, smallest: 0.9 };

export function trainTokeniser(sentences: Sentence[], dictionary: Dictionary, random: Random): TokeniserData {
  const tokens = sentences.flatMap((sentence) =>
    tokensOf(sentence).map(({ form, first, last, spaceAfter }) => ({
      form,
      words: sentence.words.slice(first, last + 1).map((word) => word.form),
      isLast: last === sentence.words.length - 1,
      spaceAfter,
    })),
  );
  const chunks: string[][] = [[]];
  for (const { form, words, isLast, spaceAfter } of tokens) {
    // Text that is tokenised already has words such as "n't" standing alone.
    if (words.length > 1) chunks.splice(-1, 0, ...words.map((word) => [word]));
    chunks[chunks.length - 1].push(form);
    if (spaceAfter || isLast) chunks.push([]);
  }
  const forms = tokens.map((token) => token.form);
  const sentenceEnds = tokens.flatMap(({ isLast, spaceAfter }, last): Example[] =>
    mayEndSentence(forms, last, spaceAfter)
      ? [{ features: describeGap(forms, last + 1).copy(), answer: isLast ? ENDS : GOES_ON }]
      : [],
  );
  const contractions = tokens.map(({ form, words }) => ({ from: fold(form), context: 0, to: fold(words.join(' ')) }));
  return {
    tokenEnds: trainPerceptron(chunks.flatMap(gapsOfChunk), 2, SETTINGS, random),
    sentenceEnds: trainPerceptron(sentenceEnds, 2, SETTINGS, random),
    contractions: trainRewriter(contractions, dictionary, random),
  };
}

function gapsOfChunk(tokens: string[]): Example[] {
  let length = 0;
  const ends = new Set(tokens.map((token) => (length += token.replace(/\s/g, '').length)));
  const pieces: string[] = tokens.join('').match(PIECE) ?? [];
  let offset = 0;
  return pieces.slice(0, -1).map((piece, position) => ({
    features: describeGap(pieces, position + 1).copy(),
    answer: ends.has((offset += piece.length)) ? ENDS : GOES_ON,
  }));
}
