import { listed } from '../text/phrases';
import type { MetricSummary, OverviewRow } from './overview';
import { SIGNIFICANCE_LEVEL } from './resampling-recipe';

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

/** For each metric that can be read as an error rate: its label, and the offset and factor that make it a percentage. */
const ERROR_RATES = new Map<string, [string, number, number]>([
  ['wer', ['WER %', 0, 100]],
  ['per', ['PER %', 0, 100]],
  ['cder', ['CDER %', 0, 100]],
  ['character', ['CharacTER %', 0, 100]],
  ['ter', ['TER', 0, 1]],
  ['bleu', ['100−BLEU', 100, -1]],
]);

/** The metrics that can be read as error rates, all on one scale where lower is better. */
export function asErrorRates(
  metrics: MetricSummary[],
  rows: OverviewRow[],
): { metrics: MetricSummary[]; rows: OverviewRow[] } {
  const rates = metrics.filter(({ name, signature }) => ERROR_RATES.has(name) && signature?.includes('version:assay'));
  return {
    metrics: rates.map((metric) => ({
      ...metric,
      label: ERROR_RATES.get(metric.name)![0],
      direction: 'lower',
      digits: 1,
    })),
    rows: rows
      .filter((row) => rates.some(({ name }) => name === row.metric))
      .map((row) => {
        const [, offset, factor] = ERROR_RATES.get(row.metric)!;
        const ends = row.low === undefined ? [] : [offset + factor * row.low, offset + factor * row.high!];
        const [low, high] = factor < 0 ? ends.toReversed() : ends;
        return { ...row, score: offset + factor * row.score, low, high, mean: undefined };
      }),
  };
}
