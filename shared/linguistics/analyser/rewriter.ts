// Rewrites word endings: a form to its lemma, or a contraction to its words. Training words are looked up, others guessed.
import type { Random } from '../../statistics/random';
import { Classifier } from '../learning/classifier';
import type { ClassifierWeights } from '../learning/weight-table';
import { Features, hashText, mix } from '../learning/features';
import { HashIndex } from '../learning/hash-index';
import { byFrequency, numbering, trainPerceptron, type Example } from '../learning/perceptron';
import { applyEdit, editBetween, type Edit } from './edits';
import type { Dictionary } from './lexicon';

export interface RewriterData {
  /** The first changes nothing. */
  edits: Edit[];
  /** The edits before this one were seen on several words, and may be tried on new ones. */
  productive: number;
  knownWords: Int32Array;
  knownEdits: Uint16Array;
  /** Tells a right edit from a wrong one. */
  weights: ClassifierWeights;
}

/** The context is a number that the rewrite may depend on, such as a tag. */
export interface Rewrite {
  from: string;
  context: number;
  to: string;
}

const WRONG = 0;
const RIGHT = 1;
const features = new Features();

function describe(word: string, context: number, edit: Edit, number: number, dictionary: Dictionary): Features {
  const edited = applyEdit(word, edit);
  const result = edited.includes(' ') ? edited.slice(0, edited.indexOf(' ')) : edited;
  const entry = dictionary.entry(result) & 15;
  const changes = Math.sign(number);
  features.clear();
  features.add(number, context);
  features.add(entry, context, changes);
  features.add(entry, number);
  features.add(Math.min(result.length, 5), changes);
  for (let length = 1; length <= 5; length++) {
    features.add(hashText(word, word.length - edit[0].length - length), number);
    features.add(hashText(result, result.length - length), context, changes);
  }
  return features;
}

/** Finds the edits that fit a word's ending. */
class Endings {
  private readonly edits: Edit[];
  private readonly byLastLetter = new Map<string, number[]>();

  constructor(edits: Edit[]) {
    this.edits = edits;
  }

  applicableTo(word: string): number[] {
    const { edits } = this;
    const last = word.slice(-1);
    let numbers = this.byLastLetter.get(last);
    if (!numbers) {
      numbers = [...edits.keys()].filter((number) => last.endsWith(edits[number][0].slice(-1)));
      this.byLastLetter.set(last, numbers);
    }
    return numbers.filter((number) => word.length > edits[number][0].length && word.endsWith(edits[number][0]));
  }
}

export class Rewriter {
  private readonly data: RewriterData;
  private readonly dictionary: Dictionary;
  private readonly known: HashIndex;
  private readonly classifier: Classifier;
  private readonly endings: Endings;

  constructor(data: RewriterData, dictionary: Dictionary) {
    this.data = data;
    this.dictionary = dictionary;
    this.known = new HashIndex(data.knownWords);
    this.classifier = new Classifier(data.weights);
    this.endings = new Endings(data.edits.slice(0, data.productive));
  }

  editFor(word: string, context: number): Edit {
    const { edits, knownEdits } = this.data;
    const known = this.known.find(mix(hashText(word), context));
    if (known >= 0 && word.endsWith(edits[knownEdits[known]][0])) return edits[knownEdits[known]];
    const applicable = this.endings.applicableTo(word);
    if (applicable.length === 1) return edits[applicable[0]];
    let best = 0;
    let bestScore = -(2 ** 29);
    for (const number of applicable) {
      const score = this.classifier.score(describe(word, context, edits[number], number, this.dictionary))[RIGHT];
      if (score <= bestScore) continue;
      best = number;
      bestScore = score;
    }
    return edits[best];
  }
}

const UNCHANGED = '\t';
const MAX_EDITS = 2 ** 16;

export function trainRewriter(rewrites: Rewrite[], dictionary: Dictionary, random: Random): RewriterData {
  const seen = new Map<number, { from: string; context: number; edits: string[] }>();
  // Edits are the only text in a model, so those that could hold an address or a number are left out.
  for (const { from, context, to } of rewrites.filter((rewrite) => !/[@\d/]/.test(rewrite.from + rewrite.to))) {
    const key = mix(hashText(from), context);
    const word = seen.get(key) ?? { from, context, edits: [] };
    word.edits.push(editBetween(from, to).join('\t'));
    seen.set(key, word);
  }
  const words = [...seen]
    .sort(([first], [second]) => first - second)
    .map(([key, word]) => ({ ...word, key, edit: byFrequency(word.edits)[0] }));
  const changes = words.map((word) => word.edit).filter((edit) => edit !== UNCHANGED);
  const names = [UNCHANGED, ...byFrequency(changes)].slice(0, MAX_EDITS);
  const numberOf = numbering(names);
  const uses = names.map(() => 0);
  for (const edit of changes) uses[Math.max(numberOf(edit), 0)]++;
  const productive = 1 + uses.slice(1).filter((count) => count > 1).length;
  const edits = names.map((name) => name.split('\t') as Edit);
  const endings = new Endings(edits.slice(0, productive));
  const examples = words.flatMap(({ from, context, edit }): Example[] =>
    numberOf(edit) >= productive
      ? []
      : endings.applicableTo(from).map((number) => ({
          features: describe(from, context, edits[number], number, dictionary).copy(),
          answer: number === numberOf(edit) ? RIGHT : WRONG,
        })),
  );
  const weights = trainPerceptron(examples, 2, { passes: 5, margin: 8, dropout: 0.1, smallest: 0.9 }, random);
  const guessing = { edits, productive, weights, knownWords: new Int32Array(), knownEdits: new Uint16Array() };
  const guesser = new Rewriter(guessing, dictionary);
  // Exceptions must be listed, and listing common words saves time.
  const listed = words.filter(
    (word) => word.edits.length > 2 || guesser.editFor(word.from, word.context) !== edits[numberOf(word.edit)],
  );
  return {
    ...guessing,
    knownWords: Int32Array.from(listed, (word) => word.key),
    knownEdits: Uint16Array.from(listed, (word) => Math.max(numberOf(word.edit), 0)),
  };
}
