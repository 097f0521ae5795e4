// Revises the rules' labels with a model trained on a proposition bank.
import type { Random } from '../../statistics/random';
import type { Dictionary } from '../analyser/lexicon';
import { lemmaOf } from '../function-words';
import { Classifier } from '../learning/classifier';
import type { ClassifierWeights } from '../learning/weight-table';
import { Features, hashText, mix } from '../learning/features';
import { byFrequency, numbering, trainPerceptron } from '../learning/perceptron';
import type { Proposition, Word } from '../sentence';
import { COPULA, EXISTENTIAL, findClauses, NO_ROLE, type Candidate, type Clause } from './rules';

export interface RoleLabellerData {
  labels: string[];
  weights: ClassifierWeights;
}

const features = new Features();

function describe(words: Word[], clause: Clause, candidate: Candidate, dictionary: Dictionary): Features {
  const word = words[candidate.head];
  const verb = hashText(clause.sense);
  const verbClass = dictionary.entry(clause.sense) >> 4;
  const lemma = hashText(lemmaOf(word));
  const meaning = dictionary.entry(lemmaOf(word)) >> 4;
  const rule = hashText(candidate.label);
  const path = mix(hashText(candidate.path), clause.isPassive ? 1 : 0);
  const marker = hashText(candidate.marker);
  const tag = hashText(word.upos + word.xpos);
  const side = candidate.head < clause.predicate ? 1 : 0;
  const valency = clause.candidates.reduce(
    (hash, { path }) => (/^(i?obj|[cx]comp)$/.test(path) ? mix(hash, hashText(path)) : hash),
    0,
  );
  features.clear();
  features.add(rule);
  features.add(rule, path);
  features.add(rule, marker);
  features.add(path, tag);
  features.add(path, valency);
  features.add(path, side, marker);
  features.add(path, marker, meaning);
  features.add(path, verbClass, valency);
  features.add(path, hashText(words[clause.predicate].xpos));
  features.add(rule, lemma);
  features.add(lemma, side);
  features.add(lemma, marker);
  features.add(rule, meaning);
  features.add(rule, verb);
  features.add(verb, path);
  features.add(verb, marker, rule);
  features.add(verb, rule, valency);
  features.add(verbClass, marker, rule);
  features.add(rule, Math.min(Math.abs(candidate.head - clause.predicate), 6), side);
  return features;
}

/** The frames of "be" follow fixed patterns, so only other verbs are learnt. */
function isLearnt({ sense }: Clause): boolean {
  return sense !== COPULA && sense !== EXISTENTIAL;
}

/**
 * In "she made a decision", PropBank gives the arguments to "decision" and none to "made". Nouns have no frames here,
 * so a verb's own subject, object, modal and negation always keep a role.
 */
const CORE_PATH = /^(nsubj|obj|aux)[^^]*$/;
const LIGHT_VERB_NOUN = 'ARGM-PRR';

export class RoleLabeller {
  private readonly labels: string[];
  private readonly realRoles: number[];
  private readonly classifier: Classifier;
  private readonly dictionary: Dictionary;

  constructor({ labels, weights }: RoleLabellerData, dictionary: Dictionary) {
    this.labels = labels;
    this.realRoles = [...labels.keys()].filter(
      (label) => labels[label] !== NO_ROLE && labels[label] !== LIGHT_VERB_NOUN,
    );
    this.classifier = new Classifier(weights);
    this.dictionary = dictionary;
  }

  revise(words: Word[], clause: Clause): void {
    if (!isLearnt(clause)) return;
    for (const candidate of clause.candidates) {
      const isCore = CORE_PATH.test(candidate.path) ? candidate.label !== NO_ROLE : candidate.label === 'ARGM-NEG';
      const features = describe(words, clause, candidate, this.dictionary);
      if (isCore && this.realRoles.length === 0) continue;
      candidate.label = this.labels[this.classifier.choose(features, isCore ? this.realRoles : undefined)];
    }
  }
}

/** The words carry the analyser's own trees, so that the labeller learns to live with their mistakes. */
export function trainRoleLabeller(
  sentences: { words: Word[]; propositions: Proposition[] }[],
  dictionary: Dictionary,
  random: Random,
): RoleLabellerData {
  const examples = sentences.flatMap(({ words, propositions }) =>
    findClauses(words).flatMap((clause) => {
      const answer = propositions.find(({ predicate }) => predicate === clause.predicate);
      if (!answer || !isLearnt(clause)) return [];
      return clause.candidates.map((candidate) => ({
        features: describe(words, clause, candidate, dictionary).copy(),
        label:
          answer.roles
            .find(({ head }) => head === candidate.head)
            ?.label.replace(/^C-V$/, NO_ROLE)
            .replace(/^[CR]-/, '') ?? NO_ROLE,
      }));
    }),
  );
  const labels = byFrequency([NO_ROLE, ...examples.map((example) => example.label)]);
  const numberOf = numbering(labels);
  const numbered = examples.map(({ features, label }) => ({ features, answer: numberOf(label) }));
  return {
    labels,
    weights: trainPerceptron(numbered, labels.length, { passes: 12, margin: 20, dropout: 0.25, smallest: 0.9 }, random),
  };
}
