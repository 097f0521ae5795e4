// What a correlation table says in words: its summary, its method and its cautions.
import { correlationNotes } from './metric-coverage';
import { METHODS } from '../ranking/definitions';
import { dataNotes, dataRecipe, type Definition } from '../provenance';
import { counted, listed } from '../../text/phrases';
import type { LevelScores } from './levels';
import { isPlain } from './metric-correlation';
import { MOST_SCORES_PERMUTED } from './perm-both';
import type { CorrelationRow } from './rows';
import { strictTestFor, type TestName } from './significance';
import { FEWEST_CLUSTERS, type Level } from './statistics';
import type { SelectedScores } from './selected-scores';
import { describePlace, describeTask, isOf, nearestTask, type Task } from './tasks';

/** Below this, a system-level correlation is mostly chance. */
const ENOUGH_SYSTEMS = 8;

export const TESTS: Record<TestName, Definition> = {
  'perm-both': {
    label: 'PERM-BOTH',
    formula:
      'Both metrics are standardised and swapped at random, score by score. p is the chance of a difference at least as large: from up to 1,000 draws on few scores, and from the normal limit of the draws on many.',
    citation: 'Deutsch, Dror and Roth 2021',
  },
  'pair-permutation': {
    label: 'the pair permutation test',
    formula:
      'Each metric is calibrated once, and their verdicts on each pair are swapped at random. p is the chance of a difference at least as large, from the binomial distribution.',
    citation: 'Freitag et al. 2023',
  },
  williams: {
    label: 'Williams’s test',
    formula:
      't = (r1 − r2) √((n − 1)(1 + r12)) / √(2K (n − 1) / (n − 3) + ((r1 + r2) / 2)² (1 − r12)³), where K = 1 − r1² − r2² − r12² + 2 r1 r2 r12. There are n − 3 degrees of freedom.',
    citation: 'Williams 1959; Graham and Baldwin 2014',
  },
  paired: {
    label: 'a paired t test on the jackknife',
    formula: 't = the difference / its standard error, which comes from leaving out each resampled unit in turn.',
    citation: 'Tukey 1958',
  },
};

export function strictTestOf({ level, statistic }: Task): Definition {
  const { label, formula, citation } = TESTS[strictTestFor(level, statistic)];
  return {
    label,
    formula: `${formula} p is two-sided, with Holm’s correction for all pairs of metrics.`,
    citation: `${citation}; Holm 1979`,
  };
}

export function recipeOf(selected: SelectedScores): Record<string, unknown> {
  const { data, options, metrics, systems, normalise, darrThreshold, systemBasis, leftOut, outputCounts } = selected;
  return {
    ...dataRecipe(data.table),
    ...options,
    normalise,
    darrThreshold,
    systemBasis,
    metrics: metrics.map(({ name, negated, signature }) => ({ name, negated, signature })),
    systems: systems.map((system) => data.index.systems[system]),
    leftOut,
    outputCounts,
  };
}

export function summaryOf({ data }: SelectedScores, rows: CorrelationRow[]): string {
  const defined = rows.filter(({ value }) => value !== null);
  const best = defined.find(isOf(nearestTask(data.table))) ?? defined.at(0);
  if (!best) return `No correlation can be given. ${rows.at(0)?.reason ?? 'There are no metric scores.'}`;
  const figure = `${describeTask(best)}: ${best.value?.toFixed(4)}`;
  const others = defined.filter(isOf(best)).slice(1);
  if (others.length === 0) return `${best.label} against ${best.human}, by ${figure}.`;

  const opening = `${best.label} agrees best with ${best.human} (${figure})`;
  if (best.strictRank === undefined) return `${opening}.`;
  const level = others.filter(({ strictRank }) => strictRank === 1).map(({ label }) => label);
  const lead = (best.value! - others[0].value!).toFixed(4);
  if (level.length === 0) return `${opening}, significantly ahead of ${others[0].label}, by ${lead}.`;
  return `${opening}, but cannot be told apart from ${listed(level)}.`;
}

export interface LevelRows {
  level: Level;
  clusterKind: LevelScores['clusterKind'];
  scores: number;
  rows: CorrelationRow[];
}

/** What a reader must know before trusting the figures. */
export function cautionsOf({ data, outputCounts, metrics }: SelectedScores, parts: LevelRows[]): string[] {
  const cautions: string[] = [];
  const signed = parts.flatMap(({ rows }) => rows).filter(({ statistic }) => SYMMETRIC.includes(statistic));
  const rowsOf = (metric: string): CorrelationRow[] => signed.filter((row) => row.metric === metric);
  const isBackwards = (rows: CorrelationRow[]): boolean =>
    rows.some(isSignificantlyNegative) && !rows.some(({ low }) => low !== null && low > 0);
  const backwards = metrics.filter(({ name }) => isBackwards(rowsOf(name)));
  for (const { label, negated } of backwards) {
    cautions.push(
      `${label} correlates significantly negatively with ${data.table.human}. Is ${negated ? 'lower' : 'higher'} really better for it?`,
    );
  }

  const calibrated = parts.flatMap(({ rows }) => rows).filter(({ level, allTies }) => level !== 'system' && allTies);
  const atBaseline = calibrated
    .filter(({ low, value, allTies = 0 }) => (low ?? value ?? 1) <= allTies)
    .filter((row) => !backwards.some(({ name }) => name === row.metric));
  for (const place of new Set(atBaseline.map(describePlace))) {
    const names = atBaseline.filter((row) => describePlace(row) === place).map(({ label }) => label);
    cautions.push(
      `At ${place}, calibrated accuracy is not significantly above that of calling every pair a tie for ${listed(names)}.`,
    );
  }

  const systems = parts.find(({ level }) => level === 'system')?.scores ?? 0;
  if (systems > 1 && systems < ENOUGH_SYSTEMS) {
    cautions.push(`${systems} systems are too few for a system-level correlation to mean much.`);
  }
  for (const { label, missingSystems } of metrics.filter((metric) => metric.missingSystems > 0)) {
    cautions.push(
      `${label} has no scores for ${counted(missingSystems, 'judged system')}, which no metric is then measured on.`,
    );
  }
  outputCounts.forEach(({ metric, outputs }, at) => {
    if (metric === undefined) return;
    const lost = counted(outputCounts[at - 1].outputs - outputs, 'judged output');
    cautions.push(`${metric} has no score for ${lost}, which no metric is then measured on.`);
  });
  return cautions;
}

