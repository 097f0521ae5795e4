import type { Scorer } from '../metric';

type Scoring = Pick<Scorer, 'width' | 'score' | 'describe'>;

const MEAN: Scoring = { width: 2, score: ([sum, segments]) => shareOf(sum, segments) };

/** MEANT also counts the segments where a side has no frame. */
export const MEAN_WITH_FRAMELESS: Scoring = {
  ...MEAN,
  width: 3,
  describe: ([, segments, frameless]) => `${frameless} of ${segments} without a frame`,
};

/** What turns a linguistic metric's stored counts into a score. It needs none of the models and files that counting does. */
export function scoringOf(metric: string): Scoring {
  return metric === 'meant' ? MEAN_WITH_FRAMELESS : MEAN;
}

/** A scorer whose system score is the mean of its segment scores. */
export function meanScorer(signature: string, scoreSegment: (segment: number, output: string) => number): Scorer {
  return {
    ...MEAN,
    signature,
    count(segment, output, counts, offset) {
      counts[offset] = scoreSegment(segment, output);
      counts[offset + 1] = 1;
    },
  };
}

/** With several references, the best comparison counts. */
export function bestOf<Comparison extends { score: number }>(comparisons: Comparison[]): Comparison {
  return comparisons.reduce((best, next) => (next.score > best.score ? next : best));
}

/** A share that is 0 when there is nothing to share. */
export function shareOf(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}
