import * as z from 'zod';
import { fileHandle, returns, type Api } from './operation';
import { rankingChoices } from './results';

const names = z.array(z.string()).optional();

export const reportApi = {
  /** Judgments that a choice does not fit keep their default. Test sets without the domain are left out. */
  'report.save': {
    role: 'organiser',
    runs: 'job',
    input: rankingChoices.extend({
      file: fileHandle,
      title: z.string().max(500),
      /** Absent means all. */
      testSets: names,
      /** Annotators' own names instead of their pseudonyms. */
      realNames: z.boolean().optional(),
      adjudicated: z.boolean().optional(),
      normalise: z.enum(['none', 'z']).optional(),
      excludeMetrics: names,
      lowerIsBetter: names,
    }),
    output: returns<void>(),
  },
} satisfies Api;
