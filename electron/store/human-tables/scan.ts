import type { ReportProgress } from '@shared/support/progress';
import type { TaskKind } from '@shared/model/records';
import { memoize } from '@shared/support/memoize';
import type { Database } from '../database';
import type { StoredOutput } from '../judgments';
import { sqlTuple } from '../sql';

export interface StoredJudgment {
  key: number;
  segment: number | null;
  annotator: number;
  kind: TaskKind;
  shown: StoredOutput[];
  payload: unknown;
  screen: string | null;
  activeMs: number | null;
  modelLabelled: boolean;
}

const KEYS_AT_A_TIME = 4096;

// Each in the form that is quickest to print and parse: no text where a number or null will do, and no needless reals.
const COLUMNS = [
  'key',
  'segment',
  'annotator',
  "nullif(kind, 'item')",
  'shown',
  'payload',
  'screen',
  'iif(active_ms = CAST(active_ms AS INTEGER), CAST(active_ms AS INTEGER), active_ms)',
  "origin = 'model-labelled'",
];

type Chunk = [
  keys: number[],
  segments: (number | null)[],
  annotators: number[],
  kinds: (TaskKind | null)[],
  shown: string[],
  payloads: (string | null)[],
  screens: (string | null)[],
  activeMs: (number | null)[],
  modelLabelled: (0 | 1)[],
];

// SQLite joins a few thousand rows into one JSON text a column, which is parsed far sooner than the rows would cross one
// by one. The plus sign makes it walk the range of keys rather than the campaign's index.
const JOINED = `SELECT ${COLUMNS.map((column) => `json_group_array(${column})`).join()} FROM judgments`;
const CHUNK = `${JOINED} WHERE key >= ? AND key < ? AND +campaign = ?`;

/** Visits all of a campaign's judgments, earlier revisions too, in the order that they were stored. */
export function forEachJudgment(
  db: Database,
  campaign: number,
  report: ReportProgress | undefined,
  visit: (judgment: StoredJudgment) => void,
): void {
  const range = 'SELECT ifnull(min(key), 0), ifnull(max(key), -1) FROM all_judgments WHERE campaign = ?';
  const [first, last] = sqlTuple<[number, number]>(db, range).get(campaign)!;
  for (let from = first; from <= last; from += KEYS_AT_A_TIME) {
    report?.({ label: 'Reading judgments', done: from - first, total: last - first + 1 });
    visitChunk(sqlTuple<string[]>(db, CHUNK).get(from, from + KEYS_AT_A_TIME, campaign)!, visit);
  }
}

/** The same for one annotator's answers to tasks, without reading the others. */
export function forEachAnswer(
  db: Database,
  campaign: number,
  annotator: number,
  visit: (judgment: StoredJudgment) => void,
): void {
  const query = `${JOINED} WHERE task IN (SELECT key FROM tasks WHERE campaign = ? AND annotator = ?)`;
  visitChunk(sqlTuple<string[]>(db, query).get(campaign, annotator)!, visit);
}

function visitChunk(texts: string[], visit: (judgment: StoredJudgment) => void): void {
  const chunk = texts.map((text): unknown => JSON.parse(text)) as Chunk;
  const [keys, segments, annotators, kinds, shown, payloads, screens, activeMs, modelLabelled] = chunk;
  // Screens and scores recur so often that parsing each once saves most of the work. Equal texts share one value.
  const parse = memoize((text: string): unknown => JSON.parse(text));
  for (let at = 0; at < keys.length; at++) {
    visit({
      key: keys[at],
      segment: segments[at],
      annotator: annotators[at],
      kind: kinds[at] ?? 'item',
      shown: parse(shown[at]) as StoredOutput[],
      payload: parse(payloads[at] ?? 'null'),
      screen: screens[at],
      activeMs: activeMs[at],
      modelLabelled: modelLabelled[at] === 1,
    });
  }
}
