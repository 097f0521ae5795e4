import * as z from 'zod';
import { sumBy } from '../support/arrays';
import { AssayError } from '../support/errors';
import { groupBy } from '../support/group-by';
import type { ReportProgress } from '../support/progress';
import { humanCeiling } from '../statistics/correlation/ceiling';
import { metricAgainstMetric, significanceTable } from '../statistics/correlation/comparisons';
import { correlate as correlations, type CorrelationTable } from '../statistics/correlation/correlate';
import { rankingOptionsOf } from '../statistics/correlation/human-scores';
import { metricsByTasks, type MetricsByTasks } from '../statistics/correlation/across-layouts';
import { acrossTestSets, ownPlan, type TaskTable } from '../statistics/correlation/across-test-sets';
import { documentTables, readableTables } from '../statistics/correlation/layouts';
import {
  METRIC_TESTS,
  metricNamesOf,
  onlyTask,
  SYSTEM_BASES,
  type CorrelationData,
} from '../statistics/correlation/options';
import { disagreements, scatterTable } from '../statistics/correlation/points';
import { GROUPINGS, LEVELS, STATISTICS } from '../statistics/correlation/statistics';
import { isOf, nearestTask, type Task } from '../statistics/correlation/tasks';
import { variantsNamed, WMT_YEARS, wmtPlan } from '../statistics/correlation/wmt-tasks';
import type { Table } from '../tables/table';
import { listed } from '../text/phrases';
import { defineAnalysis, forEachPart, type LoadContext } from './analysis';
import { option } from '../support/flags';
import { joinedTable } from './joined-table';
import { directedTable, loadJudgments, loadMetrics, selectTestSets, withinTestSets } from './judgments';
import { across, anyNumber, count, judgmentOptions, metrics, names, systemScoreOptions } from './options';
import { checkOutdated } from './outdated-metrics';
import { requireKnown } from './require-known';

const options = {
  ...judgmentOptions,
  ...systemScoreOptions,
  normalise: option(z.enum(['none', 'z']), 'z: standardise each annotator’s scores first', { value: 'how' }),
  metrics,
  excludeMetrics: option(names, 'leave these metrics out', { flag: 'exclude-metric' }),
  humanMetrics: option(names, 'other human judgments to treat as metrics as well', { flag: 'human-metric' }),
  significance: option(z.boolean(), 'rank the metrics by tests of their differences'),
  levels: option(z.array(z.enum(LEVELS)), 'by default segment and system', { flag: 'level' }),
  groupings: option(z.array(z.enum(GROUPINGS)), 'by default all', { flag: 'grouping' }),
  statistics: option(z.array(z.enum(STATISTICS)), 'by default all but tau-hties and pairwise-difference-pearson', {
    flag: 'statistic',
  }),
  test: option(z.enum(METRIC_TESTS), 'the test behind the ranks of ungrouped Pearson'),
  systemBasis: option(z.enum(SYSTEM_BASES), 'where systems’ metric scores come from', { value: 'basis' }),
  includeReferences: option(z.boolean(), 'count judged references as systems'),
  darrThreshold: option(anyNumber.min(0, 'It must be 0 or more.'), 'the smallest human difference that DARR counts'),
  focus: option(z.string(), 'for points and disagreements: the metric to show', { value: 'metric' }),
  betterThan: option(z.string(), 'for disagreements: list where others do better than this one', {
    value: 'metric',
    implies: { show: 'disagreements' },
  }),
  across,
  task: option(
    z.enum(WMT_YEARS),
    'that year’s meta-evaluation: its language pairs, statistics, references and weights',
    {
      value: 'year',
      implies: { show: 'tasks' },
    },
  ),
  top: option(count, 'how many disagreements (default: 20) or points (default: all) to list'),
};

type Options = z.output<z.ZodObject<typeof options>>;

const DISAGREEMENTS_LISTED = 20;

async function withTask<Given extends Options & { show: string }>(
  recipe: Given,
  { source }: LoadContext,
): Promise<Given> {
  if ((recipe.task !== undefined) !== (recipe.show === 'tasks'))
    throw new AssayError(`--show tasks and --task ${WMT_YEARS.join('|')} go together, and with no other table.`);
  if (recipe.task === undefined) return recipe;
  const stored = (await selectTestSets(source, recipe.testSet)).flatMap((own) => own.metrics);
  const [only, excludeMetrics, lowerIsBetter] = [recipe.metrics, recipe.excludeMetrics, recipe.lowerIsBetter].map(
    (named) => named?.flatMap((name) => variantsNamed(name, stored)),
  );
  return { ...recipe, metrics: only, excludeMetrics, lowerIsBetter };
}