/** A perfect reversal has no interval. */
function isSignificantlyNegative({ value, high, n }: CorrelationRow): boolean {
  return high === null ? value !== null && value < -0.99 && n >= FEWEST_CLUSTERS : high < 0;
}

/** Under these, a metric that knows nothing scores 0, however many ties it makes. */
const SYMMETRIC: Task['statistic'][] = ['pearson', 'spearman', 'kendall-b', 'kendall-c', 'tau-wmt13', 'tau-wmt14'];

export function selectionNotes(selected: SelectedScores): string[] {
  const { data, systems, incomplete, outputs, leftOut, metrics, options, systemBasis } = selected;
  const notes = [`The comparison covers ${counted(outputs.length, 'output')} of ${counted(systems.length, 'system')}.`];
  if (leftOut.length > 0)
    notes.push(`Left out: ${leftOut.map(({ system, reason }) => `${system} (${reason})`).join('; ')}.`);
  notes.push(...dataNotes(data.table, options));
  const labelled = data.metrics.map((table, at) => ({ ...table, label: metrics[at].label }));
  notes.push(...correlationNotes(labelled, data.index, incomplete, systemBasis === 'supplied'));
  const negated = metrics.filter((metric) => metric.negated).map(({ label }) => label);
  if (data.table.criterion.direction === 'lower') negated.unshift(data.table.human);
  if (negated.length > 0)
    notes.push(`Lower is better for ${listed(negated, Infinity)}, so the scores were negated first.`);
  return notes;
}

export function methodNotes(selected: SelectedScores, parts: LevelRows[]): string[] {
  const rows = parts.flatMap((part) => part.rows).filter(({ value }) => value !== null);
  const has = (test: (row: CorrelationRow) => boolean): boolean => rows.some(test);
  const notes: string[] = [];
  if (selected.data.table.yields === 'scores') {
    notes.push(
      `An output’s human score is the mean of its annotators’ ${selected.normalise === 'z' ? 'z-scores' : 'raw scores'}.`,
    );
    if (has(({ statistic }) => statistic === 'darr'))
      notes.push(`DARR counts pairs whose raw scores differ by ${selected.darrThreshold} or more.`);
  } else {
    notes.push('At segment level every judged pair counts once; for a document, an output scores its share of wins.');
  }
  if (has(({ level }) => level === 'system')) {
    const { method, allowsForSegments } = selected.goldSystems();
    const metricBasis =
      selected.systemBasis === 'supplied'
        ? 'the metrics’ own, for the whole test set'
        : `${allowsForSegments ? 'segment-adjusted ' : ''}means over the judged segments`;
    notes.push(
      `Systems’ human scores are ${method === 'supplied' ? 'as supplied' : `those of the ranking (${METHODS[method].label})`}; their metric scores are ${metricBasis}.`,
    );
  }
  const resampled = new Set(
    parts
      .filter((part) => part.rows.some(({ low }) => low !== null))
      .map(({ level, clusterKind }) => `${clusterKind} at ${level} level`),
  );
  if (resampled.size > 0) {
    notes.push(`95% intervals are from the jackknife on Fisher’s scale, leaving out whole ${listed([...resampled])}.`);
  }
  if (has(({ sampledScores }) => sampledScores !== undefined))
    notes.push(
      `There are too many pairs to calibrate ties on them all, so ε was chosen on a seeded sample of the outputs. The accuracy at that ε is exact.`,
    );

  const tests = [...new Set(rows.flatMap(({ test }) => test ?? []))];
  if (tests.length > 0 && selected.metrics.length > 1) {
    notes.push(
      `WMT rank: one-sided p ≤ 0.05, uncorrected, by ${listed(tests.map((test) => TESTS[test].label))}. WMT’s tests take every score, or every pair, as independent, and so can find more differences than there are.`,
      `Strict rank takes only the resampled units as independent: two-sided p ≤ 0.05, with Holm’s correction, by ${listed([...new Set(rows.map((row) => strictTestOf(row).label))])}.`,
    );
    const large = parts.filter(({ scores }) => scores > MOST_SCORES_PERMUTED);
    if (large.some((part) => part.rows.some(({ test, statistic }) => test === 'perm-both' && isPlain(statistic)))) {
      notes.push(
        `PERM-BOTH’s null distribution was estimated from a seeded sample of about ${counted(MOST_SCORES_PERMUTED, 'output')}.`,
      );
    }
  }
  return notes;
}
