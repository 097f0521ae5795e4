import { PARTS_OF_SPEECH, WordNet } from '../../linguistics/wordnet';
import { scriptOf } from '../../text/script';
import { perToken, type Vocabulary } from '../../text/vocabulary';
import { againstBestReference } from '../best-reference';
import type { MetricInput, Scorer } from '../metric';
import { surfaceOptions } from '../options';
import { chosenTokenizer, preparedReferences, signatureOf, wordEncoder } from '../preparation';
import { BeamAligner, type Match } from './beam';
import { meteorScore, wordWeigher, type MeteorParameters } from './formula';
import {
  builtInFunctionWords,
  fingerprint,
  meteorLanguage,
  snowballStemmer,
  STAGES,
  type FunctionWords,
  type MeteorLanguage,
} from './language';
import { MatchableReference, type Relation } from './matches';
import { normalise } from './normalise';
import type { Paraphrases } from './paraphrases';

type Settings = MeteorParameters & { stageWeights: number[] };

/** Meteor 1.5's values for ranking. It has no Czech stemmer, so Czech stems get the half credit of an untuned stage. */
const TUNED: Record<string, Settings> = {
  en: { alpha: 0.85, beta: 0.2, gamma: 0.6, delta: 0.75, stageWeights: [1, 0.6, 0.8, 0.6] },
  cs: { alpha: 0.95, beta: 0.2, gamma: 0.6, delta: 0.8, stageWeights: [1, 0.5, 0, 0.4] },
  de: { alpha: 0.95, beta: 1, gamma: 0.55, delta: 0.55, stageWeights: [1, 0.8, 0, 0.2] },
  es: { alpha: 0.65, beta: 1.3, gamma: 0.5, delta: 0.8, stageWeights: [1, 0.8, 0, 0.6] },
  fr: { alpha: 0.9, beta: 1.4, gamma: 0.6, delta: 0.65, stageWeights: [1, 0.2, 0, 0.4] },
};
/** Meteor's values for any other language, and Meteor Universal's for one that it knows only by a word list. */
const INDEPENDENT: Settings = { alpha: 0.75, beta: 1.4, gamma: 0.7, delta: 0.5, stageWeights: [1, 0.5, 0.5, 0.5] };
const UNIVERSAL: Settings = { alpha: 0.7, beta: 1.4, gamma: 0.3, delta: 0.7, stageWeights: [1, 0.5, 0, 0.6] };

const BOUNDED = 'METEOR matched only the nearest occurrences of a much repeated word in some segments.';

// The counts. Weights take in each word's kind and each match's stage.
const OUTPUT_WEIGHT = 0;
const REFERENCE_WEIGHT = 1;
const OUTPUT_MATCHED = 2;
const REFERENCE_MATCHED = 3;
const CHUNKS = 4;
const MEAN_MATCHES = 5;

/** METEOR as Meteor 1.5 computes it with `-norm` (Denkowski and Lavie 2014). */
export async function prepareMeteor(input: MetricInput): Promise<Scorer> {
  const { tokenize, meteorCased, meteorParaphrases } = surfaceOptions(input);
  const language = meteorLanguage(input, Boolean(meteorParaphrases));
  const { code, stages } = language;
  const functionWords = language.functionWords ?? usualFunctionWords(language);
  const settings = TUNED[code] ?? (functionWords ? UNIVERSAL : INDEPENDENT);

  const isNormalised = !tokenize && scriptOf(input.references, input.language) === 'spaced';
  const encoder = wordEncoder(input, chosenTokenizer(input, 'none'), !meteorCased);
  const { vocabulary } = encoder;
  const encode = (text: string): Int32Array => encoder.encode(isNormalised ? normalise(text, code) : text);
  const weightOf = perToken(vocabulary, wordWeigher(functionWords?.words ?? [], settings));
  const relations = await relationsOf(input, language, vocabulary);

  const wordOf = perToken(vocabulary, (word) => word);
  const spelt = (tokens: Int32Array): string[] => Array.from(tokens, wordOf);
  const table =
    meteorParaphrases && stages.includes('paraphrase')
      ? input.files.user(meteorParaphrases, { asStored: true })
      : undefined;
  const ParaphraseTable = table && (await import('./paraphrases')).Paraphrases;
  // Reading the table takes seconds, and scoring stored counts does not need it.
  let paraphrases: Paraphrases | undefined;

  const aligner = new BeamAligner();
  function align(output: Int32Array, reference: MatchableReference): (Match | undefined)[] {
    const { tokens } = reference;
    if (output.length === tokens.length && output.every((word, at) => word === tokens[at])) {
      return Array.from(output, (_, outputStart) => ({ stage: 0, outputStart, outputLength: 1, referenceLength: 1 }));
    }
    if (ParaphraseTable)
      paraphrases ??= new ParaphraseTable(
        table,
        meteorParaphrases!,
        input.references.flat().map((text) => spelt(encode(text))),
      );
    const possible = reference.matches(output);
    if (reference.isBounded && !language.warnings.includes(BOUNDED)) language.warnings.push(BOUNDED);
    return aligner.align(paraphrases?.extend(possible, spelt(output), spelt(tokens)) ?? possible, output.length);
  }

  const referencesOf = preparedReferences(input, (text) => new MatchableReference(encode(text), relations));
  return {
    signature: signatureOf(input, {
      ...encoder.fields,
      ...(isNormalised && { tok: 'meteor' }),
      lang: code,
      stages: stages.join('+'),
      ...(functionWords && { function: functionWords.name }),
      ...(table && { paraphrases: fingerprint(table) }),
    }),
    warnings: language.warnings,
    ...againstBestReference({
      width: MEAN_MATCHES + 1,
      direction: 'higher',
      referencesOf,
      encode,
      compare: (output, reference, counts) =>
        countAlignment(output, reference.tokens, align(output, reference), weightOf, settings, counts),
      score: (counts) =>
        meteorScore(
          counts[OUTPUT_MATCHED] / counts[OUTPUT_WEIGHT],
          counts[REFERENCE_MATCHED] / counts[REFERENCE_WEIGHT],
          counts[CHUNKS] / counts[MEAN_MATCHES],
          settings,
        ),
    }),
  };
}

