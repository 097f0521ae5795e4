import { delimitedChunks, type Cell } from './delimited';
import { asLatex } from './latex';
import { captionOf, cellsOf, cellText, isNumeric, type Column, type Row, type Table, type TableFormat } from './table';

type AnyTable = Table<object>;

export function renderTable(table: AnyTable, format: TableFormat): string {
  return RENDERERS[format](table);
}

function asText(table: AnyTable): string {
  const cells = cellsOf(table);
  const numeric = table.columns.map((column) => isNumeric(table, column));
  const widths = table.columns.map((_, at) => cells.reduce((widest, row) => Math.max(widest, row[at].length), 0));
  const lines = cells.map((row) =>
    row
      .map((cell, at) => (numeric[at] ? cell.padStart(widths[at]) : cell.padEnd(widths[at])))
      .join('  ')
      .trimEnd(),
  );
  const parts = [[table.title, table.summary], lines, table.notes ?? []].map((part) => part.filter(Boolean).join('\n'));
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

function asJson({ recipe, rows, summary, notes }: AnyTable): string {
  return `${JSON.stringify({ recipe, rows, summary, notes }, null, 1)}\n`;
}

function asCsv({ columns, rows }: AnyTable): string {
  const cell = (row: object, column: Column): Cell => {
    const value = (row as Row)[column.key];
    if (value === null || Number.isNaN(value)) return undefined;
    return typeof value === 'number' ? value : cellText(row, column);
  };
  const lines = [columns.map(({ label }) => label), ...rows.map((row) => columns.map((column) => cell(row, column)))];
  return [...delimitedChunks(lines, ',')].join('');
}

function asMarkdown(table: AnyTable): string {
  const escaped = (text: string): string => text.replace(/[\\`*_[\]<>|&~]/g, '\\$&').replace(/\s*[\r\n]\s*/g, ' ');
  const [header, ...body] = cellsOf(table).map((row) => row.map(escaped));
  const rule = table.columns.map((column) => (isNumeric(table, column) ? '--:' : '---'));
  const lines = [header, rule, ...body].map((row) => `| ${row.join(' | ')} |\n`);
  return [...lines, ...captionOf(table).map((note) => `\n${escaped(note)}\n`)].join('');
}

const RENDERERS: Record<TableFormat, (table: AnyTable) => string> = {
  text: asText,
  json: asJson,
  csv: asCsv,
  markdown: asMarkdown,
  latex: asLatex,
};
