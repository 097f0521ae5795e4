import * as z from 'zod';
import { CLUSTER_TESTS, RANKING_METHODS } from '../statistics/ranking/options';
import { fileHandle, returns, type Api } from './operation';

export const reportApi = {
  'report.save': {
    role: 'organiser',
    runs: 'job',
    input: z.object({
      file: fileHandle,
      title: z.string().max(500),
      /** Absent means all. */
      testSets: z.array(z.string()).optional(),
      /** Annotators' own names instead of their pseudonyms. */
      realNames: z.boolean().optional(),
      normalise: z.enum(['none', 'z']).optional(),
      /** For the judgments that allow it. The rest keep their default. */
      method: z.enum(RANKING_METHODS).optional(),
      clusters: z.enum(CLUSTER_TESTS).optional(),
      /** Test sets without it are left out. */
      domain: z.string().optional(),
      excludeSystems: z.array(z.string()).optional(),
    }),
    output: returns<void>(),
  },
} satisfies Api;
