import { sum } from '../statistics/basics/summary';
import type { Random } from '../statistics/random';
import { bestCandidate, modelScores, segmentCount, type CandidateList } from './candidates';
import { gainOf, type Objective } from './objective';

export interface Point {
  weights: Float64Array;
  gain: number;
}

/** Climbs from a starting point to a local optimum on the given segments, telling of each gain on the way. */
export type Optimiser = (start: Float64Array, segments: Int32Array, onStep: (gain: number) => void) => Point;

/** The weights of one list, and what they are worth. */
export class WeightSpace {
  readonly list: CandidateList;
  readonly objective: Objective;
  /** For each feature, the weight at which it moves scores by about 1 within a segment; 0 where it never varies. */
  readonly units: Float64Array;
  /** The candidates' scores at the point last evaluated. */
  readonly scores: Float64Array;

  constructor(list: CandidateList, objective: Objective) {
    this.list = list;
    this.objective = objective;
    this.scores = new Float64Array(list.texts.length);
    this.units = Float64Array.from(list.features, (column) => {
      const differences = fromFirstCandidate(list, column);
      const spread = Math.sqrt(dot(differences, differences) / column.length);
      return spread > 0 ? 1 / spread : 0;
    });
  }

  /** Scales the weights so that their sizes sum to 1, as Moses does, and finds what they choose. */
  evaluate(unscaled: Float64Array, segments: Int32Array): Point {
    const size = sum(unscaled.map(Math.abs)) || 1;
    const weights = unscaled.map((weight) => weight / size);
    return { weights, gain: this.gainAt(modelScores(this.list, weights, this.scores), segments) };
  }

  /** What the candidates with the highest of these scores are worth. */
  gainAt(scores: Float64Array, segments: Int32Array): number {
    const chosen = segments.map((segment) => bestCandidate(this.list.starts, segment, scores));
    return gainOf(this.objective, chosen);
  }

  /** Drawn in each feature's own units, so that one with large values does not drown the rest. */
  randomPoint(random: Random): Float64Array {
    return this.units.map((unit) => unit * (2 * random.fraction() - 1));
  }

  /** One direction for each feature that varies. */
  axes(): Float64Array[] {
    const { units } = this;
    return Array.from(units, (unit, feature) => units.map((_, other) => (other === feature ? unit : 0))).filter(
      (_, feature) => units[feature] > 0,
    );
  }
}

/**
 * The weights that the decoder used, recovered from its totals by least squares (Gauss-Seidel on the normal equations,
 * which tolerates features that repeat each other). Without totals they are all 0, which keeps each first candidate.
 */
export function decoderWeights(list: CandidateList): Float64Array {
  const weights = new Float64Array(list.features.length);
  if (!list.totals) return weights;
  const totals = fromFirstCandidate(list, list.totals);
  const columns = list.features.map((column) => fromFirstCandidate(list, column));
  const products = columns.map((column) => Float64Array.from(columns, (other) => dot(column, other)));
  const targets = columns.map((column) => dot(column, totals));
  for (let round = 0; round < 1000; round++) {
    products.forEach((row, feature) => {
      if (row[feature] > 0) weights[feature] += (targets[feature] - dot(row, weights)) / row[feature];
    });
  }
  return weights;
}

/** Only differences within a segment can change its choice. */
function fromFirstCandidate(list: CandidateList, column: Float64Array): Float64Array {
  const differences = new Float64Array(column.length);
  for (let segment = 0; segment < segmentCount(list); segment++) {
    const first = list.starts[segment];
    for (let at = first; at < list.starts[segment + 1]; at++) differences[at] = column[at] - column[first];
  }
  return differences;
}

function dot(first: Float64Array, second: Float64Array): number {
  let total = 0;
  for (let at = 0; at < first.length; at++) total += first[at] * second[at];
  return total;
}
