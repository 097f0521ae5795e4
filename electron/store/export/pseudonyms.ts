import { createHmac } from 'node:crypto';
import { PSEUDONYM } from '@shared/text/hide-names';
import type { Database } from '../database';
import { privateSetting } from '../settings';
import { sql } from '../sql';

/** Whether this is a project, or its copy in memory with further files laid over it. */
export function hasLastingSecret(db: Database): boolean {
  return !db.memory || privateSetting<boolean>(db, 'is-copy') === true;
}

/**
 * The key of everything that hides a name. Files read into memory have no lasting secret, and should give the same
 * report each time, so theirs comes from the answers. Anyone can work that one out: it must never be applied to a name.
 */
export function pseudonymKey(db: Database): string {
  if (hasLastingSecret(db)) return privateSetting<string>(db, 'pseudonym-secret')!;
  const answers = `SELECT (SELECT max(key) FROM all_judgments), (SELECT group_concat(name) FROM test_sets),
    (SELECT group_concat(name) FROM systems),
    (SELECT group_concat(json_array(segment, shown, payload, created_at)) FROM (SELECT * FROM judgments ORDER BY key LIMIT 2000))`;
  return createHmac('sha256', '')
    .update(JSON.stringify(sql(db, answers).raw().get()))
    .digest('hex');
}

/**
 * Each annotator's pseudonym, by name. It cannot be traced by trying names, and it is the same in every export and
 * report of the project. A name that is already a pseudonym stays.
 */
export function pseudonymsOf(db: Database): Map<string, string> {
  const names = sql<string>(db, 'SELECT name FROM annotators ORDER BY key').pluck().all();
  const key = pseudonymKey(db);
  const taken = new Set(names.filter((name) => PSEUDONYM.test(name)));
  return new Map(
    names.map((name, place) => {
      if (PSEUDONYM.test(name)) return [name, name];
      const digits = createHmac('sha256', key)
        .update(hasLastingSecret(db) ? name : String(place))
        .digest('hex');
      let length = 6;
      while (taken.has(`annotator-${digits.slice(0, length)}`)) length++;
      taken.add(`annotator-${digits.slice(0, length)}`);
      return [name, `annotator-${digits.slice(0, length)}`];
    }),
  );
}
