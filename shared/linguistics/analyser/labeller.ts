// Names each word's relation to its head, once the whole tree is known.
import type { Random } from '../../statistics/random';
import { Classifier } from '../learning/classifier';
import type { ClassifierWeights } from '../learning/weight-table';
import { Features } from '../learning/features';
import { byFrequency, numbering, trainPerceptron, type Example } from '../learning/perceptron';
import { ROOT } from '../sentence';
import type { TagSet } from './tag-set';
import { lexemeAt, tagAt, type Tagged } from './tagger';

export interface LabellerData {
  relations: string[];
  weights: ClassifierWeights;
}

const features = new Features();

/** A tree with what each word's dependents say about it. */
class Tree {
  private readonly tagged: Tagged;
  private readonly heads: number[];
  private readonly kinds: number[];
  private readonly signs: number[];
  private readonly leftKinds: number[];
  private readonly rightKinds: number[];
  private readonly markers: number[];
  private readonly auxiliaries: number[];
  private readonly firstDependents: number[];
  private readonly previousSiblings: number[];
  private readonly nextSiblings: number[];

  constructor(tagged: Tagged, heads: number[], tagSet: TagSet) {
    const { tags, lexemes } = tagged;
    const filled = (value: number): number[] => Array<number>(tags.length).fill(value);
    this.tagged = tagged;
    this.heads = heads;
    this.kinds = filled(0);
    this.signs = filled(0);
    this.leftKinds = filled(0);
    this.rightKinds = filled(0);
    this.markers = filled(0);
    this.auxiliaries = filled(0);
    this.firstDependents = filled(-1);
    this.previousSiblings = filled(-1);
    this.nextSiblings = filled(-1);
    const lastDependents = filled(-1);
    for (let position = 0; position < heads.length; position++) {
      const head = heads[position];
      this.kinds[position] = tagSet.kinds[tags[position]];
      this.signs[position] = tagSet.signOf(tags[position], lexemes[position]);
      if (head === ROOT) continue;
      (position < head ? this.leftKinds : this.rightKinds)[head] |= 1 << this.kinds[position];
      if (tagSet.isMarker[tags[position]]) this.markers[head] ||= lexemes[position].word;
      if (tagSet.universal[tags[position]] === 'AUX') this.auxiliaries[head] = lexemes[position].word;
      const previous = lastDependents[head];
      if (previous < 0) this.firstDependents[head] = position;
      else this.nextSiblings[previous] = position;
      this.previousSiblings[position] = previous;
      lastDependents[head] = position;
    }
  }

  describe(position: number): Features {
    const { lexemes, tags, alternatives } = this.tagged;
    const { kinds, signs, leftKinds, rightKinds, markers } = this;
    const head = this.heads[position];
    const own = lexemes[position];
    const governor = lexemes[head];
    const side = position < head ? 1 : 2;
    const pair = (kinds[position] * 32 + kinds[head]) * 4 + side;
    const previous = tagAt(signs, this.previousSiblings[position]);
    const next = tagAt(signs, this.nextSiblings[position]);
    const first = tagAt(signs, this.firstDependents[position]);
    features.clear();
    features.add(tags[position], side);
    features.add(tags[position], tags[head], side);
    features.add(alternatives[position], alternatives[head], side);
    features.add(pair, Math.min(Math.abs(position - head), 5));
    features.add(own.word, side);
    features.add(own.word, tags[head], side);
    features.add(governor.stem, kinds[position], side);
    features.add(own.stem, governor.stem);
    features.add(pair, own.meaning);
    features.add(pair, governor.meaning);
    features.add(pair, own.suffixes[2]);
    features.add(pair, own.shape, governor.shape);
    features.add(pair, leftKinds[position]);
    features.add(pair, rightKinds[position]);
    features.add(pair, leftKinds[head]);
    features.add(pair, rightKinds[head]);
    features.add(pair, markers[position]);
    features.add(markers[position], tags[position], tags[head]);
    features.add(markers[position], governor.stem);
    features.add(kinds[position], side, tags[head], this.auxiliaries[head]);
    features.add(pair, this.auxiliaries[position] ? 1 : 0, this.auxiliaries[head] ? 1 : 0, markers[position] ? 1 : 0);
    features.add(pair, first);
    features.add(pair, previous);
    features.add(pair, next);
    features.add(pair, tagAt(signs, position - 1));
    features.add(pair, tagAt(signs, position + 1));
    features.add(own.word, lexemeAt(lexemes, position + 1).word);
    features.add(pair, tagAt(kinds, this.heads[head]), markers[head]);
    features.add(kinds[position], own.suffixes[1]);
    return features;
  }
}

export class Labeller {
  private readonly relations: string[];
  private readonly classifier: Classifier;
  private readonly tagSet: TagSet;

  constructor({ relations, weights }: LabellerData, tagSet: TagSet) {
    this.relations = relations;
    this.classifier = new Classifier(weights);
    this.tagSet = tagSet;
  }

  label(tagged: Tagged, heads: number[]): string[] {
    const tree = new Tree(tagged, heads, this.tagSet);
    const relations: string[] = [];
    for (let position = 0; position < heads.length; position++)
      relations.push(
        heads[position] === ROOT ? 'root' : this.relations[this.classifier.choose(tree.describe(position))],
      );
    return relations;
  }
}

const SETTINGS = { passes: 10, margin: 30, dropout: 0.25, smallest: 2 };

export function trainLabeller(
  sentences: { tagged: Tagged; heads: number[]; relations: string[] }[],
  tagSet: TagSet,
  random: Random,
): LabellerData {
  const relations = byFrequency([...sentences.flatMap((sentence) => sentence.relations), 'dep']).filter(
    (name) => name !== 'root',
  );
  const numberOf = numbering(relations);
  const examples = sentences.flatMap((sentence) => {
    const tree = new Tree(sentence.tagged, sentence.heads, tagSet);
    return sentence.heads.flatMap((head, position): Example[] => {
      const answer = numberOf(sentence.relations[position]);
      return head === ROOT || answer < 0 ? [] : [{ features: tree.describe(position).copy(), answer }];
    });
  });
  return { relations, weights: trainPerceptron(examples, relations.length, SETTINGS, random) };
}
