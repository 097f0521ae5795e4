import { findMetric } from '../../metrics/index';
import type { MetricTable } from '../../model/score-tables';

/** The name to print for each metric: BLEU for `bleu`, unless another metric would then look the same. */
export function metricLabels(metrics: Pick<MetricTable, 'metric' | 'signature'>[]): (name: string) => string {
  const labels = new Map(metrics.map((table) => [table.metric, ownLabel(table)]));
  const isShared = (label: string): boolean => [...labels.values()].filter((other) => other === label).length > 1;
  return (name) => {
    const label = labels.get(name) ?? name;
    return isShared(label) ? name : label;
  };
}

/** Imported scores keep the name that they came with. */
function ownLabel({ metric, signature }: Pick<MetricTable, 'metric' | 'signature'>): string {
  return (signature?.includes('version:assay') && findMetric(metric)?.label) || metric;
}
