// The single scores behind a correlation: to plot, and to find where a metric goes wrong.
import { AssayError } from '../../model/errors';
import { ofTestSet } from '../../model/test-set-name';
import type { Column, Table } from '../../tables/table';
import { capitalised } from '../../text/phrases';
import { upTo } from '../basics/groups';
import { averageRanks } from '../basics/ranks';
import { Random } from '../random';
import { layerOf, type Layer } from './layers';
import type { CorrelationData, StudyOptions } from './options';
import type { Level } from './statistics';
import { prepareStudy, type Study } from './study';
import { recipeOf, selectionNotes } from './wording';

/** Scores are as the user knows them: a metric's are not negated. */
export interface Point {
  system: string;
  label: string;
  segment?: string;
  document?: string;
  humanScore: number;
  metricScore: number;
}

export interface Scatter {
  points: Point[];
  /** How many there are, of which `points` may be a seeded sample. */
  total: number;
  humanAxis: string;
  metricAxis: string;
}

export function scatterOf(
  data: CorrelationData,
  level: Level,
  metric: string,
  options: StudyOptions,
  most: number,
): Scatter {
  const study = prepareStudy(data, options);
  const layer = layerOf(study, level);
  const side = sideOf(study, layer, metric);
  const all = upTo(side.scores.length);
  const shown = all.length > most ? new Random(options.seed).shuffled(all).slice(0, most) : all;
  return {
    points: shown.map((cell) => pointAt(study, layer, level, cell, side)),
    total: all.length,
    humanAxis: humanAxis(study, level),
    metricAxis: side.sign < 0 ? `${side.label} (lower is better)` : side.label,
  };
}

function humanAxis({ data: { table }, normalise }: Study, level: Level): string {
  if (table.yields === 'preferences') return level === 'system' ? table.human : `${table.human} (share of wins)`;
  if (normalise === 'z') return `${table.human} (z-score)`;
  return table.criterion.direction === 'lower' ? `${table.human} (negated)` : table.human;
}

interface Side {
  label: string;
  /** Empty for a metric with no scores at this level. */
  scores: Float64Array;
  sign: number;
}

function sideOf({ metrics }: Study, layer: Layer, name: string): Side {
  const metric = metrics.find((own) => own.name === name);
  if (!metric)
    throw new AssayError(
      `There is no metric "${name}" here. The metrics are ${metrics.map((own) => own.name).join(', ')}.`,
    );
  return { label: metric.label, scores: layer.scoresOf(metric) ?? new Float64Array(), sign: metric.negated ? -1 : 1 };
}

function pointAt(
  { data: { index } }: Study,
  { cells }: Layer,
  level: Level,
  cell: number,
  { scores, sign }: Side,
): Point {
  return {
    system: index.systems[cells.system[cell]],
    label: index.labels[cells.system[cell]],
    ...(level === 'segment' && { segment: index.segments[cells.item[cell]] }),
    ...(level === 'document' && { document: index.documents[cells.item[cell]] }),
    humanScore: cells.human[cell],
    metricScore: sign * scores[cell],
  };
}

export interface DisagreementRow extends Point {
  testSet: string;
  human: string;
  metric: string;
  humanPercentile: number;
  metricPercentile: number;
  rivalScore?: number;
  rivalPercentile?: number;
  /** What the rows are sorted by, in percentile points. */
  gap: number;
}

export interface DisagreementQuery {
  metric: string;
  /** List where `metric` is nearer to the people than this one is, rather than where it is furthest from them. */
  rival?: string;
  count: number;
}

/** Scores are compared as percentiles among the judged outputs, since metrics and people use different scales. */
export function disagreements(
  data: CorrelationData,
  query: DisagreementQuery,
  options: StudyOptions,
): Table<DisagreementRow> {
  const { metric, rival, count } = query;
  const { testSet, human } = data.table;
  const study = prepareStudy(data, options);
  const layer = layerOf(study, 'segment');
  const side = sideOf(study, layer, metric);
  const rivalSide = rival === undefined ? undefined : sideOf(study, layer, rival);
  const humanPercentiles = percentiles(layer.cells.human);
  const metricPercentiles = percentiles(side.scores);
  const rivalPercentiles = rivalSide && percentiles(rivalSide.scores);

  const gaps = metricPercentiles.map((own, cell) => {
    const distance = Math.abs(own - humanPercentiles[cell]);
    return rivalPercentiles ? Math.abs(rivalPercentiles[cell] - humanPercentiles[cell]) - distance : distance;
  });
  const cells = upTo(gaps.length).filter((cell) => gaps[cell] > 0);
  const widest = cells.sort((one, other) => gaps[other] - gaps[one]).slice(0, count);
  const rows = widest.map((cell): DisagreementRow => ({
    testSet,
    human,
    metric,
    ...pointAt(study, layer, 'segment', cell, side),
    humanPercentile: humanPercentiles[cell],
    metricPercentile: metricPercentiles[cell],
    gap: gaps[cell],
    ...(rivalSide && {
      rivalScore: rivalSide.sign * rivalSide.scores[cell],
      rivalPercentile: rivalPercentiles?.[cell],
    }),
  }));

  const scoreColumns = (key: string, label: string): Column[] => [
    { key: `${key}Score`, label, digits: 3 },
    { key: `${key}Percentile`, label: `${capitalised(key)} percentile`, digits: 0 },
  ];
  const unscored = [side, rivalSide].find((own) => own?.scores.length === 0);
  const behind = gaps.filter((gap) => gap < 0).length;
  return {
    title: rivalSide
      ? `Where ${side.label} does better than ${rivalSide.label}${ofTestSet(testSet)}`
      : `Where ${side.label} and ${human} disagree most${ofTestSet(testSet)}`,
    recipe: { ...recipeOf(study), ...query },
    columns: [
      { key: 'segment', label: 'Segment' },
      { key: 'label', label: 'System' },
      ...scoreColumns('human', humanAxis(study, 'segment')),
      ...scoreColumns('metric', side.label),
      ...(rivalSide ? scoreColumns('rival', rivalSide.label) : []),
      { key: 'gap', label: rival === undefined ? 'Gap' : 'Nearer by', digits: 0 },
    ],
    rows,
    summary: unscored
      ? `${unscored.label} has no scores for the judged segments.`
      : rivalSide &&
        `${side.label} is nearer to ${human} on ${cells.length.toLocaleString('en')} outputs, and ${rivalSide.label} on ${behind.toLocaleString('en')}.`,
    notes: [
      'A percentile places a score among those of all judged outputs, 100 being the best.',
      ...selectionNotes(study),
    ],
  };
}

function percentiles(scores: Float64Array): Float64Array {
  return averageRanks(scores).map((rank) => (100 * (rank - 0.5)) / scores.length);
}
