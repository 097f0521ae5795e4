import type { ReportProgress } from '../../model/progress';
import type { Direction } from '../../model/records';
import type { MetricTable, TestSetIndex } from '../../model/score-tables';
import { resamplingUnits, type ResamplingUnits, type UnitKind } from '../../statistics/basics/resampling';
import { sumCounts } from '../corpus';
import { computedMetric } from '../index';
import type { Scorer } from '../metric';
import type { ResamplingRecipe } from '../resampling/recipe';
import { digitsOf, type MetricHeading, type ScoreRow } from './score-table';
import { estimateSystems } from '../resampling/significance';

/** A metric's stored scores, with counts that can be summed over any segments. */
export interface ScoreBasis {
  table: MetricTable;
  /** Whether a score is just the mean of segment scores, for want of the metric's own counts. */
  isMean: boolean;
  scoring: Pick<Scorer, 'width' | 'score' | 'describe' | 'segmentSignature'>;
  /** By system of the test set. */
  counts: (Float64Array | undefined)[];
}

export interface MetricSummary extends MetricHeading {
  direction: Direction;
  signature: string | null;
  references: string[];
  isMean?: boolean;
  /** What was resampled. */
  units?: UnitKind;
}

export interface OverviewRow extends ScoreRow {
  /** How many segments the system has scores for. */
  segments: number;
  /** Why there is no interval or test. */
  reason?: string;
}

export function meanBasis(table: MetricTable): ScoreBasis {
  const segments = table.segmentScores.length / table.systemScores.length;
  const counts = Array.from(table.systemScores, (_, system) => {
    const sums = new Float64Array(2 * segments);
    table.segmentScores.subarray(system * segments, (system + 1) * segments).forEach((score, segment) => {
      if (Number.isNaN(score)) return;
      sums[2 * segment] = score;
      sums[2 * segment + 1] = 1;
    });
    return sums;
  });
  return { table, isMean: true, counts, scoring: { width: 2, score: (sums) => sums[0] / sums[1] } };
}

export function summaryOf(table: MetricTable): MetricSummary {
  const { metric: name, direction, signature, references } = table;
  const own = computedMetric(name, signature);
  const scale = own ? own.scale : table.segmentScores.some((score) => Math.abs(score) > 30) ? 100 : 1;
  return { name, label: own?.label ?? name, digits: digitsOf({ scale }), direction, signature, references };
}

/** Of the given segments, those that a system has a score for. */
export function scoredSegments(
  { segmentScores, systemScores }: MetricTable,
  system: number,
  segments: number[],
): number[] {
  const first = (system * segmentScores.length) / systemScores.length;
  return segments.filter((segment) => !Number.isNaN(segmentScores[first + segment]));
}

function countsByUnit(
  counts: Float64Array,
  width: number,
  segments: number[],
  { count, unitOf }: ResamplingUnits,
): Float64Array {
  const sums = new Float64Array(count * width);
  for (const segment of segments) {
    for (let column = 0; column < width; column++)
      sums[unitOf[segment] * width + column] += counts[segment * width + column];
  }
  return sums;
}

export interface OverviewRecipe extends ResamplingRecipe {
  baseline?: string;
  units?: UnitKind | 'auto';
}

/**
 * Each system's score on the given segments. Intervals and tests need paired data, so they go to the systems that were
 * scored on the same segments as the baseline or, without one, as the system with the most.
 */
export function overviewOf(
  basis: ScoreBasis,
  index: TestSetIndex,
  segments: number[],
  recipe: OverviewRecipe,
  report?: ReportProgress,
): { summary: MetricSummary; rows: OverviewRow[] } {
  const { table, scoring, counts, isMean } = basis;
  const entries = index.systems.flatMap((system, at) => {
    const own = scoredSegments(table, at, segments);
    const supplied = table.systemScores[at];
    const sums = own.length > 0 && counts[at] ? sumCounts(counts[at], scoring.width, own) : undefined;
    if (!sums && Number.isNaN(supplied)) return [];
    const row: OverviewRow = {
      testSet: index.name,
      system,
      metric: table.metric,
      score: sums ? scoring.score(sums) : supplied,
      signature: table.signature ?? '',
      segments: own.length,
    };
    if (sums) row.detail = scoring.describe?.(sums);
    const whole = isMean && counts[at] ? scoring.score(sumCounts(counts[at], scoring.width)) : supplied;
    if (!sums || Math.abs(whole - supplied) > 1e-4 * Math.max(1, Math.abs(supplied))) {
      Object.assign(row, {
        score: supplied,
        reason: 'The score was supplied for the whole system, and is not the mean of segment scores.',
      });
    }
    return [{ row, own, counts: counts[at] }];
  });

  const candidates = entries.filter(({ row }) => !row.reason);
  const anchor =
    candidates.find(({ row }) => row.system === recipe.baseline) ??
    candidates.toSorted((one, other) => other.own.length - one.own.length).at(0);
  const summary: MetricSummary = { ...summaryOf(table), isMean };
  if (anchor && (recipe.resamples || recipe.test)) {
    const paired = candidates.filter(
      ({ own }) => own.length === anchor.own.length && own.every((segment, at) => segment === anchor.own[at]),
    );
    const units = resamplingUnits(index, anchor.own, recipe.units);
    const unitCounts = paired.map((entry) => countsByUnit(entry.counts!, scoring.width, entry.own, units));
    const baseline = paired.findIndex(({ row }) => row.system === recipe.baseline);
    estimateSystems(scoring, unitCounts, baseline, recipe, report).forEach((estimate, at) =>
      Object.assign(paired[at].row, estimate),
    );
    for (const entry of candidates)
      if (!paired.includes(entry)) entry.row.reason = `It was scored on other segments than ${anchor.row.system}.`;
    summary.units = units.kind;
  }
  return { summary, rows: entries.map(({ row }) => row) };
}
