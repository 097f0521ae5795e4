import { computedMetric } from '../index';
import type { MetricSummary, OverviewRow } from './overview';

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
  const rates = metrics.filter(({ name, signature }) => ERROR_RATES.has(name) && computedMetric(name, signature));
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
