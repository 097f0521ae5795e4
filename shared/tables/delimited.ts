// Writes CSV and TSV. A spreadsheet runs a field that starts like a formula; an apostrophe before it keeps it text.
import Papa from 'papaparse';

export type Cell = string | number | undefined;

/** Text that already starts with apostrophes gets one more, so that `unguardFormula` can give it back. */
const STARTS_LIKE_FORMULA = /^'*[=+\-@\t\r]/;

export function delimitedLine(cells: Cell[], delimiter: ',' | '\t'): string {
  return `${Papa.unparse([cells], { delimiter, escapeFormulae: STARTS_LIKE_FORMULA })}\n`;
}

export function unguardFormula(text: string): string {
  return text.startsWith("'") && STARTS_LIKE_FORMULA.test(text) ? text.slice(1) : text;
}
