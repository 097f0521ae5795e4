// Tags a sentence twice from left to right. The second pass sees the first one's tags on both sides of a word.
import type { Random } from '../../statistics/random';
import { Classifier } from '../learning/classifier';
import type { ClassifierWeights } from '../learning/weight-table';
import { Features } from '../learning/features';
import { trainPerceptron, type Example } from '../learning/perceptron';
import { SETTLED, UNKNOWN, type Lexeme } from './lexicon';

/** A sentence on its way through the analyser. */
export interface Tagged {
  lexemes: Lexeme[];
  tags: number[];
  /** The next best tag where the tagger was unsure, and otherwise the tag itself. */
  alternatives: number[];
}

const OUTSIDE: Lexeme = {
  folded: '',
  word: 1,
  stem: 1,
  shape: 1,
  prefixes: [1, 1, 1, 1, 1],
  suffixes: [1, 1, 1, 1, 1],
  lastPart: 0,
  commonestTag: UNKNOWN - 1,
  secondTag: UNKNOWN - 1,
  tagSet: 1,
  casedTagSet: 1,
  familiarity: 0,
  partsOfSpeech: 0,
  meaning: 0,
};

export function lexemeAt(lexemes: Lexeme[], position: number): Lexeme {
  return position >= 0 && position < lexemes.length ? lexemes[position] : OUTSIDE;
}

export function tagAt(tags: number[], position: number): number {
  return position >= 0 && position < tags.length ? tags[position] : OUTSIDE.commonestTag;
}

const features = new Features();

function describe(lexemes: Lexeme[], leftTags: number[], rightTags: number[], position: number): Features {
  const own = lexemes[position];
  const before = lexemeAt(lexemes, position - 1);
  const after = lexemeAt(lexemes, position + 1);
  const twoBefore = lexemeAt(lexemes, position - 2);
  const twoAfter = lexemeAt(lexemes, position + 2);
  const tagBefore = tagAt(leftTags, position - 1);
  const tagTwoBefore = tagAt(leftTags, position - 2);
  const tagAfter = tagAt(rightTags, position + 1);
  const tagTwoAfter = tagAt(rightTags, position + 2);
  features.clear();
  features.add(own.word);
  features.add(own.tagSet);
  features.add(own.commonestTag, own.familiarity);
  features.add(own.commonestTag, own.secondTag);
  features.add(own.casedTagSet, own.shape);
  features.add(own.shape, position === 0 ? 1 : 0, Math.min(own.familiarity, 1));
  features.add(own.partsOfSpeech, own.shape);
  features.add(own.partsOfSpeech, own.commonestTag);
  features.add(own.meaning, own.shape);
  features.add(own.lastPart);
  features.add(own.stem);
  features.add(own.tagSet, after.partsOfSpeech, after.shape);
  features.add(own.tagSet, before.meaning, tagBefore);
  features.add(own.tagSet, after.meaning, tagAfter);
  for (let length = 1; length < 4; length++) features.add(own.prefixes[length]);
  for (let length = 0; length < 5; length++) features.add(own.suffixes[length]);
  features.add(before.shape, own.shape, after.shape);
  features.add(before.word);
  features.add(after.word);
  features.add(twoBefore.word);
  features.add(twoAfter.word);
  features.add(before.suffixes[1], own.suffixes[1]);
  features.add(after.suffixes[1], own.suffixes[1]);
  features.add(before.word, own.word);
  features.add(own.word, after.word);
  features.add(before.word, own.tagSet);
  features.add(own.tagSet, after.word);
  features.add(after.tagSet);
  features.add(tagBefore);
  features.add(tagAfter);
  features.add(tagTwoBefore, tagBefore);
  features.add(tagBefore, tagAfter);
  features.add(tagAfter, tagTwoAfter);
  features.add(own.word, tagBefore);
  features.add(own.word, tagAfter);
  features.add(own.word, tagAfter, tagTwoAfter);
  features.add(own.tagSet, tagBefore);
  features.add(own.tagSet, tagAfter);
  features.add(own.tagSet, tagTwoBefore, tagBefore);
  features.add(own.partsOfSpeech, tagBefore);
  features.add(own.tagSet, twoBefore.word);
  features.add(own.tagSet, lexemeAt(lexemes, position - 3).word);
  features.add(own.word, tagAt(rightTags, position + 3));
  return features;
}

/** Margins, in the units of stored weights, above which a tag is not looked at again, or has no alternative. */
const CERTAIN = 200;
const CONFIDENT = 50;

export class Tagger {
  private readonly passes: Classifier[];

  constructor(passes: ClassifierWeights[]) {
    this.passes = passes.map((weights) => new Classifier(weights));
  }

  tag(lexemes: Lexeme[]): Tagged {
    const tagged: Tagged = { lexemes, tags: [], alternatives: [] };
    for (const { commonestTag } of lexemes) {
      tagged.tags.push(commonestTag);
      tagged.alternatives.push(commonestTag);
    }
    let doubtful = unsettled(lexemes);
    for (const pass of this.passes) doubtful = revise(pass, tagged, doubtful);
    return tagged;
  }
}

function unsettled(lexemes: Lexeme[]): number[] {
  const positions: number[] = [];
  for (let position = 0; position < lexemes.length; position++) {
    if (lexemes[position].familiarity !== SETTLED) positions.push(position);
  }
  return positions;
}

/** Retags the given words, and returns those still in doubt. */
function revise(classifier: Classifier, { lexemes, tags, alternatives }: Tagged, positions: number[]): number[] {
  return positions.filter((position) => {
    tags[position] = classifier.choose(describe(lexemes, tags, tags, position));
    alternatives[position] = classifier.margin < CONFIDENT ? classifier.runnerUp : tags[position];
    return classifier.margin < CERTAIN;
  });
}

const SETTINGS = { passes: 8, margin: 30, dropout: 0.25, smallest: 1.3 };
const FOLDS = 4;
export const TAGGER_STEPS = 2 * FOLDS;

/**
 * Also returns the training sentences as tagged by models that had not seen them, so that later stages learn from tags
 * with as many mistakes as they will meet in use.
 */
export function trainTagger(
  sentences: { lexemes: Lexeme[]; tags: number[] }[],
  tagCount: number,
  random: Random,
  onStep: () => void,
): { weights: ClassifierWeights[]; tagged: Tagged[] } {
  const tagged = sentences.map(({ lexemes }) => new Tagger([]).tag(lexemes));
  const foldOf = (sentence: number): number => Math.floor((sentence * FOLDS) / sentences.length);
  const weights = ['first', 'second'].map((pass) => {
    const examples = sentences.map(({ lexemes, tags }, sentence): Example[] => {
      const guessed = tagged[sentence].tags;
      return unsettled(lexemes).map((position) => ({
        features: describe(lexemes, pass === 'first' ? tags : guessed, guessed, position).copy(),
        answer: tags[position],
      }));
    });
    for (let fold = 0; fold < FOLDS; fold++) {
      const others = examples.filter((_, sentence) => foldOf(sentence) !== fold).flat();
      const classifier = new Classifier(trainPerceptron(others, tagCount, { ...SETTINGS, passes: 4 }, random));
      tagged.forEach(
        (each, sentence) => foldOf(sentence) === fold && revise(classifier, each, unsettled(each.lexemes)),
      );
      onStep();
    }
    return trainPerceptron(examples.flat(), tagCount, SETTINGS, random);
  });
  return { weights, tagged };
}