/** Each selected human source that has a metric to be compared with. `metrics` may also name another human source. */
async function load(given: Options & { show: string }, context: LoadContext): Promise<CorrelationData[]> {
  const recipe = await withTask(given, context);
  const { source, warn } = context;
  const { betterThan, excludeMetrics: without = [], humanMetrics = [], lowerIsBetter } = recipe;
  const only = recipe.metrics && [...recipe.metrics, ...(betterThan === undefined ? [] : [betterThan])];
  const selected = withinTestSets(await loadJudgments(recipe, context), recipe.across);
  const judged = selected.filter(({ table }) => !table.criterion.ofDocuments);
  if (judged.length === 0 && selected.length > 0)
    throw new AssayError('Metrics score segments, so they cannot be compared with scores of whole documents.');
  const sources = await source.humanSources();
  const testSets = await selectTestSets(source, recipe.testSet);
  checkOutdated(testSets, { named: only, needsSome: humanMetrics.length === 0 }, warn);
  const stored = testSets.flatMap((own) => own.metrics);
  requireKnown(
    'metric',
    [...(only ?? []), ...without, ...humanMetrics],
    [...stored, ...sources.map((own) => own.human)],
  );

  const all: Required<CorrelationData>[] = [];
  for (const { index, table } of judged) {
    const metrics = await loadMetrics(source, index.name, { only, without: [...without, table.human], lowerIsBetter });
    const others = sources
      .filter(({ testSet, human }) => testSet === index.name && human !== table.human)
      .filter(({ human }) => humanMetrics.includes(human) || only?.includes(human))
      .filter(({ human }) => !metrics.some(({ metric }) => metric === human));
    const humans = await Promise.all(others.map((other) => directedTable(source, other, recipe)));
    all.push({ index, table, metrics, humans });
  }
  const usable = all.filter((data) => metricNamesOf(data).length > 0);
  if (usable.length === 0) {
    throw new AssayError(
      'There are no metric scores to compare with these judgments. Give files of them with --scores, compute some with "assay score --project", or name another human source with --metric.',
    );
  }
  const unscored = [...new Set(all.map(({ index }) => index.name))].filter(
    (name) => !usable.some(({ index }) => index.name === name),
  );
  if (unscored.length > 0)
    warn(
      `passed over ${listed(unscored, unscored.length)}, which ${unscored.length === 1 ? 'has' : 'have'} no metric scores`,
    );
  return usable;
}

/** For a view of a single statistic. What the recipe leaves open is what leads for these judgments. */
function oneTask({ table }: CorrelationData, { levels = [], groupings = [], statistics = [] }: Options): Task {
  if (Math.max(levels.length, groupings.length, statistics.length) > 1)
    throw new AssayError('This table takes one level, one grouping and one statistic.');
  const [level, grouping, statistic] = [levels.at(0), groupings.at(0), statistics.at(0)];
  const task = nearestTask(table, { level, grouping, statistic });
  if (task.statistic !== (statistic ?? task.statistic) || task.grouping !== (grouping ?? task.grouping))
    throw new AssayError(`That statistic and grouping do not apply to ${table.human} at ${task.level} level.`);
  return task;
}

function layOutCorrelations(table: CorrelationTable, format: string, { statistics }: Options): Table<object>[] {
  const isSingle = table.rows.every(isOf(table.rows[0]));
  const hasValues = table.rows.some(({ value }) => value !== null);
  if (format !== 'text' && !isSingle && hasValues) return documentTables(table);
  return readableTables(table, isSingle || statistics !== undefined);
}

/** A table for each criterion: adequacy and fluency are different questions, and are never averaged. */
function byTestSet(parts: CorrelationData[], given: Options, report: ReportProgress): MetricsByTasks[] {
  return [...groupBy(parts, ({ table }) => table.criterion.name)].map(([criterion, alike]) =>
    metricsByTasks(acrossTestSets(ownPlan(criterion, alike, given), report)),
  );
}

function bestMetric(data: CorrelationData, given: Options): string {
  const task = oneTask(data, given);
  return correlations(data, { ...given, ...onlyTask(task), significance: false }).rows[0].metric;
}

/** A part with fewer metric scores than this is done before a thread has started and compiled its code. */
const SCORES_WORTH_A_THREAD = 200_000;

function largeParts(parts: CorrelationData[]): CorrelationData[][] | undefined {
  const scores = sumBy(parts, (data) => data.table.segment.length * metricNamesOf(data).length);
  return scores >= SCORES_WORTH_A_THREAD * parts.length ? parts.map((data) => [data]) : undefined;
}

export const correlate = defineAnalysis({
  name: 'correlate',
  description: 'measure how well metrics agree with human judgments',
  options,
  load,
  views: {
    correlations: {
      label: 'Correlations',
      run: forEachPart(correlations),
      // Chosen statistics alone are quick at any size.
      shares: (parts, { significance, statistics }) => (significance || !statistics ? largeParts(parts) : undefined),
      layOut: layOutCorrelations,
    },
    significance: {
      label: 'Significance',
      run: (parts, given, report) => parts.map((data) => significanceTable(data, oneTask(data, given), given, report)),
      shares: largeParts,
    },
    metrics: {
      label: 'Metric against metric',
      run: (parts, given, report) =>
        parts.map((data) => metricAgainstMetric(data, oneTask(data, given), given, report)),
    },
    points: {
      label: 'Scatter plot',
      run: (parts, given) =>
        parts.map((data) => {
          const query = { level: oneTask(data, given).level, metric: given.focus ?? bestMetric(data, given) };
          return scatterTable(data, { ...query, most: given.top }, given);
        }),
    },
    disagreements: {
      label: 'Disagreements',
      run: (parts, given) => {
        const { focus, betterThan, top: count = DISAGREEMENTS_LISTED } = given;
        return parts.flatMap((data) =>
          (focus === undefined ? metricNamesOf(data).filter((metric) => metric !== betterThan) : [focus]).map(
            (metric) => disagreements(data, { metric, betterThan, count }, given),
          ),
        );
      },
    },
    ceiling: {
      label: 'The human ceiling',
      run: (parts, given, report) => parts.map((data) => humanCeiling(data, oneTask(data, given), given, report)),
    },
    'test-sets': { label: 'Across test sets', run: byTestSet },
    tasks: {
      label: 'WMT’s meta-evaluation',
      run: (parts, given, report) => [acrossTestSets(wmtPlan(given.task!, parts, given), report)],
      layOut: (table: TaskTable) => [metricsByTasks(table)],
    },
    systems: {
      label: 'Human and metric scores',
      run: (parts, given, report) =>
        parts.map((data) => joinedTable(data, rankingOptionsOf(data.table, given), report)),
    },
  },
});
