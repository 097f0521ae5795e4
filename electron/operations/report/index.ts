import { basename } from 'node:path';
import type { reportApi } from '@shared/api/report';
import { DEFAULT_SEED } from '@shared/model/limits';
import type { Handlers } from '../handler';

export const reportHandlers: Handlers<typeof reportApi> = {
  async 'report.save'({ file, title, testSets, realNames, ...options }, { db, report, pathOf }) {
    const { reportParts, writeReport } = await import('./write');
    // The host's dialog has already asked before replacing a file.
    const request = {
      title,
      realNames,
      replace: true,
      input: [basename(db.name)],
      options: { ...options, seed: DEFAULT_SEED },
    };
    writeReport(db, reportParts(db, testSets, report), request, pathOf(file), report);
  },
};
