import type { Direction } from '@shared/model/records';
import type { MetricTable } from '@shared/model/score-tables';
import type { Database } from './database';
import { fromBlob, reading, sql } from './sql';
import { countSegments, listSystems, testSetNamed } from './test-sets';

interface ScoresRow {
  metric: string;
  direction: Direction;
  signature: string | null;
  reference_names: string;
  system_score: number | null;
  segment_scores: Buffer;
}

/** All of a test set's metrics, or `only` the one named. */
export function loadMetricTables(db: Database, testSet: string, only?: string): MetricTable[] {
  return reading(db, () => {
    const { key } = testSetNamed(db, testSet);
    const systems = listSystems(db, key);
    const segments = countSegments(db, key);
    const tables = new Map<string, MetricTable>();
    const query =
      'SELECT metric, direction, signature, reference_names, system_score, segment_scores FROM metric_scores WHERE system = ? AND metric = ifnull(?, metric)';
    systems.forEach((system, at) => {
      for (const row of sql<ScoresRow>(db, query).all(system.key, only ?? null)) {
        const table = tables.get(row.metric) ?? {
          metric: row.metric,
          direction: row.direction,
          signature: row.signature,
          references: JSON.parse(row.reference_names) as string[],
          segmentScores: new Float64Array(systems.length * segments).fill(NaN),
          systemScores: new Float64Array(systems.length).fill(NaN),
        };
        tables.set(row.metric, table);
        table.segmentScores.set(fromBlob(row.segment_scores), at * segments);
        table.systemScores[at] = row.system_score ?? NaN;
      }
    });
    return [...tables.keys()].sort().map((metric) => tables.get(metric)!);
  });
}
