// Chooses each word's features, such as gender and tense, among the sets seen with its tag.
import type { Random } from '../../statistics/random';
import { Classifier } from '../learning/classifier';
import type { ClassifierWeights } from '../learning/weight-table';
import { Features, hashText } from '../learning/features';
import { byFrequency, numbering, trainPerceptron, type Example } from '../learning/perceptron';
import type { Word } from '../sentence';
import { lexemeAt, tagAt, type Tagged } from './tagger';

export interface MorphologyData {
  featureSets: string[];
  /** For each tag, the sets that go with it. */
  candidates: number[][];
  weights: ClassifierWeights;
}

const features = new Features();

function subjectsOf(words: Word[]): number[] {
  const subjects = Array<number>(words.length).fill(-1);
  words.forEach(({ head, relation }, position) => {
    if (head >= 0 && relation.startsWith('nsubj')) subjects[head] = position;
  });
  return subjects;
}

function describe({ lexemes, tags }: Tagged, words: Word[], subjects: number[], position: number): Features {
  const { head, relation } = words[position];
  const own = lexemes[position];
  const tag = tags[position];
  const relationHash = hashText(relation);
  const subject = subjects[position] >= 0 || head < 0 ? subjects[position] : subjects[head];
  features.clear();
  features.add(tag);
  features.add(tag, own.word);
  for (let length = 0; length < 5; length++) features.add(tag, own.suffixes[length]);
  features.add(tag, relationHash, own.word);
  features.add(tag, relationHash);
  features.add(tag, lexemeAt(lexemes, position - 1).word);
  features.add(tag, lexemeAt(lexemes, position - 2).word);
  features.add(tag, lexemeAt(lexemes, head).suffixes[1], own.suffixes[0]);
  features.add(tag, lexemeAt(lexemes, subject).word);
  features.add(tag, tagAt(tags, subject));
  return features;
}

export class Morphology {
  private readonly data: MorphologyData;
  private readonly classifier: Classifier;

  constructor(data: MorphologyData) {
    this.data = data;
    this.classifier = new Classifier(data.weights);
  }

  /** Fills in `feats` of words that have their heads and relations. */
  inflect(tagged: Tagged, words: Word[]): void {
    const subjects = subjectsOf(words);
    words.forEach((word, position) => {
      const candidates = this.data.candidates[tagged.tags[position]];
      const chosen =
        candidates.length > 1
          ? this.classifier.choose(describe(tagged, words, subjects, position), candidates)
          : candidates[0];
      word.feats = this.data.featureSets[chosen];
    });
  }
}

/** A typing mistake is a fact about the treebank's text, not about the language. */
function featuresOf(word: Word): string {
  return word.feats.replace(/\|Typo=Yes|Typo=Yes\|?/, '') || '_';
}

export function trainMorphology(
  sentences: { tagged: Tagged; words: Word[] }[],
  tagCount: number,
  random: Random,
): MorphologyData {
  const featureSets = byFrequency(sentences.flatMap(({ words }) => words.map(featuresOf)));
  const numberOf = numbering(featureSets);
  const seen = Array.from({ length: tagCount }, () => new Set<number>());
  for (const { tagged, words } of sentences)
    words.forEach((word, position) => seen[tagged.tags[position]].add(numberOf(featuresOf(word))));
  const candidates = seen.map((sets) => [...sets].sort((first, second) => first - second));
  const examples = sentences.flatMap(({ tagged, words }) => {
    const subjects = subjectsOf(words);
    return words.map((word, position): Example => ({
      features: describe(tagged, words, subjects, position).copy(),
      answer: numberOf(featuresOf(word)),
      candidates: candidates[tagged.tags[position]],
    }));
  });
  const settings = { passes: 6, margin: 8, dropout: 0.1, smallest: 0.7 };
  return { featureSets, candidates, weights: trainPerceptron(examples, featureSets.length, settings, random) };
}
