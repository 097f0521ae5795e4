import type { ExportFormat, ExportReport, ExportRequest } from '@shared/api/export';
import { formatNamed, formats } from '@shared/formats';
import type { OutputFile } from '@shared/formats/format';
import type { ReportProgress } from '@shared/model/progress';
import type { Database } from '../../store/database';
import { Disguise } from '../../store/export/disguise';
import { scopeOf } from '../../store/export/export-scope';
import { StoredDataset } from '../../store/export/stored-dataset';

const RELEASE: ExportFormat = {
  name: 'release',
  label: 'Release bundle with a dataset card',
  cannotCarry:
    'It holds the final answers as tables and JSON Lines: no revisions or tasks, and no comments or clock times unless asked.',
};

const OURS_FIRST = ['jsonl', 'release', 'csv', 'tsv', 'xlsx'];

export function exportFormats(): ExportFormat[] {
  const writable = formats.flatMap(({ name, label, writer }) =>
    writer ? [{ name, label, extension: writer.extension, cannotCarry: writer.cannotCarry }] : [],
  );
  const place = ({ name }: ExportFormat): number => OURS_FIRST.indexOf(name) + 1 || Infinity;
  return [RELEASE, ...writable].sort((one, other) => place(one) - place(other) || 0);
}

/** Hands `consume` the files of an export, which read the project as it was at one moment. */
export async function exportFiles(
  db: Database,
  request: ExportRequest,
  consume: (files: OutputFile[]) => void,
  report?: ReportProgress,
): Promise<ExportReport> {
  const writer = request.format === RELEASE.name ? undefined : formatNamed(request.format, 'writer').writer;
  const leftOut = new Map<string, number>();
  let renamed: ExportReport['renamed'] = [];
  db.exec('BEGIN');
  try {
    const scope = scopeOf(db, request);
    const stored = new StoredDataset(db, scope, report);
    const disguise = request.realNames ? undefined : new Disguise(db);
    const dataset = disguise?.over(stored) ?? stored;
    renamed = Array.from(disguise?.labels ?? [], ([from, to]) => ({ from, to }));
    consume(
      writer
        ? await writer.write(dataset, (what, count = 1) => leftOut.set(what, (leftOut.get(what) ?? 0) + count))
        : (await import('./release')).release(db, dataset, { scope, disguise }, request, report),
    );
  } finally {
    db.exec('ROLLBACK');
  }
  return { leftOut: Array.from(leftOut, ([what, count]) => ({ what, count })), renamed };
}
