// What the store knows about screens of one segment that overlap, as they do after a system is added to a campaign.
import { memoize } from '@shared/support/memoize';
import type { Database } from '../database';
import type { StoredOutput } from '../judgments';
import { sql, sqlValue } from '../sql';
import type { StoredJudgment } from './scan';

/** Gives the place of a judgment's task in its annotator's work. Judgments without a task come last. */
export function taskPositions(db: Database): (judgment: number) => number {
  const query = 'SELECT position FROM all_tasks WHERE key = (SELECT task FROM all_judgments WHERE key = ?)';
  return memoize((judgment) => sqlValue<number>(db, query).get(judgment) ?? Infinity);
}

/**
 * Gives a judgment's outputs, each with every system that the campaign's answered screens show to have the same text.
 * An added system that repeats an old output thereby shares its comparisons, and the output has one name on all screens.
 */
export function identicalOutputs(db: Database, campaign: number): (judgment: StoredJudgment) => StoredOutput[] {
  // The pattern finds a list of several systems.
  const query = `SELECT segment, shown FROM current_judgments
    WHERE campaign = ? AND kind = 'item' AND payload IS NOT NULL AND shown GLOB '*[0-9],[0-9]*'`;
  const widest = new Map<number | null, Map<number, StoredOutput>>();
  for (const { segment, shown } of sql<{ segment: number; shown: string }>(db, query).all(campaign)) {
    const bySystem = widest.get(segment) ?? widest.set(segment, new Map()).get(segment)!;
    for (const output of JSON.parse(shown) as StoredOutput[]) {
      for (const system of output.systems)
        if (output.systems.length > (bySystem.get(system)?.systems.length ?? 1)) bySystem.set(system, output);
    }
  }
  return ({ segment, shown }) => shown.map((output) => widest.get(segment)?.get(output.systems[0]) ?? output);
}
