import type { Dataset, Format, LeaveOut } from '../format';
import { type Cell, delimitedChunks } from '../../tables/delimited';

const cannotCarry =
  'It has a row for each score or rank, with its texts: no spans, frames, edits, tasks, revisions or metric scores.';

const rowsOf = async (dataset: Dataset, leaveOut: LeaveOut): Promise<Iterable<Cell[]>> =>
  (await import('./tidy-rows')).tidyRows(dataset, leaveOut);

export function* spreadsheetText(rows: Iterable<Cell[]>, delimiter: ',' | '\t'): Iterable<string> {
  // Excel reads UTF-8 only after a byte-order mark, which pandas and R pass over.
  yield '\uFEFF';
  yield* delimitedChunks(rows, delimiter);
}

const delimited = (extension: string, delimiter: ',' | '\t'): Format => ({
  name: extension,
  label: `${extension.toUpperCase()} table`,
  writer: {
    extension,
    cannotCarry,
    write: async (dataset, leaveOut) => [
      { path: '', chunks: spreadsheetText(await rowsOf(dataset, leaveOut), delimiter) },
    ],
  },
});

/** They are read back as judgment tables. */
export const tidyTables: Format[] = [
  delimited('csv', ','),
  delimited('tsv', '\t'),
  {
    name: 'xlsx',
    label: 'Excel workbook',
    writer: {
      extension: 'xlsx',
      cannotCarry,
      async write(dataset, leaveOut) {
        const { workbookChunks } = await import('../xlsx/write');
        return [{ path: '', chunks: workbookChunks('Judgments', await rowsOf(dataset, leaveOut)) }];
      },
    },
  },
];
