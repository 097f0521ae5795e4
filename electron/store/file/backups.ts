// Backups are ordinary projects, in a folder beside the project. A name holds the time and the reason.
import { mkdirSync, rmSync, statfsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Backup, BackupReason } from '@shared/api/teams';
import { AssayError } from '@shared/model/errors';
import type { Database } from './connection';
import { copyProject, UNFINISHED } from './copies';
import { namesIn } from './disk';
import { refuseDamaged } from './failures';

export const BACKUPS_SUFFIX = '-backups';

const KEPT_LATEST = 5;
const KEPT_DAYS = 7;
const DAY_MS = 86_400_000;
const UNFINISHED_FOR_MS = 3_600_000;

const NAME = /^(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d\.\d{3}Z)-(automatic|manual|before-upgrade|before-restore)\.assay$/;

export function backupsFolder(project: string): string {
  return project + BACKUPS_SUFFIX;
}

/** Newest first. */
export function listBackups(project: string): Backup[] {
  const folder = backupsFolder(project);
  return namesIn(folder)
    .flatMap((name) => {
      const [, hour, minute, second, reason] = NAME.exec(name) ?? [];
      const bytes = reason && statSync(join(folder, name), { throwIfNoEntry: false })?.size;
      return bytes
        ? [{ name, madeAt: Date.parse(`${hour}:${minute}:${second}`), reason: reason as BackupReason, bytes }]
        : [];
    })
    .sort((one, other) => other.madeAt - one.madeAt);
}

export function newBackupPath(project: string, reason: BackupReason | 'damaged'): string {
  mkdirSync(backupsFolder(project), { recursive: true });
  return join(backupsFolder(project), `${new Date().toISOString().replaceAll(':', '-')}-${reason}.assay`);
}

export function backUp(db: Database, reason: BackupReason): string {
  // A copy can be sound although its original has lost rows, and it would push good backups out.
  refuseDamaged(db);
  const path = newBackupPath(db.name, reason);
  copyProject(db, path);
  rotate(db.name);
  return path;
}

export function hasChangedSinceBackup(project: string): boolean {
  // Only a log with something in it is a change: opening a project makes an empty one.
  const files = ['', '-wal'].flatMap((suffix) => statSync(project + suffix, { throwIfNoEntry: false }) ?? []);
  const changedAt = Math.max(...files.filter(({ size }) => size > 0).map(({ mtimeMs }) => mtimeMs));
  // File times lag the clock by a few milliseconds, so a near tie counts as a change.
  return changedAt + 20 >= (listBackups(project).at(0)?.madeAt ?? 0);
}

/** Makes an automatic backup if the project has changed since the last one. */
export function backUpChanges(db: Database): void {
  if (!hasChangedSinceBackup(db.name)) return;
  const { bavail, bsize } = statfsSync(dirname(db.name));
  // A backup must not take the room that the next judgments need.
  if (bavail * bsize < 3 * statSync(db.name).size) throw new AssayError('The disk is nearly full.', 'storage');
  backUp(db, 'automatic');
}

/** Of the automatic backups, the latest few stay, and the last one of each recent day of work. Others always stay. */
export function expiredBackups(newestFirst: Backup[]): Backup[] {
  const automatic = newestFirst.filter(({ reason }) => reason === 'automatic');
  const dayOf = ({ madeAt }: Backup): number => Math.floor(madeAt / DAY_MS);
  const daily = automatic.filter((backup, at) => at === 0 || dayOf(backup) !== dayOf(automatic[at - 1]));
  return automatic.slice(KEPT_LATEST).filter((backup) => !daily.slice(0, KEPT_DAYS).includes(backup));
}

function rotate(project: string): void {
  const folder = backupsFolder(project);
  const abandoned = namesIn(folder).filter(
    (name) =>
      name.includes(UNFINISHED) &&
      Date.now() - (statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0) > UNFINISHED_FOR_MS,
  );
  for (const name of [...abandoned, ...expiredBackups(listBackups(project)).map((backup) => backup.name)])
    rmSync(join(folder, name), { force: true });
}
