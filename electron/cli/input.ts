import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ImportOptions } from '@shared/formats/options';
import { type Database, openInMemory, withProject } from '../store/database';
import { setPrivateSetting } from '../store/settings';
import { warn, withProgress } from './output';

/** The flags that settle what a file leaves open. */
export interface ReadingFlags extends Pick<
  ImportOptions,
  'encoding' | 'delimiter' | 'decimal' | 'quotes' | 'sheet' | 'wide'
> {
  column?: Record<string, string>;
}

interface InputFlags extends ReadingFlags {
  /** Files of metric scores to lay over the input. A project on disk is left as it is. */
  scores?: string[];
  /** The test set that those scores belong to. */
  testSet?: string;
}

export function withReadingOptions(command: Command): Command {
  const options = [
    new Option('--encoding <name>', 'the encoding of files that are not UTF-8'),
    new Option('--delimiter <character>', 'what separates the fields of a table').argParser(parseDelimiter),
    new Option('--decimal <mark>', 'the decimal mark of its numbers').choices(['point', 'comma']),
    new Option('--quotes <style>', 'whether quotation marks enclose fields, or are text').choices(['csv', 'none']),
    new Option('--sheet <name>', 'the one sheet of a workbook to read'),
    new Option('--column <ours=theirs>', 'the header of a column, such as annotator=Judge; repeatable').argParser(
      parseColumn,
    ),
    new Option('--wide <what>', 'what the columns of scores in a wide table are').choices([
      'annotators',
      'systems',
      'criteria',
      'metrics',
    ]),
  ];
  for (const option of options) command.addOption(option.helpGroup('Reading files:'));
  return command;
}

function parseDelimiter(text: string): string {
  const delimiter = text === 'tab' || text === '\\t' ? '\t' : text;
  if (delimiter.length !== 1 || /["\r\n]/.test(delimiter))
    throw new InvalidArgumentError('It must be one character, or "tab".');
  return delimiter;
}

function parseColumn(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const sign = text.indexOf('=');
  if (sign < 1) throw new InvalidArgumentError('Write it like annotator=Judge.');
  return { ...earlier, [text.slice(0, sign).trim().toLowerCase()]: text.slice(sign + 1) };
}

export function readingOptions({
  encoding,
  delimiter,
  decimal,
  quotes,
  sheet,
  wide,
  column,
}: ReadingFlags): ImportOptions {
  return { encoding, delimiter, decimal, quotes, sheet, wide, columns: column };
}

/** Runs `work` on INPUT: a project, or any files that `import` accepts, read into memory. */
export async function withInput<Result>(
  paths: string[],
  work: (db: Database) => Result | Promise<Result>,
  flags: InputFlags = {},
): Promise<Result> {
  const project = paths.find(isProject);
  const files = paths.filter((path) => path !== project);
  const scores = flags.scores ?? [];
  if (project && files.length + scores.length === 0) return withProject(project, work, { readOnly: true });
  const db = project ? await withProject(project, copyIntoMemory, { readOnly: true }) : openInMemory();
  try {
    if (files.length > 0) await read(db, files, readingOptions(flags));
    if (scores.length > 0)
      await read(db, scores, { ...readingOptions(flags), columns: undefined, testSet: flags.testSet });
    return await work(db);
  } finally {
    db.close();
  }
}

async function read(db: Database, paths: string[], options: ImportOptions): Promise<void> {
  const { importFiles } = await import('../operations/import');
  const { notes } = await withProgress((report) => importFiles(db, paths, options, report));
  for (const { outcome, what, count } of notes) if (outcome === 'left out') warn(`left out ${what}: ${count}`);
}

/** Only for a path that this process has not opened: closing any descriptor of a database drops SQLite's locks. */
function isProject(path: string): boolean {
  if (path.endsWith('.assay')) return true;
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  const [descriptor, start] = [openSync(path, 'r'), Buffer.alloc(16)];
  readSync(descriptor, start);
  closeSync(descriptor);
  return start.toString('latin1') === 'SQLite format 3\0';
}

function copyIntoMemory(db: Database): Database {
  const image = db.serialize();
  // These two bytes of the header ask for a write-ahead log, which a database in memory cannot have.
  image.fill(1, 18, 20);
  const copy = new (db.constructor as new (image: Buffer) => Database)(image);
  // This keeps the project's own pseudonyms.
  setPrivateSetting(copy, 'is-copy', true);
  return copy;
}
