import type { ReactNode } from 'react';
import { overviewTables, statisticLabel } from '@shared/statistics/correlation/layouts';
import { STATISTICS } from '@shared/statistics/correlation/statistics';
import { DataTable } from '../../ui/DataTable';
import { Notice } from '../../ui/status';
import { unbroken } from '../cells';
import { useFigures } from '../provenance/use-figures';
import { Analysed } from '../workers/analysis';
import { useCorrelation } from './use-correlation';
import { figureOfRow, type View } from './view';

/** All statistics and groupings at the chosen level. Each grouping appears as soon as it is done. */
export function EveryStatistic({ view }: { view: View }): ReactNode {
  const analysis = useCorrelation('correlate', view.data, {
    ...view.options,
    levels: [view.task.level],
    statistics: STATISTICS,
  });
  const { cell, dialog } = useFigures(view.data);
  return (
    <>
      <Analysed analysis={analysis} progressive>
        {(result) =>
          overviewTables(result, statisticLabel).map((table) => {
            if (table.rows.length === 0)
              return (
                <Notice key={table.title}>
                  {table.title}: {table.notes?.join(' ')}
                </Notice>
              );
            const cells = STATISTICS.map((statistic) => [
              statistic,
              cell<(typeof table.rows)[number]>(({ details }) =>
                figureOfRow(
                  view,
                  details.find((row) => row.statistic === statistic)!,
                ),
              ),
            ]);
            return (
              <DataTable key={table.title} table={table} cells={{ ...Object.fromEntries(cells), label: unbroken }} />
            );
          })
        }
      </Analysed>
      {dialog}
    </>
  );
}
