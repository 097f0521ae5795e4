/** A named run of features, such as Moses's five `tm` scores. */
export interface FeatureGroup {
  name: string;
  size: number;
}

/** An n-best list. Candidates are numbered through the whole list, segment after segment, in their given order. */
export interface CandidateList {
  groups: FeatureGroup[];
  /** Segment `s` has the candidates from `starts[s]` up to `starts[s + 1]`. */
  starts: Int32Array;
  texts: string[];
  /** One column for each feature, by candidate. */
  features: Float64Array[];
  /** The decoder's own score for each candidate, where the list gives it. */
  totals?: Float64Array;
  /** Each candidate's position in its file, where the file was not in segment order. */
  fileOrder?: Int32Array;
  /** Where each segment has one candidate from each of these, in this order. */
  systems?: string[];
}

export function segmentCount({ starts }: Pick<CandidateList, 'starts'>): number {
  return starts.length - 1;
}

export function everySegment(list: Pick<CandidateList, 'starts'>): Int32Array {
  return Int32Array.from({ length: segmentCount(list) }, (_, segment) => segment);
}

/** Without the characters that mean something in a file of weights. */
export function asFeatureName(name: string): string {
  return name.replace(/[\s=#_]+/g, '-');
}

export function featureNames(groups: FeatureGroup[]): string[] {
  return groups.flatMap(({ name, size }) =>
    size === 1 ? [name] : Array.from({ length: size }, (_, position) => `${name}_${position}`),
  );
}

/** Each candidate's weighted sum of features. */
export function modelScores(
  { features, texts }: CandidateList,
  weights: ArrayLike<number>,
  scores: Float64Array = new Float64Array(texts.length),
): Float64Array {
  scores.fill(0);
  // Four columns a pass, since the time goes in reading and writing the sums.
  const used = features.flatMap((_, feature) => (weights[feature] === 0 ? [] : [feature]));
  while (used.length >= 4) {
    const four = used.splice(0, 4);
    const [a, b, c, d] = four.map((feature) => features[feature]);
    const [weightA, weightB, weightC, weightD] = four.map((feature) => weights[feature]);
    for (let at = 0; at < scores.length; at++) {
      scores[at] += weightA * a[at] + weightB * b[at] + weightC * c[at] + weightD * d[at];
    }
  }
  for (const feature of used) addScaled(scores, features[feature], weights[feature]);
  return scores;
}

export function addScaled(sums: Float64Array, values: Float64Array, factor: number): void {
  if (factor === 0) return;
  for (let at = 0; at < sums.length; at++) sums[at] += factor * values[at];
}

/** The segment's candidate with the highest score; of equals, the earliest. */
export function bestCandidate(starts: Int32Array, segment: number, scores: Float64Array): number {
  let best = starts[segment];
  for (let candidate = best + 1; candidate < starts[segment + 1]; candidate++) {
    if (scores[candidate] > scores[best]) best = candidate;
  }
  return best;
}

/** The candidate that the weights choose for each segment. */
export function rerank(list: CandidateList, weights: ArrayLike<number>): Int32Array {
  const scores = modelScores(list, weights);
  return everySegment(list).map((segment) => bestCandidate(list.starts, segment, scores));
}

export function textsOf(list: CandidateList, chosen: Int32Array): string[] {
  return Array.from(chosen, (candidate) => list.texts[candidate]);
}

/** What reranking has to beat. */
export interface Baseline {
  chosen: Int32Array;
  system?: string;
}

/** Each segment's first candidate. Systems come in no order of merit, so among them it is the one that gains most. */
export function baselineOf(list: CandidateList, gainOf: (chosen: Int32Array) => number): Baseline {
  const first = list.starts.slice(0, -1);
  if (!list.systems) return { chosen: first };
  const baselines = list.systems.map((system, at) => ({ system, chosen: first.map((candidate) => candidate + at) }));
  const gains = baselines.map(({ chosen }) => gainOf(chosen));
  return baselines[Math.max(gains.indexOf(Math.max(...gains)), 0)];
}

/** A project's systems as a list. Each gets a feature of its own, whose weight is the trust placed in it. */
export function listOfSystems(systems: { name: string; outputs: string[] }[]): CandidateList {
  const segments = systems[0].outputs.length;
  const texts = systems[0].outputs.flatMap((_, segment) => systems.map(({ outputs }) => outputs[segment]));
  return {
    groups: systems.map(({ name }) => ({ name: `System-${asFeatureName(name)}`, size: 1 })),
    starts: Int32Array.from({ length: segments + 1 }, (_, segment) => segment * systems.length),
    texts,
    systems: systems.map(({ name }) => name),
    features: systems.map((_, system) =>
      Float64Array.from(texts, (_text, at) => Number(at % systems.length === system)),
    ),
  };
}

/** An output as a file with one segment a line. A project's text may hold line breaks, which become spaces. */
export function asLines(texts: string[]): string {
  return texts.map((text) => `${text.replace(/[\r\n]+/g, ' ')}\n`).join('');
}
