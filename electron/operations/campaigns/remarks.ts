import { MOST_REMARKS, type Remark } from '@shared/api/campaigns';
import type { Database } from '../../store/database';
import { sql } from '../../store/sql';

/** Flags on the source come first, since they wait for a decision. */
export function remarksOn(db: Database, campaign: number): Remark[] {
  return sql<Omit<Remark, 'brokenSource' | 'confirmedBroken'> & { flagged: number; broken: number | null }>(
    db,
    `SELECT annotators.name AS annotator, segments.id AS segment, source, skipped, comment, broken_source AS flagged, broken
     FROM current_judgments AS j JOIN annotators ON annotators.key = j.annotator LEFT JOIN segments ON segments.key = j.segment
     WHERE campaign = ? AND (skipped IS NOT NULL OR comment IS NOT NULL OR broken_source)
     ORDER BY broken_source DESC, j.key DESC LIMIT ${MOST_REMARKS}`,
  )
    .all(campaign)
    .map(({ flagged, broken, ...remark }) => ({
      ...remark,
      brokenSource: flagged === 1,
      confirmedBroken: broken === 1,
    }));
}
