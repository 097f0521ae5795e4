import { AssayError } from '@shared/model/errors';
import type { ReportProgress } from '@shared/model/progress';
import type { ReportOptions } from '@shared/report/findings';
import { pseudonymised, type Pseudonyms } from '@shared/report/pseudonymise';
import { reportHtml, type ReportFront, type ReportPart } from '@shared/report/report';
import { withDirections } from '@shared/statistics/correlation/study';
import { VERSION } from '@shared/model/version';
import type { Database } from '../../store/database';
import { Disguise } from '../../store/export/disguise';
import { humanSources, loadHumanTable } from '../../store/human-tables';
import { loadMetricTables } from '../../store/metric-tables';
import { listTestSets, loadTestSetIndex } from '../../store/test-sets';
import { saveFiles } from '../export/save-files';

interface ReportRequest extends Pick<ReportFront, 'title' | 'input' | 'metricFlags' | 'namesMetrics'> {
  realNames?: boolean;
  replace: boolean;
  options: ReportOptions;
}

interface Contents {
  testSets?: string[];
  adjudicated?: boolean;
  excludeMetrics?: string[];
  lowerIsBetter?: string[];
}

/** Every human source of the test sets, and the test sets that have none. */
export function reportParts(db: Database, contents: Contents, report: ReportProgress): ReportPart[] {
  const { testSets, adjudicated, excludeMetrics = [], lowerIsBetter } = contents;
  return (testSets ?? listTestSets(db).map(({ name }) => name)).flatMap((name) => {
    const metrics = loadMetricTables(db, name).filter(({ metric }) => !excludeMetrics.includes(metric));
    const part = { index: loadTestSetIndex(db, name), metrics: withDirections(metrics, lowerIsBetter) };
    const sources = humanSources(db).filter(({ testSet }) => testSet === name);
    return sources.length === 0
      ? [part]
      : sources.map((source) => ({ ...part, table: loadHumanTable(db, { ...source, adjudicated }, report) }));
  });
}

export function writeReport(
  db: Database,
  given: ReportPart[],
  request: ReportRequest,
  path: string,
  report: ReportProgress,
): void {
  const { domain } = request.options;
  const parts = given
    .filter(({ table, metrics }) => table || metrics.length > 0)
    .filter(({ index }) => domain === undefined || index.domains.includes(domain));
  if (parts.length === 0) {
    throw new AssayError(
      domain === undefined
        ? 'There is nothing to report yet: no judgments and no metric scores.'
        : `No chosen test set has judgments or scores in the domain "${domain}".`,
    );
  }
  const hide = request.realNames ? undefined : new Disguise(db).outward;
  const { title, input, metricFlags, options } = hide ? pseudonymisedRequest(request, hide) : request;
  const front = {
    title,
    input,
    metricFlags,
    namesMetrics: request.namesMetrics,
    version: VERSION,
    pseudonymised: !request.realNames && parts.some(({ table }) => table),
  };
  const html = reportHtml(front, hide ? parts.map((part) => pseudonymised(part, hide)) : parts, options, report);
  saveFiles([{ path: '', chunks: [html] }], path, { replace: request.replace });
}

/** Files are often named for their annotator, and a report prints its input's name. */
function pseudonymisedRequest(request: ReportRequest, hide: Pseudonyms): ReportRequest {
  const { title, input, metricFlags = {}, options } = request;
  return {
    ...request,
    title: hide.prose(title),
    input: input.map(hide.prose),
    metricFlags: {
      scores: metricFlags.scores?.map(hide.prose),
      lowerIsBetter: metricFlags.lowerIsBetter?.map(hide.label),
    },
    options: {
      ...options,
      excludeSystems: options.excludeSystems?.map(hide.label),
      excludeAnnotators: options.excludeAnnotators?.map(hide.annotator),
    },
  };
}
