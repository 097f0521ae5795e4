// Screens of one segment can overlap, as when an added system is ranked among the old ones. An annotator's opinion of
// an output, or of a pair of outputs, must still count once.
import type { HumanTable, PreferenceTable } from '../model/score-tables';
import { groupRows } from '../support/arrays';

/**
 * Keeps each annotator's answer from the earliest of their tasks, and marks the others as repeats, which serve only
 * self-agreement. `positionOf` gives the place of a judgment's task in its annotator's work. A correction has the place
 * of the answer that it corrects, so neither it nor the order of arother changes which screen counts.
 */
export function withFirstAnswers(table: HumanTable, positionOf: (judgment: number) => number): HumanTable {
  const { judgment } = table;
  const repeat = table.repeat.slice();
  const repeating = new Set<number>();
  const subjectOf =
    table.yields === 'scores'
      ? (row: number): number => table.system[row] * table.annotators.length + table.annotator[row]
      : (row: number): number => pairKey(table, row, table.first[row], table.second[row]);
  for (const rows of rowsBySegment(table)) {
    const earliest = new Map<number, number>();
    for (const row of rows) {
      const other = earliest.get(subjectOf(row));
      const isEarliest = other === undefined || positionOf(judgment[row]) < positionOf(judgment[other]);
      if (isEarliest) earliest.set(subjectOf(row), row);
      if (other === undefined) continue;
      const later = isEarliest ? other : row;
      repeat[later] = 1;
      repeating.add(judgment[later]);
    }
  }

  if (repeating.size > 0) judgment.forEach((key, row) => repeat[row] || repeating.delete(key));
  const judgments = table.filterCounts.at(-1)!.judgments - repeating.size;
  const step = { step: 'without those that only repeat an earlier screen', judgments };
  const marked = { repeat, filterCounts: repeating.size > 0 ? [...table.filterCounts, step] : table.filterCounts };
  return table.yields === 'scores' ? { ...table, ...marked } : { ...table, ...marked, screen: joinedScreens(table) };
}

/** Without hidden repeats. */
function* rowsBySegment({ segment, repeat }: HumanTable): Iterable<Int32Array> {
  const keys = segment.slice();
  let count = 0;
  for (let row = 0; row < keys.length; row++) {
    count = Math.max(count, keys[row] + 1);
    if (repeat[row]) keys[row] = -1;
  }
  const { starts, rows } = groupRows(keys, count);
  for (let at = 0; at < count; at++)
    if (starts[at + 1] - starts[at] > 1) yield rows.subarray(starts[at], starts[at + 1]);
}

/** Names a row's annotator together with two outputs, in either order. */
function pairKey({ annotator, groups }: PreferenceTable, row: number, one: number, other: number): number {
  return (annotator[row] * groups.length + Math.min(one, other)) * groups.length + Math.max(one, other);
}

/**
 * Gives one number to an annotator's screens that have a pair of systems in common. Systems with identical outputs tie
 * once a screen, and a screen's best output is the one that lost no comparison, so both need the screens whole.
 */
function joinedScreens(table: PreferenceTable): Int32Array {
  const { first, second, screen, groups } = table;
  const joinedTo = new Map<number, number>();
  const rootOf = (own: number): number => (joinedTo.has(own) ? rootOf(joinedTo.get(own)!) : own);
  for (const rows of rowsBySegment(table)) {
    const screenOfPair = new Map<number, number>();
    const meet = (row: number, one: number, other: number): void => {
      const pair = pairKey(table, row, one, other);
      const [own, earlier] = [rootOf(screen[row]), rootOf(screenOfPair.get(pair) ?? screen[row])];
      if (own !== earlier) joinedTo.set(own, earlier);
      screenOfPair.set(pair, earlier);
    };
    for (const row of rows) {
      meet(row, first[row], second[row]);
      for (const group of [first[row], second[row]]) if (groups[group].length > 1) meet(row, group, group);
    }
  }
  return screen.map(rootOf);
}
