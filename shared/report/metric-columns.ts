import type { MetricTable, TestSetIndex } from '../model/score-tables';
import { mean } from '../statistics/basics/summary';
import { metricLabels } from '../statistics/correlation/metric-labels';

/** One metric's score for each system. */
export interface MetricColumn extends Omit<MetricTable, 'segmentScores' | 'systemScores'> {
  label: string;
  scores: Float64Array;
  /** Whether they are means of segment scores, and not the metric's own system scores. */
  isMean: boolean;
}

/** A column has one basis: the metric's own system scores if every system that it scored has one, or else means. */
export function metricColumns(
  { index, metrics }: { index: TestSetIndex; metrics: MetricTable[] },
  { domain }: { domain?: string },
): MetricColumn[] {
  const segments = index.segments.length;
  const labelOf = metricLabels(metrics);
  const isWanted = (segment: number): boolean =>
    domain === undefined || index.domains[index.domainOf[segment]] === domain;
  return metrics.map(({ segmentScores, systemScores, ...heading }) => {
    const meanOf = (system: number): number => {
      const own = segmentScores.subarray(system * segments, (system + 1) * segments);
      return mean(own.filter((score, segment) => !Number.isNaN(score) && isWanted(segment)));
    };
    const isMean =
      domain !== undefined || systemScores.some((own, system) => Number.isNaN(own) && !Number.isNaN(meanOf(system)));
    const scores = isMean ? systemScores.map((_, system) => meanOf(system)) : systemScores;
    return { ...heading, label: labelOf(heading.metric), scores, isMean };
  });
}
