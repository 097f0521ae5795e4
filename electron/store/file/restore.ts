import { existsSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { AssayError } from '@shared/model/errors';
import { backUp, backupsFolder, listBackups, newBackupPath } from './backups';
import { copyClosedFile, copyProject, UNFINISHED } from './copies';
import { moveIntoPlace } from './disk';
import { openProject, withCopyOf, type Database } from '../database';
import { DamagedFile, explained } from './failures';
import { forgetLinks } from '../links';
import { privateSetting } from '../settings';
import { sql } from '../sql';

/**
 * Puts a backup in the project's place, and returns where the state that it replaces was saved.
 * The caller has closed the project. Until the last step, one rename, the project is as it was.
 */
export async function restoreBackup(project: string, name: string): Promise<string | undefined> {
  if (!listBackups(project).some((backup) => backup.name === name))
    throw new AssayError(`${basename(project)} has no backup named ${name}.`, 'missing');
  return withCopyOf(join(backupsFolder(project), name), (backup) => replace(project, backup), { check: 'thorough' });
}

function replace(project: string, backup: Database): string | undefined {
  const restored = project + UNFINISHED;
  const present = existsSync(project) ? openAlone(project) : undefined;
  try {
    if (present) keepAccess(present, backup);
    copyProject(backup, restored);
    const saved = present ? backUp(present, 'before-restore') : saveDamaged(project);
    present?.close();
    for (const suffix of ['-wal', '-shm']) rmSync(project + suffix, { force: true });
    moveIntoPlace(restored, project);
    return saved;
  } finally {
    present?.close();
    rmSync(restored, { force: true });
  }
}

/** The project with every other program locked out, or undefined if it is damaged. */
function openAlone(project: string): Database | undefined {
  let db: Database | undefined;
  try {
    db = openProject(project);
    // Leaving WAL mode empties the log, and fails while any other program has the project open.
    for (const setting of ['busy_timeout = 500', 'journal_mode = DELETE', 'locking_mode = EXCLUSIVE'])
      db.pragma(setting);
    return db.exec('BEGIN EXCLUSIVE; COMMIT');
  } catch (error) {
    db?.close();
    const failure = explained(error, project);
    if (failure instanceof DamagedFile) return undefined;
    throw failure;
  }
}

function saveDamaged(project: string): string | undefined {
  if (!existsSync(project)) return undefined;
  const saved = newBackupPath(project, 'damaged');
  copyClosedFile(project, saved);
  return saved;
}

/** Going back must neither revive a revoked link nor break one that was handed out since. */
function keepAccess(present: Database, backup: Database): void {
  if (privateSetting(present, 'project-id') !== privateSetting(backup, 'project-id')) return;
  forgetLinks(backup);
  for (const row of sql<string[]>(present, 'SELECT name, value FROM private_settings').raw().all())
    sql(backup, 'INSERT OR REPLACE INTO private_settings VALUES (?, ?)').run(...row);
}
