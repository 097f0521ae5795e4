// Temporary folders hold project data, so none may outlast the process that made it for long.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { namesIn } from './disk';

const NAME = /^\.assay-temporary-(\d+)-\w{6}$/;

/** Those that are still there when the process exits go with it. */
const inUse = new Set<string>();
const removeAll = (): void => inUse.forEach(removeTemporaryFolder);

/** A new folder that only this user can read. */
export function temporaryFolder(parent = tmpdir()): string {
  sweepTemporaryFolders(parent);
  const folder = mkdtempSync(join(parent, `.assay-temporary-${process.pid}-`));
  if (inUse.size === 0) process.on('exit', removeAll);
  inUse.add(folder);
  return folder;
}

export function removeTemporaryFolder(folder: string): void {
  if (inUse.delete(folder) && inUse.size === 0) process.off('exit', removeAll);
  try {
    // On Windows, a virus scanner can hold a new file for a moment.
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // It is another user's, or is still held. The work that used it has not failed, and a later sweep tries again.
  }
}

/** Removes the folders of processes that were killed, or stopped with Ctrl+C. */
export function sweepTemporaryFolders(parent = tmpdir()): void {
  for (const name of namesIn(parent)) {
    const owner = NAME.exec(name)?.[1];
    if (owner && !isRunning(Number(owner))) removeTemporaryFolder(join(parent, name));
  }
}

export function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
