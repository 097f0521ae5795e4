import { listed } from '../../text/phrases';
import type { MetricSummary, OverviewRow } from './overview';
import { SIGNIFICANCE_LEVEL } from '../resampling/recipe';

const NAMES_LISTED = 3;

/** One metric's rows, best first. */
export function ranked(rows: OverviewRow[], { name, direction }: MetricSummary): OverviewRow[] {
  const sign = direction === 'higher' ? 1 : -1;
  return rows.filter(({ metric }) => metric === name).sort((one, other) => sign * (other.score - one.score));
}

export function isSignificant({ pHolm = 1 }: Pick<OverviewRow, 'pHolm'>): boolean {
  return pHolm < SIGNIFICANCE_LEVEL;
}

function named(rows: OverviewRow[]): string {
  return rows.length > NAMES_LISTED ? `${rows.length} systems` : listed(rows.map(({ system }) => system));
}

/** How the baseline stands on one metric, in a sentence. Without tests, it says only which system is first. */
export function metricFinding(all: OverviewRow[], metric: MetricSummary, baseline: string): string {
  const rows = ranked(all, metric);
  const place = rows.findIndex(({ system }) => system === baseline);
  const tested = rows.filter(({ p }) => p !== undefined);
  if (tested.length === 0)
    return rows.length === 0
      ? ''
      : `${rows[0].system} has the best ${metric.label}, ${rows[0].score.toFixed(metric.digits)}.`;
  const relations = {
    'is behind': tested.filter((row) => isSignificant(row) && rows.indexOf(row) < place),
    'is ahead of': tested.filter((row) => isSignificant(row) && rows.indexOf(row) > place),
    'cannot be told apart from': tested.filter((row) => !isSignificant(row)),
  };
  const clauses = Object.entries(relations).flatMap(([relation, others]) =>
    others.length > 0 ? [`${relation} ${named(others)}`] : [],
  );
  return `By ${metric.label}, ${baseline} ${clauses.join(', and ')}.`;
}
