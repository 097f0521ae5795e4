import { AssayError } from '@shared/model/errors';
import type { ReportProgress } from '@shared/model/progress';
import type { ReportOptions } from '@shared/report/findings';
import { pseudonymised } from '@shared/report/pseudonymise';
import { reportHtml, type ReportFront, type ReportPart } from '@shared/report/report';
import { VERSION } from '@shared/model/version';
import type { Database } from '../store/database';
import { humanSources, loadHumanTable } from '../store/human-tables';
import { loadMetricTables } from '../store/metric-tables';
import { pseudonymsOf } from '../store/export/pseudonyms';
import { listTestSets, loadTestSetIndex } from '../store/test-sets';
import { saveFiles } from './export/save-files';

interface ReportRequest extends Pick<ReportFront, 'title' | 'input' | 'metricFlags'> {
  realNames?: boolean;
  replace: boolean;
  options: ReportOptions;
}

/** Every human source of the test sets, and the test sets that have none. */
export function reportParts(db: Database, testSets: string[] | undefined, report: ReportProgress): ReportPart[] {
  return (testSets ?? listTestSets(db).map(({ name }) => name)).flatMap((name) => {
    const part = { index: loadTestSetIndex(db, name), metrics: loadMetricTables(db, name) };
    const sources = humanSources(db).filter(({ testSet }) => testSet === name);
    return sources.length === 0
      ? [part]
      : sources.map((source) => ({ ...part, table: loadHumanTable(db, source, report) }));
  });
}

export function writeReport(
  db: Database,
  given: ReportPart[],
  request: ReportRequest,
  path: string,
  report: ReportProgress,
): void {
  const { realNames, replace, options, ...front } = request;
  const pseudonyms = pseudonymsOf(db);
  const parts = given
    .filter(({ table, metrics }) => table || metrics.length > 0)
    .filter(({ index }) => options.domain === undefined || index.domains.includes(options.domain))
    .map((part) => (part.table && !realNames ? { ...part, table: pseudonymised(part.table, pseudonyms) } : part));
  if (parts.length === 0 && options.domain !== undefined)
    throw new AssayError(`No chosen test set has judgments or scores in the domain "${options.domain}".`);
  if (parts.length === 0) throw new AssayError('There is nothing to report yet: no judgments and no metric scores.');
  const isPseudonymised = !realNames && parts.some(({ table }) => table);
  const html = reportHtml({ ...front, version: VERSION, pseudonymised: isPseudonymised }, parts, options, report);
  saveFiles([{ path: '', chunks: [html] }], path, { replace });
}
