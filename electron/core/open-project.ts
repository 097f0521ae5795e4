import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import type { Operation } from '@shared/api/operation';
import { packageLabel, type PackageLabel } from '@shared/api/teams';
import { AssayError, toFailure } from '@shared/model/errors';
import type { Progress } from '@shared/model/progress';
import { hasChangedSinceBackup } from '../store/file/backups';
import { connect, type Database } from '../store/file/connection';
import { annotatorWithKey } from '../store/links';
import { privateSetting } from '../store/settings';
import { warningAbout } from './project-files';
import { onOwnThread, outputOf, StoreThread, type Outcome, type StoreCall } from './store-thread';

const JOB_THREADS = 4;
const BACKUP_INTERVAL_MS = 10 * 60_000;
/** Up to this size a file is checked for damage within a blink. */
const QUICKLY_CHECKED_BYTES = 20 * 1024 * 1024;
/** A larger file would hold up quitting for many seconds, so its backup waits until it is next opened. */
const QUICKLY_COPIED_BYTES = 100 * 1024 * 1024;

interface Job {
  progress: Progress | null;
  cancelled: Int32Array;
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

function ownCall(operation: string): StoreCall {
  return { operation, input: {}, caller: { role: 'organiser' }, files: new Map() };
}

/**
 * The threads that serve one project. Saves have their own, so nothing queues ahead of them.
 * A project is written to only while it is known to be sound: a large one can be read while it is being checked.
 */
export class OpenProject {
  readonly path: string;
  readonly id: string;
  /** Present when the project is a work package. */
  readonly label: PackageLabel | undefined;
  warning: string | undefined;
  isDamaged = false;
  /** Present while the file is being checked. */
  checking: Promise<void> | undefined;
  private readonly writer: StoreThread;
  private readonly reader: StoreThread;
  private readonly jobThreads: StoreThread[];
  private readonly jobs = new Map<string, Job>();
  /** For single private settings only, so that checking a link waits for no thread. */
  private readonly settings: Database;
  private readonly backupTimer: NodeJS.Timeout;

  /** Checking and upgrading the file can take a while, so the writer does that before anything else touches it. */
  static async open(path: string, create: boolean): Promise<OpenProject> {
    const isLarge = sizeOf(path) > QUICKLY_CHECKED_BYTES;
    const writer = new StoreThread({ path, create, check: isLarge ? 'none' : 'quick' });
    try {
      outputOf(await writer.run(ownCall('project.id')));
      return new OpenProject(path, writer, isLarge);
    } catch (error) {
      await writer.close();
      throw error;
    }
  }

  private constructor(path: string, writer: StoreThread, needsCheck: boolean) {
    this.path = path;
    this.writer = writer;
    this.settings = connect(path);
    this.id = this.setting<string>('project-id')!;
    this.label = packageLabel.safeParse(this.setting('package')).data;
    this.reader = new StoreThread({ path, check: 'none' });
    this.reader.start();
    const note = (name: string, progress: Progress): void => {
      const job = this.jobs.get(name);
      if (job) job.progress = progress;
    };
    this.jobThreads = Array.from({ length: JOB_THREADS }, () => new StoreThread({ path, check: 'none' }, note));
    this.warning = warningAbout(path);
    this.backupTimer = setInterval(() => void this.maintain(), BACKUP_INTERVAL_MS).unref();
    if (needsCheck) this.check();
    void this.maintain();
  }

  setting<Value>(name: string): Value | undefined {
    return privateSetting<Value>(this.settings, name);
  }

  annotatorWithKey(key: string): string | undefined {
    return annotatorWithKey(this.settings, key);
  }

  async run(runs: Operation['runs'], call: StoreCall, job: string = randomUUID()): Promise<unknown> {
    const readOnly = this.isDamaged || this.checking !== undefined;
    const outcome = await this.send(runs, { ...call, readOnly }, job);
    if ('failure' in outcome && outcome.cause === 'damage') this.check();
    if (!('failure' in outcome && outcome.cause === 'read-only' && readOnly)) return outputOf(outcome);
    await this.checking;
    if (!this.isDamaged) return this.run(runs, call, job);
    // To an annotator's page, `offline` means to keep the answer and send it again, as it can after a restore.
    throw new AssayError(
      'The project is damaged, so nothing more is saved in it. Its organiser can restore a backup on Home.',
      call.caller.role === 'annotator' ? 'offline' : 'storage',
    );
  }

  progressOf(name: string): Progress | null {
    return this.jobs.get(name)?.progress ?? null;
  }

  cancel(name: string): void {
    const job = this.jobs.get(name);
    if (job) Atomics.store(job.cancelled, 0, 1);
  }

  /** The writer goes last and alone, so that its close folds the log into the file. */
  async close(): Promise<void> {
    clearInterval(this.backupTimer);
    for (const name of this.jobs.keys()) this.cancel(name);
    await Promise.all([this.reader, ...this.jobThreads].map((thread) => thread.close()));
    this.settings.close();
    await this.writer.close();
  }

  /** After `close`, whose last write would otherwise look like a change. If it fails, the next opening tries and warns. */
  async backUpClosed(): Promise<void> {
    if (this.isDamaged || sizeOf(this.path) > QUICKLY_COPIED_BYTES || !hasChangedSinceBackup(this.path)) return;
    await onOwnThread(this.path, (thread) => thread.run(ownCall('project.maintain'))).catch(() => {});
  }

  private async send(runs: Operation['runs'], call: StoreCall, name: string): Promise<Outcome> {
    if (runs !== 'job') return (runs === 'writer' ? this.writer : this.reader).run(call);
    const cancelled = new Int32Array(new SharedArrayBuffer(4));
    const idlest = this.jobThreads.reduce((best, thread) => (thread.load < best.load ? thread : best));
    this.jobs.set(name, { progress: null, cancelled });
    try {
      return await idlest.run({ ...call, job: { name, cancelled } });
    } finally {
      this.jobs.delete(name);
    }
  }

  private check(): void {
    if (this.isDamaged) return;
    this.checking ??= this.send('job', ownCall('project.check'), randomUUID())
      .then((outcome) => void (this.isDamaged = 'failure' in outcome && outcome.cause === 'damage'))
      .catch(() => {})
      .finally(() => (this.checking = undefined));
  }

  private async maintain(): Promise<void> {
    if (this.checking) await this.checking;
    if (this.isDamaged) return;
    try {
      await this.run('job', ownCall('project.maintain'));
      this.warning = warningAbout(this.path);
    } catch (error) {
      this.warning = `No backup was made. ${toFailure(error).message}`;
    }
  }
}
