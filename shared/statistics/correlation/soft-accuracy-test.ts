// Soft pairwise accuracy as PERM-BOTH works it out, on the segments that were judged for every system.
import { pickedScores } from '../../support/arrays';
import { once, onceFor } from '../basics/once';
import { Random } from '../random';
import { completeSegments } from './levels';
import type { MetricResult, TaskResults } from './measure-metrics';
import {
  MOST_SCORES_PERMUTED,
  pValuesByDraws,
  standardised,
  swappedGaps,
  type MetricPair,
  type Wanted,
} from './perm-both';
import { normalPValues, softPairwiseAccuracy, swappedPValues } from './soft-pairwise-accuracy';

/** From this many segments on, the normal limit gives a p-value near 0.05 about as closely as swapping does. */
const ENOUGH_SEGMENTS = 200;

const swappable = onceFor(({ selected, levelScores }: TaskResults) => {
  const { systems, outputs } = completeSegments(selected, levelScores.system);
  const gold = once(() => normalPValues(systems, pickedScores(selected.gold, outputs)));
  const accuracyOf = (pValues: Float64Array): number => softPairwiseAccuracy(gold(), pValues).value;
  const scoresOf = onceFor(({ metric }: MetricResult) => pickedScores(metric.outputs!, outputs));
  const valueOf = (scores: Float64Array): number => accuracyOf(normalPValues(systems, scores));
  return { systems, segments: outputs.length / systems, accuracyOf, scoresOf, valueOf, observed: onceFor(valueOf) };
});

/** Even in the normal limit a draw goes through every pair of systems, which takes minutes for hundreds of them. */
export function isTooLargeToSwap(task: TaskResults): boolean {
  const { systems, segments } = swappable(task);
  return systems * segments > MOST_SCORES_PERMUTED;
}

/** Each call gives the gap between the two metrics after a new random swap of their scores. */
export function swappedSoftAccuracyGaps(task: TaskResults, metrics: MetricResult[], seed: number): () => number {
  const { systems, segments, accuracyOf, scoresOf, valueOf } = swappable(task);
  const pair = metrics.map(scoresOf) as MetricPair;
  if (segments < ENOUGH_SEGMENTS) return swappedGaps(valueOf, pair, seed);
  const draw = swappedPValues(systems, standardised(pair), new Random(seed));
  return () => {
    const [one, other] = draw().map(accuracyOf);
    return one - other;
  };
}

export function softAccuracyPermBoth(task: TaskResults, metrics: MetricResult[], wanted: Wanted): number {
  const { scoresOf, observed } = swappable(task);
  const [one, other] = metrics.map((metric) => observed(scoresOf(metric)));
  const drawGap = swappedSoftAccuracyGaps(task, metrics, task.selected.options.seed);
  return pValuesByDraws([one - other], () => drawGap, wanted)[0];
}
