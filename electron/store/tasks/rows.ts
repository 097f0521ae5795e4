import { msg } from '@shared/messages';
import { AssayError } from '@shared/support/errors';
import type { TaskDetail, TaskKind } from '@shared/model/records';
import type { Campaign } from '../campaigns';
import type { Database } from '../database';
import type { StoredOutput } from '../judgments';
import { fromJson, sql, sqlValue } from '../sql';

/** One annotator in one campaign. */
export interface Assignee {
  campaign: Campaign;
  annotator: number;
  name: string;
}

export interface Task {
  key: number;
  id: string;
  annotator: number | null;
  position: number;
  segment: number | null;
  kind: TaskKind;
  shown: StoredOutput[];
  detail: TaskDetail;
  done: 0 | 1;
  withdrawn: 0 | 1;
}

const BROKEN = 'SELECT key FROM all_segments WHERE broken';
/** Its segment is not confirmed as broken. Where none is, the first test spares a count from reading the rows. */
export const SOUND = `(NOT EXISTS (${BROKEN}) OR segment IS NULL OR segment NOT IN (${BROKEN}))`;

export const OPEN = 'done = 0 AND withdrawn = 0';
/** A withdrawn task that was answered after all still belongs to its annotator's work. */
export const HELD = '(done OR NOT withdrawn)';

/** The open and the held tasks that their annotator sees: nobody is asked about a broken segment. */
export const ASKED = `${OPEN} AND ${SOUND}`;
export const LISTED = `(done OR (NOT withdrawn AND ${SOUND}))`;

export function selectTasks(db: Database, clause: string, ...values: unknown[]): Task[] {
  const query = `SELECT key, id, annotator, position, segment, kind, shown, detail, done, withdrawn FROM tasks WHERE ${clause}`;
  return sql<Omit<Task, 'shown' | 'detail'> & { shown: string; detail: string | null }>(db, query)
    .all(...values)
    .map((row) => ({
      ...row,
      shown: JSON.parse(row.shown) as StoredOutput[],
      detail: fromJson<TaskDetail>(row.detail) ?? {},
    }));
}

export function openTasks(db: Database, { campaign, annotator }: Assignee, count: number): Task[] {
  return selectTasks(
    db,
    `campaign = ? AND annotator = ? AND ${ASKED} ORDER BY position LIMIT ?`,
    campaign.key,
    annotator,
    count,
  );
}

export function ownTask(db: Database, { campaign, annotator }: Assignee, id: string): Task {
  const task = selectTasks(db, 'id = ? AND campaign = ? AND annotator = ?', id, campaign.key, annotator).at(0);
  if (!task) throw new AssayError(msg('That task is not yours.'), 'forbidden');
  return task;
}

/** The annotator's rows of the document page that a task is on. Any other task is alone. */
export function rowsOfPage(db: Database, { campaign, annotator }: Assignee, task: Task): Task[] {
  const own = `detail ->> 'page' = ? AND +campaign = ? AND +annotator = ? AND (key = ? OR ${LISTED}) ORDER BY +position`;
  const { page } = task.detail;
  return page === undefined ? [task] : selectTasks(db, own, page, campaign.key, annotator, task.key);
}

export function lastPosition(db: Database, campaign: number, annotator: number | null): number {
  const query = 'SELECT position FROM all_tasks WHERE campaign = ? AND annotator IS ? ORDER BY position DESC LIMIT 1';
  return sqlValue<number>(db, query).get(campaign, annotator) ?? 0;
}

export function firstPosition(db: Database, campaign: number, annotator: number | null): number {
  const query = 'SELECT position FROM all_tasks WHERE campaign = ? AND annotator IS ? ORDER BY position LIMIT 1';
  return sqlValue<number>(db, query).get(campaign, annotator) ?? 1;
}

export function countTasks(db: Database, { campaign, annotator }: Assignee): { done: number; total: number } {
  const count = (state: string): number =>
    sqlValue<number>(db, `SELECT count(*) FROM tasks WHERE campaign = ? AND annotator = ? AND ${state}`).get(
      campaign.key,
      annotator,
    )!;
  const done = count('done = 1');
  return { done, total: done + count(ASKED) };
}

export function countDoneAfter(db: Database, { campaign, annotator }: Assignee, { position }: Task): number {
  const query = `SELECT count(*) FROM all_tasks INDEXED BY tasks_by_state
    WHERE campaign = ? AND annotator = ? AND done = 1 AND withdrawn IN (0, 1) AND position > ?
      AND batch NOT IN (SELECT key FROM pending_batches)`;
  return sqlValue<number>(db, query).get(campaign.key, annotator, position)!;
}

export function annotatorKey(db: Database, name: string): number | undefined {
  return sqlValue<number>(db, 'SELECT key FROM annotators WHERE name = ?').get(name);
}

/** Typed names as the project spells them. Taken for a newcomer, "ana" could become the second judge of Ana's items. */
export function knownNames(db: Database, typed: string[]): string[] {
  const names = sqlValue<string>(db, 'SELECT name FROM annotators').all();
  const exact = new Set(names);
  const spelling = new Map([...names, ...typed].toReversed().map((name) => [name.toLowerCase(), name]));
  return [...new Set(typed.map((name) => (exact.has(name) ? name : spelling.get(name.toLowerCase())!)))];
}

export function assigneeOf(db: Database, campaign: Campaign, name: string): Assignee {
  const annotator = annotatorKey(db, name);
  if (
    annotator === undefined ||
    !sql(db, 'SELECT 1 FROM tasks WHERE campaign = ? AND annotator = ? LIMIT 1').get(campaign.key, annotator)
  ) {
    throw new AssayError(`${name} has no tasks in this campaign.`, 'forbidden');
  }
  return { campaign, annotator, name };
}

/** Names a task's screen whatever the order of its outputs. That of a removed system stays on it, and counts for nobody. */
export function screenName({ segment, shown }: Pick<Task, 'segment' | 'shown'>, outputs = outputsName(shown)): string {
  return `${segment}:${outputs}`;
}

export function outputsName(shown: StoredOutput[]): string {
  return shown
    .map(({ systems }) => systems.join())
    .filter(Boolean)
    .sort()
    .join(' ');
}
