import type { ExportRequest } from '@shared/api/export';
import type { Dataset, OutputFile } from '@shared/formats/format';
import { releaseFiles } from '@shared/formats/release/bundle';
import { DEFAULT_SEED } from '@shared/model/limits';
import type { ReportProgress } from '@shared/model/progress';
import { agreement } from '@shared/statistics/agreement/agreement';
import type { Database } from '../../store/database';
import type { Disguise } from '../../store/export/disguise';
import type { ExportScope } from '../../store/export/export-scope';
import { humanSources, loadHumanTable } from '../../store/human-tables';
import { loadTestSetIndex } from '../../store/test-sets';

/** The bundle, whose card gives the agreement among just the judgments that it holds. */
export function release(
  db: Database,
  dataset: Dataset,
  { scope, disguise }: { scope: ExportScope; disguise?: Disguise },
  request: ExportRequest,
  report?: ReportProgress,
): OutputFile[] {
  const sources = humanSources(db);
  const shownAs = (label: string): string => disguise?.outward.label(label) ?? label;
  const judged = new Set(scope.judgedSystems.values());
  return releaseFiles(dataset, request.release ?? {}, {
    realNames: request.realNames ?? false,
    agreementOf(shownTestSet, campaign) {
      const testSet = disguise?.inward.label(shownTestSet) ?? shownTestSet;
      const index = loadTestSetIndex(db, testSet);
      const options = {
        seed: DEFAULT_SEED,
        annotators: request.annotators,
        excludeSystems: index.systems.filter((name) => !judged.has(name)),
      };
      return sources
        .filter((source) => source.testSet === testSet && shownAs(source.campaign) === campaign)
        .map(({ human, criterion }) => {
          const table = loadHumanTable(db, { testSet, human });
          const { summary = '' } = agreement({ index, table }, options, report);
          return { criterion: shownAs(criterion.name), summary: disguise?.outward.prose(summary) ?? summary };
        });
    },
  });
}
