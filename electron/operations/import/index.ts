import { baseName } from '@shared/formats/file-names';
import type { Format, InputFile, ReadContext } from '@shared/formats/format';
import type { ImportOptions } from '@shared/formats/options';
import { inReadingOrder, recognise, unrecognised } from '@shared/formats/read-files';
import type { ImportReport, ReportedFile } from '@shared/formats/report';
import { FileError, fileError } from '@shared/formats/text';
import { lineFiles, roleOf } from '@shared/formats/texts/lines';
import { listed } from '@shared/text/phrases';
import { AssayError } from '@shared/model/errors';
import type { ReportProgress } from '@shared/model/progress';
import type { DatasetRecord } from '@shared/model/records';
import type { Database } from '../../store/database';
import { type Place, writeDataset } from '../../store/dataset-writer';
import { CopyCheck } from '../../store/import/copy-check';
import { anchorWaitingSpans, sortSegments } from '../../store/import/join-texts';
import { ImportView } from '../../store/import/known-data';
import { noteSegmentFacts } from '../../store/test-sets';
import { findFiles, type FoundFile, type NamedPath } from './input-files';

const STEPS_PER_REPORT = 4096;

/** Which format reads each file. */
export interface ImportPlan {
  files: FoundFile[];
  formats: Map<InputFile, Format>;
  options: ImportOptions;
}

interface Watchers {
  report?: ReportProgress;
  /** Everything is checked and counted, and nothing is kept. */
  dryRun?: boolean;
  onRecord?: (record: DatasetRecord) => void;
}

/** Reads files, folders and archives into a project: all of them, or nothing. */
export async function importFiles(
  db: Database,
  paths: (string | NamedPath)[],
  options: ImportOptions = {},
  report?: ReportProgress,
): Promise<ImportReport> {
  return runImport(db, await planImport(paths, options), { report });
}

export async function planImport(paths: (string | NamedPath)[], options: ImportOptions): Promise<ImportPlan> {
  const files = await findFiles(paths, options);
  const formats = new Map<InputFile, Format>();
  for (const file of files) {
    const format = recognise(file, files, options);
    if (format) formats.set(file, format);
  }
  return { files, formats, options };
}

export function describeFiles({ files, formats, options }: ImportPlan): ReportedFile[] {
  return files.map((file) => {
    const format = formats.get(file);
    const role = format === lineFiles ? roleOf(file.name, options) : options.roles?.[file.name];
    return { name: file.name, format: format?.name, label: format?.label, role };
  });
}

export async function runImport(
  db: Database,
  plan: ImportPlan,
  { report, dryRun, onRecord }: Watchers = {},
): Promise<ImportReport> {
  const { files, formats, options } = plan;
  const strange = files.filter((file) => !formats.has(file) && options.roles?.[file.name] !== 'ignore');
  const refused = strange.find(({ isMember }) => !isMember || formats.size === 0);
  if (refused) throw unrecognised(refused);
  if (formats.size === 0) throw new AssayError('There are no files to import.');

  const notes = new Map<string, ImportReport['notes'][number]>();
  const testSets = new Set<string>();
  const givenTexts = new Set<string>();
  let place: Place = { file: '' };
  let steps = 0;
  let isEmpty = true;
  const note: ReadContext['note'] = (outcome, what, count = 1) => {
    if (count === 0) return;
    const entry = notes.get(what) ?? { outcome, what, count: 0 };
    notes.set(what, entry);
    entry.count += count;
  };
  note('left out', `files of no known format (${listed(strange.map(({ name }) => baseName(name)))})`, strange.length);
  const step = (): void => {
    if (steps++ % STEPS_PER_REPORT !== 0) return;
    const total = files.find(({ name }) => name === place.file)?.estimatedLines;
    report?.({ label: `Reading ${place.file}`, done: Math.min(place.line ?? 0, total ?? Infinity), total });
  };

  const written = await writeDataset(
    db,
    async (add, flush) => {
      const known = new ImportView(db, flush, note);
      let copies: CopyCheck | undefined;
      const context: ReadContext = {
        options,
        known,
        note,
        at(file, line) {
          place = { file, line };
          step();
        },
        add(record) {
          isEmpty &&= record.type === 'testSet';
          if ('testSet' in record) testSets.add(record.testSet);
          if (record.type === 'text') givenTexts.add(record.testSet);
          step();
          if (record.type === 'judgment') copies?.see(record, place.file, place.line);
          known.observe(record);
          onRecord?.(record);
          add(record, place);
        },
      };
      try {
        for (const { reader, files: own } of inReadingOrder(formats)) {
          copies = new CopyCheck(db, known, reader.namesNoCriterion === true && !options.criterion);
          context.at(own[0].name);
          await reader.read(own, context);
          copies.finish();
          flush();
        }
      } catch (error) {
        const needsPlace = error instanceof AssayError && error.kind === 'invalid' && !(error instanceof FileError);
        throw needsPlace && place.file ? fileError(place.file, place.line, error.message) : error;
      }
      if (isEmpty && ![...formats.values()].some(({ name }) => name === 'jsonl') && !notes.size) {
        throw fileError(files[0].name, undefined, 'there is nothing in it to import.');
      }
      report?.({ label: 'Finishing', done: 0 });
    },
    {
      dryRun,
      beforePublish() {
        for (const testSet of testSets) sortSegments(db, testSet);
        for (const testSet of testSets) noteSegmentFacts(db, testSet);
        for (const testSet of givenTexts) anchorWaitingSpans(db, testSet);
      },
    },
  );
  return { files: describeFiles(plan), testSets: [...testSets], ...written, notes: [...notes.values()] };
}
