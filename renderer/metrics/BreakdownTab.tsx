import type { ChartConfiguration } from 'chart.js';
import { useCallback, useMemo, type ReactNode } from 'react';
import type { Breakdown } from '@shared/metrics/results/breakdown';
import type { Row as TableRow, Table } from '@shared/tables/table';
import { listed } from '@shared/text/phrases';
import { useRead } from '../app/operations';
import { ChartFrame, translucent, type Palette } from '../ui/ChartFrame';
import { DataTable } from '../ui/DataTable';
import { Select } from '../ui/fields';
import { Finding, Row, Stack } from '../ui/layout';
import { Loaded, Notice } from '../ui/status';
import { systemLabel, useChoice, useStoredMetric, type TabProps } from './choices';

const GROUPINGS = {
  domain: { label: 'Domain', plural: 'domains' },
  length: { label: 'Length in words', plural: 'length bands' },
  document: { label: 'Document', plural: 'documents' },
};
type Grouping = keyof typeof GROUPINGS;

const MOST_CHARTED_GROUPS = 30;

export default function BreakdownTab({ testSet }: TabProps): ReactNode {
  const [metric, metricSelect] = useStoredMetric(testSet.metrics);
  const has = { domain: testSet.domains.length > 0, length: true, document: testSet.documents > 0 };
  const groupings = (Object.keys(GROUPINGS) as Grouping[]).filter((grouping) => has[grouping]);
  const [by, setBy] = useChoice('by', groupings);
  const breakdown = useRead('metrics.breakdown', { testSet: testSet.name, metric, by });
  return (
    <Stack>
      <Row>
        {metricSelect}
        <Select
          label="Break down by"
          value={by}
          choices={groupings.map((value) => ({ value, label: GROUPINGS[value].label }))}
          onChange={setBy}
        />
      </Row>
      <Loaded query={breakdown}>
        {(data) =>
          data.groups.length > 0 ? (
            <Groups testSet={testSet} breakdown={data} by={by} />
          ) : (
            <Notice>{data.metric.label} has only system scores, so it cannot be broken down.</Notice>
          )
        }
      </Loaded>
    </Stack>
  );
}

/** A row's scores, each with whether it is the best of its group. */
function scoreCells(scores: (number | null)[], bestAt: (column: number) => number): TableRow {
  return Object.fromEntries(
    scores.flatMap((score, at): [string, unknown][] => [
      [`score${at}`, score ?? undefined],
      [`score${at}IsBest`, score === bestAt(at)],
    ]),
  );
}

function Groups({ testSet, breakdown, by }: TabProps & { breakdown: Breakdown; by: Grouping }): ReactNode {
  const { metric, groups } = breakdown;
  const systems = useMemo(() => breakdown.systems.map((name) => systemLabel(testSet, name)), [breakdown, testSet]);
  const bestOf = metric.direction === 'higher' ? Math.max : Math.min;
  const bests = groups.map(({ scores }) => bestOf(...scores.filter((score) => score !== null)));
  const winners = groups.map(({ scores }, group) => {
    const first = scores.indexOf(bests[group]);
    return first === scores.lastIndexOf(bests[group]) ? first : -1;
  });
  const wins = systems.map((_, system) => winners.filter((winner) => winner === system).length);
  const mostWins = Math.max(...wins);
  const leaders = systems.filter((_, system) => wins[system] === mostWins);
  const title = `${metric.label} by ${by}`;
  const groupsDown = {
    columns: [
      { key: 'name', label: GROUPINGS[by].label },
      { key: 'segments', label: 'Segments' },
      ...systems.map((label, at) => ({ key: `score${at}`, label, digits: metric.digits })),
    ],
    rows: groups.map(({ scores, ...group }, at) => ({ ...group, ...scoreCells(scores, () => bests[at]) })),
  };
  const systemsDown = {
    columns: [
      { key: 'system', label: 'System' },
      ...groups.map(({ name, segments }, at) => ({
        key: `score${at}`,
        label: `${name} (${segments.toLocaleString('en')})`,
        digits: metric.digits,
      })),
    ],
    rows: systems.map((system, at) => ({
      system,
      ...scoreCells(
        groups.map(({ scores }) => scores[at]),
        (group) => bests[group],
      ),
    })),
  };
  // The longer list runs down the page.
  const layout = systems.length > groups.length ? systemsDown : groupsDown;
  const table: Table = {
    title,
    recipe: { metric: metric.name, by },
    ...layout,
    notes: [
      `${metric.isMean ? 'Each figure is the mean of the group’s segment scores.' : 'Each group is scored as a test set of its own.'} ${layout === systemsDown ? 'Its number of segments is in brackets. ' : ''}Small groups vary widely by chance.`,
      ...(by === 'length'
        ? ['Length is the number of tokens in the first reference, or in the source where there are no references.']
        : []),
    ],
  };
  const cells = layout.columns.map(({ key }) => [
    key,
    (row: TableRow, text: string) => (row[`${key}IsBest`] ? <strong>{text}</strong> : text),
  ]);

  const configure = useCallback(
    (palette: Palette): ChartConfiguration<'line' | 'bar', (number | null)[]> => ({
      // Only lengths have an order for a line to follow.
      type: by === 'length' ? 'line' : 'bar',
      data: {
        labels: groups.map(({ name }) => name),
        datasets: systems.map((label, at) => ({
          label,
          data: groups.map(({ scores }) => scores[at]),
          borderWidth: 1.5,
          pointRadius: 5,
          pointStyle: (['circle', 'rect', 'triangle', 'rectRot'] as const)[at % 4],
          borderColor: palette.series[at % palette.series.length],
          backgroundColor: translucent(
            palette.series[at % palette.series.length],
            at < palette.series.length ? 1 : 0.25,
          ),
        })),
      },
      options: {
        interaction: { mode: 'index', intersect: false },
        plugins: { legend: { labels: { usePointStyle: by === 'length', boxWidth: 12 } } },
        scales: {
          x: { offset: true, title: { display: true, text: GROUPINGS[by].label } },
          y: { title: { display: true, text: `${metric.label} (${metric.direction} is better)` } },
        },
      },
    }),
    [groups, systems, metric, by],
  );

  return (
    <>
      <Finding>
        {mostWins > 0
          ? `${listed(leaders)} ${leaders.length > 1 ? 'each lead' : 'leads'} by ${metric.label} in ${mostWins} of ${groups.length} ${GROUPINGS[by].plural}.`
          : `No system leads by ${metric.label} in any of the ${GROUPINGS[by].plural}.`}
      </Finding>
      {groups.length <= MOST_CHARTED_GROUPS && <ChartFrame title={title} configure={configure} height={360} />}
      <DataTable table={table} cells={Object.fromEntries(cells)} />
    </>
  );
}
