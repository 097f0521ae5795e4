// A draft goes to the browser at once and to the project a moment later, so neither a crash nor a reload loses it.
import type { TaskView } from '@shared/api/tasks';
import { call } from '../app/operations';

const SEND_AFTER_MS = 500;

export interface Work {
  campaign: number;
  /** Named only when the organiser judges on this machine. */
  annotator?: string;
}

/** A practice answer that has been checked. The first one is what is kept, since the feedback gives the solution away. */
export interface Attempt {
  first: unknown;
  verdict: 'right' | 'wrong' | 'changed';
}

export interface Draft {
  /** The protocol's own draft. */
  screen?: unknown;
  attempt?: Attempt;
  comment: string;
  brokenSource: boolean;
  activeMs: number;
  /** The saved answer that the draft started from. Once there is a newer one, the draft is stale. */
  parent?: string;
}

export class DraftKeeper {
  /** The work so far: a draft if there is one, or else what goes with the saved answer. */
  current: Draft;
  private readonly key: string;
  private readonly address: Work & { task: string };
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isClosed = false;

  constructor(project: string, work: Work, { id, answer, draft }: TaskView) {
    this.key = `draft ${project} ${id}`;
    this.address = { ...work, task: id };
    // The browser holds a draft only until the project has it, so the browser's is the newer.
    const drafts = [JSON.parse(localStorage.getItem(this.key) ?? 'null'), draft] as (Draft | null | undefined)[];
    const fresh = {
      comment: answer?.comment ?? '',
      brokenSource: answer?.brokenSource ?? false,
      activeMs: 0,
      parent: answer?.id,
    };
    this.current = drafts.find((each) => each && each.parent === answer?.id) ?? fresh;
  }

  change(changes: Partial<Draft>): void {
    this.current = { ...this.current, ...changes };
    if (this.isClosed) return;
    const written = JSON.stringify(this.current);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.send(written), SEND_AFTER_MS);
    localStorage.setItem(this.key, written);
  }

  /** The answer is saved, so the draft has done its job. */
  close(): void {
    this.isClosed = true;
    clearTimeout(this.timer);
    localStorage.removeItem(this.key);
  }

  private async send(written: string): Promise<void> {
    try {
      await call('tasks.saveDraft', { ...this.address, draft: this.current });
      if (localStorage.getItem(this.key) === written) localStorage.removeItem(this.key);
    } catch {
      // The browser still has it, and the next change tries again.
    }
  }
}
