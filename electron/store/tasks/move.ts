import { randomId } from '@shared/model/ids';
import type { Database } from '../database';
import { sql } from '../sql';
import { lastPosition, OPEN, selectTasks, type Task } from './rows';

/**
 * Gives unanswered items to another annotator, or to the pool. The receiver gets copies and the originals are only
 * withdrawn, since an answer to one may be waiting in a browser or a work package.
 */
export function moveTasks(db: Database, campaign: number, items: Task[], receiver: number | null): void {
  if (items.length === 0) return;
  const copy = sql(
    db,
    `INSERT INTO all_tasks (id, campaign, annotator, position, segment, kind, shown, detail, drawn_at)
     SELECT ?, campaign, ?, ?, segment, kind, shown, ?, ? FROM all_tasks WHERE key = ?`,
  );
  let position = lastPosition(db, campaign, receiver);
  const moved = new Map(items.map(({ id }) => [id, randomId()]));
  const holders = [...new Set(items.map(({ annotator }) => annotator))];
  const controls = holders
    .flatMap((holder) =>
      selectTasks(db, `campaign = ? AND annotator IS ? AND ${OPEN} AND kind <> 'item'`, campaign, holder),
    )
    .filter(({ detail }) => moved.has(detail.original ?? ''));
  const inOrder = [...items, ...controls].sort(
    (one, other) => one.annotator! - other.annotator! || one.position - other.position,
  );
  for (const task of inOrder) {
    const detail = { ...task.detail, original: moved.get(task.detail.original ?? '') };
    const drawnAt = receiver !== null && detail.bundle !== undefined ? Date.now() : null;
    copy.run(moved.get(task.id) ?? randomId(), receiver, ++position, JSON.stringify(detail), drawnAt, task.key);
    withdraw(db, task);
  }
}

export function withdraw(db: Database, { key }: Task): void {
  sql(
    db,
    `UPDATE all_tasks SET detail = json_set(coalesce(detail, '{}'), '$.withdrawn', json('true')) WHERE key = ?`,
  ).run(key);
}
