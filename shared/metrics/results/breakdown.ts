import type { TestSetIndex } from '../../model/score-tables';
import { sumCounts } from '../corpus';
import { scoredSegments, summaryOf, type MetricSummary, type ScoreBasis } from './overview';

export interface Breakdown {
  metric: MetricSummary;
  /** The labels of the systems, in the order of each group's scores. */
  systems: string[];
  groups: { name: string; segments: number; scores: (number | null)[] }[];
}

/** Groups in the order to show them, and each segment's group, or -1. */
export interface SegmentGroups {
  names: string[];
  groupOf: ArrayLike<number>;
}

const LENGTH_LIMITS = [10, 20, 30, 40, 60, 100];

/** `lengths` is -1 for a segment without text. */
export function lengthGroups(lengths: number[]): SegmentGroups {
  const names = LENGTH_LIMITS.map((limit, at) =>
    at === 0 ? `up to ${limit}` : `${LENGTH_LIMITS[at - 1] + 1}–${limit}`,
  );
  return {
    names: [...names, `over ${LENGTH_LIMITS.at(-1)}`],
    groupOf: lengths.map((length) => (length < 0 ? -1 : LENGTH_LIMITS.filter((limit) => length > limit).length)),
  };
}

/** Each system's score on each group of segments, from the group's own summed counts. */
export function breakDown(
  basis: ScoreBasis,
  index: TestSetIndex,
  segments: number[],
  { names, groupOf }: SegmentGroups,
): Breakdown {
  const { table, scoring, counts } = basis;
  const members: number[][] = [...names, ''].map(() => []);
  for (const segment of segments) members.at(groupOf[segment])!.push(segment);
  const systems = [...index.systems.keys()].filter(
    (system) => counts[system] && scoredSegments(table, system, segments).length > 0,
  );
  const groups = members.map((own, group) => ({
    name: names[group] ?? '(unknown)',
    segments: own.length,
    scores: systems.map((system) => {
      const scored = scoredSegments(table, system, own);
      return scored.length > 0 ? scoring.score(sumCounts(counts[system]!, scoring.width, scored)) : null;
    }),
  }));
  return {
    metric: { ...summaryOf(table), isMean: basis.isMean },
    systems: systems.map((system) => index.labels[system]),
    groups: groups.filter(({ scores }) => scores.some((score) => score !== null)),
  };
}
