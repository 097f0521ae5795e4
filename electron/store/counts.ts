import { MODEL_LABELLED } from '@shared/formats/judgments/model-labels';
import { PREFILLED } from '@shared/formats/judgments/prefilled';
import { AVERAGE } from '@shared/model/averages';
import type { TestSetCounts } from '@shared/model/counts';
import type { Database } from './database';
import { sql, sqlValue } from './sql';
import { countSegments, listSystems, listTestSets } from './test-sets';

export function countTestSets(db: Database): TestSetCounts[] {
  const count = (query: string, ...values: number[]): number => sqlValue<number>(db, query).get(...values) ?? 0;
  const ofTestSet = 'campaign IN (SELECT key FROM campaigns WHERE test_set = ?)';
  return listTestSets(db).map(({ key, name }) => {
    const systems = listSystems(db, key);
    const references = systems.filter(({ isReference }) => isReference);
    const judged = references.filter((reference) =>
      count(
        `SELECT 1 FROM judgments, json_tree(shown) AS part
         WHERE ${ofTestSet} AND origin <> '${PREFILLED}' AND instr(shown, CAST(? AS INTEGER)) AND part.type = 'integer' AND part.atom = ? LIMIT 1`,
        key,
        reference.key,
        reference.key,
      ),
    );
    const byJudges = sql<Pick<TestSetCounts, 'annotators' | 'judgments' | 'modelLabelled'>>(
      db,
      `SELECT count(DISTINCT nullif(annotator, (SELECT key FROM annotators WHERE name = '${AVERAGE}'))) AS annotators,
         total(skipped IS NULL) AS judgments,
         total(skipped IS NULL AND origin = '${MODEL_LABELLED}') AS modelLabelled
       FROM current_judgments WHERE ${ofTestSet} AND origin <> '${PREFILLED}'`,
    ).get(key)!;
    return {
      testSet: name,
      segments: countSegments(db, key),
      documents: count('SELECT count(DISTINCT document) FROM segments WHERE test_set = ?', key),
      systems: systems.length - references.length + judged.length,
      references: references.length,
      judgedReferences: judged.length,
      ...byJudges,
      campaigns: sqlValue<string>(db, 'SELECT name FROM campaigns WHERE test_set = ? ORDER BY key').all(key),
      metrics: count(
        'SELECT count(DISTINCT metric) FROM metric_scores WHERE system IN (SELECT key FROM systems WHERE test_set = ?)',
        key,
      ),
    };
  });
}
