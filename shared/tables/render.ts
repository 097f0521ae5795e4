import { delimitedChunks, type Cell } from './delimited';
import { cellText, isNumeric, opensGroup, type Column, type Row, type Table, type TableFormat } from './table';

type AnyTable = Table<object>;

export function renderTable(table: AnyTable, format: TableFormat): string {
  return RENDERERS[format](table);
}

function cellsOf(table: AnyTable): string[][] {
  const header = table.columns.map((column) => column.label);
  return [header, ...table.rows.map((row) => table.columns.map((column) => cellText(row, column)))];
}

/** What follows a table in a document, where several tables could not otherwise be told apart. */
function captionOf({ title, notes = [] }: AnyTable): string[] {
  return [title, ...notes];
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

const LATEX_NAMES: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  // After a row's `\\`, a bracket or a star would be read as its argument.
  '[': '{[}',
  '*': '{*}',
  ...Object.fromEntries(Array.from('&%$#_{}', (symbol) => [symbol, `\\${symbol}`])),
  '–': '--',
  // pdfLaTeX stops at these unless they are set as mathematics.
  ...Object.fromEntries(
    Object.entries({
      α: 'alpha',
      β: 'beta',
      γ: 'gamma',
      δ: 'delta',
      ε: 'varepsilon',
      κ: 'kappa',
      λ: 'lambda',
      μ: 'mu',
      ρ: 'rho',
      σ: 'sigma',
      τ: 'tau',
      χ: 'chi',
      Δ: 'Delta',
      '≤': 'leq',
      '≥': 'geq',
      '↑': 'uparrow',
      '↓': 'downarrow',
      '→': 'rightarrow',
    }).map(([symbol, name]) => [symbol, `$\\${name}$`]),
  ),
  '−': '$-$',
};

function asLatex(table: AnyTable): string {
  const escaped = (text: string): string =>
    text.replace(/./gu, (symbol) => LATEX_NAMES[symbol] ?? symbol).replace(/\s+/g, ' ');
  const withMinus = (text: string): string => text.replace(/^-(?=[\d.]+$)/, '$$-$$');
  const [header, ...body] = cellsOf(table).map((row) => `${row.map(escaped).map(withMinus).join(' & ')} \\\\`);
  const alignment = table.columns.map((column) => (isNumeric(table, column) ? 'r' : 'l')).join('');
  const lines = [
    `\\begin{tabular}{${alignment}}`,
    '\\toprule',
    header,
    '\\midrule',
    ...body.flatMap((line, at) => (opensGroup(table, at) ? ['\\midrule', line] : line)),
    '\\bottomrule',
    '\\end{tabular}',
  ];
  const forTheCaption = [...captionOf(table), 'Needs the booktabs package.'].map(
    (note) => `% ${note.replace(/\s+/g, ' ')}`,
  );
  return `${[...lines, ...forTheCaption].join('\n')}\n`;
}

const RENDERERS: Record<TableFormat, (table: AnyTable) => string> = {
  text: asText,
  json: asJson,
  csv: asCsv,
  markdown: asMarkdown,
  latex: asLatex,
};
