import type { ChartConfiguration } from 'chart.js';
import { useCallback, useState, type ReactNode } from 'react';
import { recipeFrom } from '@shared/analyses/choices';
import { roughHours, type PowerOptions, type PowerRow, type PowerTable } from '@shared/statistics/ranking/power';
import { upTo } from '@shared/support/arrays';
import { ChartFrame, type Palette } from '../../charts/ChartFrame';
import { DataTable } from '../../ui/DataTable';
import { Checkbox, NumberField, Select } from '../../ui/fields';
import { Finding, Row, Stack } from '../../ui/layout';
import { Traced, useFigures } from '../provenance/Traced';
import { useScope } from '../scope';
import { digitsOf } from './figures';
import { RankingMethod } from './RankingMethod';
import { ReplaySection } from './ReplaySection';

type Plan = Pick<PowerOptions, 'planned' | 'seconds'>;

const DEFINITION = {
  label: 'Power',
  formula:
    'Judgments needed = judgments so far × ((z for the test’s level + z for the power) × standard error / lead)². The standard error is that of the lead, over documents or segments.',
  citation: 'Cohen 1988; Card et al. 2020',
};

const ROUGH =
  'For an 80% chance of significance, if the present lead is the true one. For close systems this is rough.';

export function PowerTab(): ReactNode {
  const [plan, setPlan] = useState<Plan>({});
  const change = (changes: Plan): void => setPlan({ ...plan, ...changes });
  return (
    <Stack>
      <RankingMethod />
      <Traced recipe={recipeFrom(useScope().choices, { analysis: 'rank', show: 'power', ...plan })}>
        {(table) =>
          table.rows.length === 0 ? <Finding>{table.summary}</Finding> : <Prospects table={table} change={change} />
        }
      </Traced>
      <ReplaySection />
    </Stack>
  );
}

function Prospects({ table, change }: { table: PowerTable; change: (changes: Plan) => void }): ReactNode {
  const { rows, planned, seconds } = table;
  const [chosen, setChosen] = useState('');
  const [allPairs, setAllPairs] = useState(false);
  const { cell } = useFigures();
  const keyOf = ({ system, opponent }: PowerRow): string => JSON.stringify([system, opponent]);
  const pair = rows.find((row) => keyOf(row) === chosen) ?? rows.find(({ separated }) => !separated) ?? rows[0];
  const opens = cell(({ system, opponent, label, opponentLabel, outlook }: PowerRow) => ({
    title: `${label} against ${opponentLabel}`,
    statement: outlook,
    definition: DEFINITION,
    method: [DEFINITION.formula, ...table.assumptions],
    judgments: { systems: [system, opponent] },
  }));
  const hours = seconds === undefined ? '' : ` (${roughHours((planned * seconds) / 3600)})`;
  return (
    <>
      <Finding>
        {pair.outlook}
        {pair.detectable !== null &&
          ` A campaign of ${planned.toLocaleString('en')} judgments${hours} can detect a difference of ${pair.detectable.toFixed(digitsOf(table, 'detectable'))}.`}
      </Finding>
      <Row>
        <Select
          label="Systems"
          value={keyOf(pair)}
          choices={rows.map((row) => ({ value: keyOf(row), label: `${row.label} against ${row.opponentLabel}` }))}
          onChange={setChosen}
        />
        <NumberField
          label="Planned judgments"
          min={1}
          step={1}
          value={planned}
          onChange={(count) => change({ planned: count })}
        />
        <NumberField
          label="Seconds a judgment (0: unknown)"
          min={0}
          step="any"
          value={Number((seconds ?? 0).toFixed(1))}
          onChange={(time) => change({ seconds: time || undefined })}
        />
      </Row>
      {pair.detectable !== null && <PowerCurve table={table} pair={pair} detectable={pair.detectable} />}
      <DataTable
        table={allPairs ? table : { ...table, rows: rows.filter(({ neighbours }) => neighbours) }}
        notes={[...(table.notes ?? []).filter((note) => !table.assumptions.includes(note)), ROUGH]}
        cells={{
          moreJudgments: (row, text) =>
            opens(row, row.moreJudgments?.toLocaleString('en', { maximumSignificantDigits: 2 }) ?? text),
        }}
        actions={rows.length > 1 && <Checkbox label="Every pair" value={allPairs} onChange={setAllPairs} />}
      />
    </>
  );
}

const CURVE_POINTS = 60;

function PowerCurve({
  table: { judgments, planned },
  pair,
  detectable,
}: {
  table: PowerTable;
  pair: PowerRow;
  detectable: number;
}): ReactNode {
  const configure = useCallback(
    (palette: Palette): ChartConfiguration<'scatter'> => {
      const from = Number((Math.min(judgments, planned) / 4).toPrecision(1));
      const to = 2 * Math.max(2 * judgments, planned, judgments + (pair.moreJudgments ?? 0));
      const at = (x: number): { x: number; y: number } => ({ x, y: detectable * Math.sqrt(planned / x) });
      const curve = upTo(CURVE_POINTS + 1).map((step) => at(from * (to / from) ** (step / CURVE_POINTS)));
      const line = (colour: string) => ({
        showLine: true,
        pointRadius: 0,
        borderWidth: 2,
        borderColor: colour,
        backgroundColor: colour,
      });
      return {
        type: 'scatter',
        data: {
          datasets: [
            { label: 'Judged so far', data: [at(judgments)], pointRadius: 5, backgroundColor: palette.ink },
            ...(planned === judgments
              ? []
              : [
                  {
                    label: 'Planned',
                    data: [at(planned)],
                    pointRadius: 6,
                    pointStyle: 'rectRot',
                    backgroundColor: palette.series[2],
                  },
                ]),
            { label: 'Smallest detectable difference', data: curve, ...line(palette.series[0]) },
            {
              label: 'Present lead',
              data: [from, to].map((x) => ({ x, y: pair.difference })),
              borderDash: [5, 4],
              ...line(palette.series[1]),
            },
          ],
        },
        options: {
          scales: {
            x: {
              type: 'logarithmic',
              min: from,
              max: to,
              title: { display: true, text: 'Judgments in all' },
              ticks: { maxTicksLimit: 8, maxRotation: 0, includeBounds: false },
            },
            y: { beginAtZero: true, title: { display: true, text: 'Difference in score' } },
          },
          plugins: { legend: { labels: { usePointStyle: true, boxHeight: 7 } } },
        },
      };
    },
    [judgments, planned, pair, detectable],
  );
  return (
    <ChartFrame
      title={`What more judging can detect: ${pair.label} against ${pair.opponentLabel}`}
      configure={configure}
    />
  );
}
