// All of a study's metrics measured at one level under one grouping.
import type { ReportProgress } from '../../model/progress';
import type { Estimate } from './jackknife';
import { comparisonLayer, completeTable, layerOf, type CompleteTable, type Layer } from './layers';
import { measure } from './measure';
import { once } from './once';
import { arrange, groupCount, sampleOf, sampleOfComparisons, type Sample } from './sample';
import { pairCertainties, softPairwiseAccuracy } from './soft-pairwise-accuracy';
import type { Grouping, Level, Statistic } from './statistics';
import type { StudiedMetric, Study } from './study';
import { lacksScores } from './tasks';
import { calibrateTies, type Calibration } from './tie-calibration';

export interface Finding extends Estimate, Partial<Calibration> {
  /** Why the value is undefined. */
  reason?: string;
}

export interface Entrant {
  metric: StudiedMetric;
  /** In the sample's order. Empty for a metric that has none at this level. */
  scores: Float64Array;
  /** In the order of the panel's statistics. */
  findings: Finding[];
}

export interface Arrangement {
  study: Study;
  level: Level;
  grouping: Grouping;
  layer: Layer;
  sample: Sample;
  complete: () => CompleteTable;
}

export interface Panel extends Arrangement {
  statistics: Statistic[];
  entrants: Entrant[];
}

export function arrangementOf(study: Study, level: Level, grouping: Grouping): Arrangement {
  const { table } = study.data;
  const isRanked = level === 'segment' && table.yields === 'preferences';
  const layer = isRanked ? comparisonLayer(study, table) : layerOf(study, level);
  const sample = isRanked ? sampleOfComparisons(layer.cells) : sampleOf(layer.cells, grouping);
  return { study, level, grouping, layer, sample, complete: once(() => completeTable(study, layer.cells.system)) };
}

export function measurePanel(arrangement: Arrangement, statistics: Statistic[], report?: ReportProgress): Panel {
  const { study, layer, sample } = arrangement;
  const { seed } = study.options;
  const soft = once(() => softAccuracyOf(arrangement));

  const entrants = study.metrics.map((metric, done) => {
    report?.({ label: `Correlating ${metric.label}`, done, total: study.metrics.length });
    const byCell = layer.scoresOf(metric);
    const scores = byCell ? arrange(sample, byCell) : new Float64Array();
    const measures = once(() => measure(sample, scores));
    const find = (statistic: Statistic): Finding => {
      const obstacle = whyUnmeasurable(arrangement, statistic) ?? (byCell ? undefined : whyUnscored(arrangement));
      if (obstacle) return undefinedFinding(obstacle);
      if (statistic === 'soft-pairwise-accuracy') return soft()(metric);
      if (statistic === 'acc23-calibrated') {
        const calibration = calibrateTies(sample, scores, seed);
        return { ...measures().accuracyAt(calibration.epsilon), ...calibration };
      }
      const estimate = measures().of(statistic);
      return Number.isNaN(estimate.value) ? undefinedFinding(whyUndefined(arrangement, statistic)) : estimate;
    };
    return { metric, scores, findings: statistics.map(find) };
  });
  return { ...arrangement, statistics, entrants };
}

/** The metrics that have a value under the statistic at this position. */
export function bestFirst({ entrants }: Panel, at: number): Entrant[] {
  const measured = entrants.filter(({ findings }) => !findings[at].reason);
  return measured.sort((one, other) => other.findings[at].value - one.findings[at].value);
}

function undefinedFinding(reason: string): Finding {
  return { value: NaN, n: 0, effects: new Float64Array(), reason };
}

function softAccuracyOf({ study, complete }: Arrangement): (metric: StudiedMetric) => Finding {
  const table = complete();
  if (table.segments < 2) return () => undefinedFinding('Fewer than two segments were judged for every system.');
  const certaintiesOf = pairCertainties(table.systems, table.segments, study.options.seed);
  const human = certaintiesOf(table.pick(study.human));
  return ({ outputs }) =>
    outputs
      ? softPairwiseAccuracy(human, certaintiesOf(table.pick(outputs)), table.segments)
      : undefinedFinding('The metric has no segment scores.');
}

function whyUnmeasurable({ study, level, grouping, sample }: Arrangement, statistic: Statistic): string | undefined {
  if (lacksScores(study.data.table, level, statistic)) {
    return 'It needs a score for each output, and these judgments are preferences between outputs.';
  }
  if (groupCount(sample) > 0) return undefined;
  if (study.systems.length === 0) return 'No system has both human scores and scores from every metric.';
  if (level === 'system' || grouping === 'item') {
    if (study.systems.length === 1) return 'There is only one system.';
    return level === 'system' ? 'Fewer than two systems have scores.' : `No ${level} has scores for two systems.`;
  }
  if (level === 'document' && study.data.index.documents.length === 0) return 'The test set has no documents.';
  return grouping === 'system'
    ? `No system has two scored ${level}s.`
    : `Fewer than two ${level}s have both kinds of score.`;
}

function whyUnscored({ study, level }: Arrangement): string {
  if (level !== 'system') return 'The metric has no scores for the judged segments.';
  return study.systemBasis === 'supplied'
    ? 'The metric lacks a score of its own for some systems.'
    : 'System scores are means of segment scores here, and the metric has none.';
}

function whyUndefined({ sample, grouping, level }: Arrangement, statistic: Statistic): string {
  const { human, starts } = sample;
  const where = { none: '', item: ` within each ${level}`, system: ' within each system' }[grouping];
  const humanVaries = starts
    .subarray(1)
    .some((end, group) => human.subarray(starts[group], end).some((score) => score !== human[end - 1]));
  if (!humanVaries) return `The human scores are all equal${where}.`;
  if (statistic === 'darr') return `No two human scores${where} differ by ${sample.darrThreshold} or more.`;
  return grouping === 'none'
    ? 'The metric’s scores are all equal.'
    : `The metric’s scores are all equal${where} where the human scores differ.`;
}
