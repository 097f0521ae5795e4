import * as z from 'zod';
import { fileHandle, noInput, returns, type Api } from './operation';

const names = z.array(z.string()).optional();

/** What to export. An absent list means all. */
const selection = z.object({
  testSet: z.string().optional(),
  campaigns: names,
  /** A criterion or a campaign. */
  human: z.string().optional(),
  annotators: names,
  /** References keep their texts whether or not they are listed. */
  systems: names,
  excludeSystems: names,
  /** Annotators' own names instead of their pseudonyms. */
  realNames: z.boolean().optional(),
});

export const WITHHOLDABLE = ['source', 'references', 'outputs'] as const;

const release = z.object({
  title: z.string().optional(),
  licence: z.string().optional(),
  citation: z.string().optional(),
  /** Who the annotators were, as a group. */
  background: z.string().optional(),
  comments: z.boolean().optional(),
  clockTimes: z.boolean().optional(),
  withhold: z.array(z.enum(WITHHOLDABLE)).optional(),
});

const request = selection.extend({ format: z.string(), release: release.optional() });

export type ExportSelection = z.infer<typeof selection>;
export type ReleaseOptions = z.infer<typeof release>;
export type ExportRequest = z.infer<typeof request>;

export interface ExportFormat {
  name: string;
  label: string;
  /** Absent for a folder, which the app saves as a ZIP archive. */
  extension?: string;
  cannotCarry?: string;
}

export interface ExportChoices {
  formats: ExportFormat[];
  campaigns: { testSet: string; name: string; criteria: string[] }[];
  annotators: { name: string; pseudonym: string }[];
}

export interface ExportReport {
  leftOut: { what: string; count: number }[];
  /** The test sets, systems, campaigns and metrics whose names hold an annotator's. */
  renamed: { from: string; to: string }[];
}

export const exportApi = {
  'export.choices': { role: 'organiser', runs: 'reader', input: noInput, output: returns<ExportChoices>() },
  /** The start of each text file that the export would write. */
  'export.preview': {
    role: 'organiser',
    runs: 'job',
    input: request,
    output: returns<{ path: string; start: string }[]>(),
  },
  'export.save': {
    role: 'organiser',
    runs: 'job',
    input: request.extend({ file: fileHandle }),
    output: returns<ExportReport>(),
  },
} satisfies Api;
