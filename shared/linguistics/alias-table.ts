import Papa from 'papaparse';
import { fileError, splitLines } from '../formats/text';
import { fold } from './analyser/edits';
import type { Analysis, Mention } from './analysis';

/** The cells that have something in them. A quotation mark that never closes is text. */
function cellsOf(line: string, delimiter: string): string[] {
  const { data, errors } = Papa.parse<string[]>(line, { delimiter });
  return (errors.length > 0 ? line.split(delimiter) : data.flat()).map((cell) => cell.trim()).filter(Boolean);
}

/** Links names to identifiers, so that "the UN" and "United Nations" match. */
export class AliasTable {
  private readonly identifiers = new Map<string, string>();
  private longest = 0;

  /** Each row has an alias and then its identifier, unless a header puts "alias" second. */
  constructor(text: string, file: string) {
    const lines = splitLines(text);
    const count = (delimiter: string): number => lines.filter((line) => line.includes(delimiter)).length;
    const delimiter = ['\t', ';', '|', ','].reduce((best, next) => (count(next) > count(best) ? next : best));
    let aliasColumn = 0;
    lines.forEach((line, index) => {
      const cells = cellsOf(line, delimiter);
      const isTitle = cells.length === 1 && (this.identifiers.size === 0 || !/\p{L}/u.test(line));
      if (cells.length === 0 || isTitle) return;
      if (cells.length !== 2) throw fileError(file, index + 1, 'expected two cells, an alias and its identifier.');
      const header = cells.findIndex((cell) => /^alias(es)?$/i.test(cell));
      if (header >= 0) aliasColumn = header;
      else this.add(cells[aliasColumn], cells[1 - aliasColumn]);
    });
    if (this.identifiers.size === 0)
      throw fileError(file, undefined, 'expected rows of an alias and its identifier, separated by a tab or a comma.');
  }

  private add(alias: string, identifier: string): void {
    const key = fold(alias).replace(/\s/g, '');
    this.identifiers.set(key, identifier);
    this.longest = Math.max(this.longest, key.length);
  }

  /** The longest alias at each place. One word alone must be a name or have a capital, so that "us" is not the US. */
  readonly linksIn = ({ words }: Analysis): Mention[] => {
    const links: Mention[] = [];
    for (let first = 0; first < words.length; first++) {
      const standsAlone = words[first].upos === 'PROPN' || /\p{Lu}/u.test(words[first].form);
      let found: Mention | undefined;
      for (let last = first, key = ''; last < words.length && key.length < this.longest; last++) {
        const value = this.identifiers.get((key += fold(words[last].form)));
        if (value !== undefined && (last > first || standsAlone)) found = { first, last, value };
      }
      if (found) links.push(found);
      first = found?.last ?? first;
    }
    return links;
  };
}