/**
 * Meteor 1.5 reads its English list whatever the language, and published scores have that in them. What it cannot
 * run at all, Slovene and stemmed Czech, gets the language's own list.
 */
function usualFunctionWords({ code, stages }: MeteorLanguage): FunctionWords | undefined {
  if (code === 'sl' || (code === 'cs' && stages.includes('stem'))) return builtInFunctionWords(code);
  return code in TUNED ? builtInFunctionWords('en') : undefined;
}

async function relationsOf(
  input: MetricInput,
  { code, stages }: MeteorLanguage,
  vocabulary: Vocabulary,
): Promise<Relation[]> {
  const relations: Relation[] = [];
  if (stages.includes('stem')) {
    const stem = await snowballStemmer(code);
    const stems = new Map<string, number>();
    const keyOf = (form: string): number => stems.get(form) ?? stems.set(form, stems.size).size - 1;
    relations.push({ stage: STAGES.indexOf('stem'), keysOf: perToken(vocabulary, (word) => [keyOf(stem(word))]) });
  }
  if (stages.includes('synonym')) {
    // Meteor has no tagger: a word has the synsets of its base forms in every part of speech.
    const wordnet = new WordNet(input.files);
    const keysOf = perToken(vocabulary, (word) => {
      const bases = new Set(PARTS_OF_SPEECH.flatMap((pos) => wordnet.baseForms(word, pos)));
      return [...bases].flatMap((base) => PARTS_OF_SPEECH.flatMap((pos) => wordnet.sensesOf(base, pos)));
    });
    relations.push({ stage: STAGES.indexOf('synonym'), keysOf });
  }
  return relations;
}

function countAlignment(
  output: Int32Array,
  reference: Int32Array,
  taken: (Match | undefined)[],
  weightOf: (word: number) => number,
  { stageWeights }: Settings,
  counts: Float64Array,
): void {
  const weigh = (words: Int32Array, start: number, length: number): number => {
    let weight = 0;
    for (let at = start; at < start + length; at++) weight += weightOf(words[at]);
    return weight;
  };
  counts.fill(0);
  counts[OUTPUT_WEIGHT] = weigh(output, 0, output.length);
  counts[REFERENCE_WEIGHT] = weigh(reference, 0, reference.length);
  for (let position = 0, outputEnd = -1, referenceEnd = -1; position < taken.length; position++) {
    const match = taken[position];
    if (!match) continue;
    counts[OUTPUT_MATCHED] += stageWeights[match.stage] * weigh(output, match.outputStart, match.outputLength);
    counts[REFERENCE_MATCHED] += stageWeights[match.stage] * weigh(reference, position, match.referenceLength);
    counts[MEAN_MATCHES] += (match.outputLength + match.referenceLength) / 2;
    if (match.outputStart !== outputEnd || position !== referenceEnd) counts[CHUNKS]++;
    outputEnd = match.outputStart + match.outputLength;
    referenceEnd = position + match.referenceLength;
  }
  // An output that matches the whole reference in one piece has no fragmentation.
  if (counts[CHUNKS] === 1 && 2 * counts[MEAN_MATCHES] === output.length + reference.length) counts[CHUNKS] = 0;
}
