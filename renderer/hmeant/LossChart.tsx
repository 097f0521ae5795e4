import type { ChartConfiguration } from 'chart.js';
import { useCallback, useState, type ReactNode } from 'react';
import { PARTS, WORDING } from '@shared/hmeant/roles';
import type { LossRow } from '@shared/hmeant/systems';
import type { Table } from '@shared/tables/table';
import { Button } from '../ui/Button';
import { ChartFrame, translucent, type Palette } from '../ui/ChartFrame';
import { DataTable } from '../ui/DataTable';

/** For each role and system, the share of the references' fillers that was lost and, paler, partly kept. */
export function LossChart({ losses }: { losses: Table<LossRow> }): ReactNode {
  const [asTable, setAsTable] = useState(false);
  const configure = useCallback(
    (palette: Palette): ChartConfiguration<'bar', (number | null)[]> => {
      const roles = PARTS.filter((part) => losses.rows.some((row) => row.role === part));
      const systems = [...new Map(losses.rows.map((row) => [row.system, row.label]))];
      const datasets = systems.flatMap(([system, label], at) =>
        (['lost', 'partial'] as const).map((outcome) => ({
          label: `${label}: ${outcome === 'lost' ? 'lost' : 'partly kept'}`,
          stack: system,
          backgroundColor: translucent(palette.series[at % palette.series.length], outcome === 'lost' ? 1 : 0.35),
          data: roles.map(
            (role) => losses.rows.find((row) => row.system === system && row.role === role)?.[outcome] ?? null,
          ),
        })),
      );
      return {
        type: 'bar',
        data: {
          labels: roles.map((role) => (role === 'other' ? 'Other' : [WORDING[role].label, WORDING[role].question])),
          datasets,
        },
        options: {
          locale: 'en',
          scales: {
            x: { stacked: true, grid: { display: false } },
            y: {
              stacked: true,
              min: 0,
              max: 1,
              ticks: { format: { style: 'percent' } },
              title: { display: true, text: 'Share of the references’ phrases' },
            },
          },
          plugins: { legend: { position: 'bottom', labels: { boxWidth: 12 } } },
        },
      };
    },
    [losses],
  );
  const toggle = (
    <Button look="quiet" keys="T" onClick={() => setAsTable(!asTable)}>
      {asTable ? 'Show the chart' : 'Show the figures'}
    </Button>
  );
  if (losses.rows.length === 0) return null;
  if (asTable) return <DataTable table={losses} actions={toggle} />;
  return <ChartFrame title="Roles that each system loses" configure={configure} actions={toggle} />;
}
