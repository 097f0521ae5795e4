import { AssayError } from '../../model/errors';
import type { ReportProgress } from '../../model/progress';
import { ofTestSet } from '../../model/test-set-name';
import type { Column, Table } from '../../tables/table';
import type { CorrelationData, CorrelationOptions } from './options';
import { arrangementOf, measurePanel } from './panel';
import { rowsOf, withRanks, type CorrelationRow } from './rows';
import { appliesTo, USUAL_STATISTICS, type Level } from './statistics';
import { prepareStudy, type Study } from './study';
import { groupingsAt } from './tasks';
import { cautionsOf, notesOf, recipeOf, summaryOf, type PanelRows } from './wording';

export interface CorrelationTable extends Table<CorrelationRow> {
  /** Those of the notes that a reader must see before trusting the figures. */
  cautions: string[];
}

const DEFAULT_LEVELS: Level[] = ['segment', 'system'];

/**
 * How well each metric agrees with one human source: a row for every level, grouping and statistic asked for. The table
 * so far is reported as the progress's `detail`.
 */
export function correlate(
  data: CorrelationData,
  options: CorrelationOptions,
  report?: ReportProgress,
): CorrelationTable {
  const { levels = DEFAULT_LEVELS, groupings, statistics = USUAL_STATISTICS, significance = false } = options;
  const study = prepareStudy(data, options);
  const steps = levels
    .flatMap((level) => groupingsAt(data.table, level).map((grouping) => ({ level, grouping })))
    // Where a level has one grouping only, asking for another is no reason to leave the level out.
    .filter(
      ({ level, grouping }) =>
        !groupings || groupings.includes(grouping) || groupingsAt(data.table, level).length === 1,
    )
    .map((step) => ({
      ...step,
      own: statistics.filter((statistic) => appliesTo(statistic, step.level, step.grouping)),
    }))
    .filter(({ own }) => own.length > 0);
  if (steps.length === 0) {
    throw new AssayError(
      `There is no ${statistics.join(' or ')} at that level and grouping. The pairwise accuracies compare systems, and the pairwise difference Pearson groups by item.`,
    );
  }

  const recipe = { ...recipeOf(study), levels, groupings, statistics, significance };
  const done: PanelRows[] = [];
  steps.forEach(({ level, grouping, own }, step) => {
    const reportPart =
      (from: number, share: number): ReportProgress =>
      (progress) =>
        report?.({
          label: progress.label,
          done: step + from + (share * progress.done) / (progress.total ?? 1),
          total: steps.length,
        });
    const panel = measurePanel(arrangementOf(study, level, grouping), own, reportPart(0, significance ? 0.5 : 1));
    const part = { level, unitKind: panel.layer.unitKind, cells: panel.sample.human.length, rows: rowsOf(panel) };
    done.push(part);
    report?.({
      label: 'Correlating',
      done: step + (significance ? 0.5 : 1),
      total: steps.length,
      detail: tableOf(study, recipe, done),
    });
    if (significance) part.rows = withRanks(panel, part.rows, reportPart(0.5, 0.5));
  });
  return tableOf(study, recipe, done);
}

function tableOf(study: Study, recipe: Table['recipe'], panels: PanelRows[]): CorrelationTable {
  const { human, testSet } = study.data.table;
  const rows = panels.flatMap((panel) => panel.rows);
  const cautions = cautionsOf(study, panels);
  return {
    title: `Metrics against ${human}${ofTestSet(testSet)}`,
    recipe,
    columns: [
      ...COLUMNS,
      ...(rows.some(({ rank }) => rank !== undefined) ? RANK_COLUMNS : []),
      ...negationColumn(rows),
      { key: 'reason', label: 'Why undefined' },
    ],
    rows,
    summary: summaryOf(study, rows),
    notes: [...cautions, ...notesOf(study, panels)],
    cautions,
  };
}

const COLUMNS: Column[] = [
  { key: 'testSet', label: 'Test set' },
  { key: 'human', label: 'Human' },
  { key: 'metric', label: 'Metric' },
  { key: 'level', label: 'Level' },
  { key: 'grouping', label: 'Grouping' },
  { key: 'statistic', label: 'Statistic' },
  { key: 'value', label: 'Value', digits: 4 },
  { key: 'low', label: 'Low', digits: 4 },
  { key: 'high', label: 'High', digits: 4 },
  { key: 'n', label: 'n' },
];

export function negationColumn(rows: CorrelationRow[]): Column[] {
  return rows.some(({ negated }) => negated) ? [{ key: 'negated', label: 'Negated' }] : [];
}

export const RANK_COLUMNS: Column[] = [
  { key: 'rank', label: 'WMT rank' },
  { key: 'strictRank', label: 'Strict rank' },
];
