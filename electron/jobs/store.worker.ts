import { setImmediate as nextTurn } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { AssayError, toFailure } from '@shared/model/errors';
import type { MainSide, Outcome, StoreCall, ThreadSetup, ThreadSide } from '../core/store-thread';
import { handlers } from '../operations';
import type { Context } from '../operations/handler';
import { openProject, withCopyOf, type Database } from '../store/database';
import { beginPromptly } from '../store/file/connection';
import { copyProject } from '../store/file/copies';
import { isSameFile } from '../store/file/disk';
import { DamagedFile, explained, hasCode } from '../store/file/failures';
import { restoreBackup } from '../store/file/restore';

const PROGRESS_INTERVAL_MS = 50;
const CALLS_PER_COMMIT = 64;

const port = parentPort!;
const { path, ...opening } = workerData as ThreadSetup;
const queue: { call: StoreCall; answer: (outcome: Outcome) => void }[] = [];
let db: Database | undefined;
let working: Promise<void> | undefined;

const main = createBirpc<MainSide, ThreadSide>(
  {
    run: (call) =>
      new Promise((answer) => {
        queue.push({ call, answer });
        working ??= work();
      }),
    restore: (backup) => outcomeOf(() => restoreBackup(path, backup)),
    copyTo: (destination) => outcomeOf(() => withCopyOf(path, (copy) => copyProject(copy, destination))),
    close: () => void close(),
  },
  {
    post: (message) => port.postMessage(message),
    on: (listener) => port.on('message', listener),
    eventNames: ['progress'],
    // An output that cannot be sent then fails its own call, and not the thread.
    onGeneralError: () => true,
  },
);

/** One call at a time, so that no handler finds another's transaction or iterator open on the connection. */
async function work(): Promise<void> {
  // Between turns, answers leave and the calls that came meanwhile join the queue.
  for (await nextTurn(); queue.length > 0; await nextTurn()) {
    const alone = queue.findIndex(({ call }) => !call.sharesCommit || call.readOnly);
    const sharing = Math.min(alone < 0 ? queue.length : alone, CALLS_PER_COMMIT);
    const taken = queue.splice(0, sharing || 1);
    const calls = taken.map(({ call }) => call);
    const outcomes = db && sharing > 0 ? await runTogether(db, calls) : await runEach(calls);
    taken.forEach(({ answer }, at) => answer(outcomes[at]));
  }
  working = undefined;
}

/** Flushing to disk is most of a save's time, so saves that waited together share one. None is answered before it. */
async function runTogether(db: Database, calls: StoreCall[]): Promise<Outcome[]> {
  try {
    beginPromptly(db);
    const outcomes: Outcome[] = [];
    for (const call of calls) if (db.inTransaction) outcomes.push(await run(call));
    // Some failures, such as a full disk, undo the whole transaction.
    if (!db.inTransaction) return runEach(calls);
    db.exec('COMMIT');
    return outcomes;
  } catch (error) {
    if (db.inTransaction) db.exec('ROLLBACK');
    return calls.map((call) => failed(error, call));
  }
}

async function runEach(calls: StoreCall[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const call of calls) outcomes.push(await run(call));
  return outcomes;
}

function run(call: StoreCall): Promise<Outcome> {
  const handler = handlers[call.operation as keyof typeof handlers] as (input: unknown, context: Context) => unknown;
  return outcomeOf(async () => {
    db ??= openProject(path, opening);
    if (call.readOnly) db.pragma('query_only = ON');
    try {
      return await handler(call.input, contextFor(db, call));
    } finally {
      if (call.readOnly) db.pragma('query_only = OFF');
    }
  }, call);
}

function contextFor(db: Database, { caller, files, job }: StoreCall): Context {
  let reportedAt = 0;
  return {
    db,
    caller,
    report(progress) {
      if (job && Atomics.load(job.cancelled, 0)) throw new AssayError('Cancelled.', 'cancelled');
      if (!job || Date.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
      reportedAt = Date.now();
      void main.progress(job.name, progress);
    },
    pathOf(handle) {
      const file = files.get(handle);
      if (!file) throw new AssayError('That file is no longer available. Choose it again.', 'missing');
      // Reading the project as a plain file would drop SQLite's locks on it, and writing would destroy it.
      if (isSameFile(file, path)) throw new AssayError('That is the open project itself. Choose another file.');
      return file;
    },
  };
}

function outcomeOf(task: () => Promise<unknown>, call?: StoreCall): Promise<Outcome> {
  return task().then(
    (output) => ({ output }),
    (error: unknown) => failed(error, call),
  );
}

function failed(error: unknown, call: StoreCall | undefined): Outcome {
  if (process.env.ASSAY_DEBUG && !(error instanceof AssayError)) console.error(error);
  // Even a file's name can give away the systems that it compares.
  const told = explained(error, call?.caller.role === 'annotator' ? 'The project' : path);
  const cause = told instanceof DamagedFile ? 'damage' : hasCode(error, 'SQLITE_READONLY') ? 'read-only' : undefined;
  return { failure: toFailure(told), cause };
}

async function close(): Promise<void> {
  await working;
  db?.close();
  port.close();
}
