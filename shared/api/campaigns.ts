import * as z from 'zod';
import { campaignDesign, type CampaignDesign } from '../campaigns/design';
import type { Dispute } from '../campaigns/disputes';
import type { MemberState, Needs } from '../campaigns/needs';
import type { PlanFacts } from '../campaigns/plan-summary';
import type { PracticeStep } from '../campaigns/practice';
import type { AnnotatorQuality } from '../campaigns/quality';
import type { RaceReport } from '../campaigns/race-report';
import { DEFAULT_SEED } from '../support/limits';
import { fileHandle, noInput, returns, type Api } from './operation';
import type { TaskView, Workbench } from './tasks';
import type { Judge } from '../model/records';

const name = z.string().trim().min(1).max(200);
const campaign = z.int();

export const newCampaign = z.object({
  testSet: z.string(),
  /** Further test sets, each of which gets a campaign of the same name and design. */
  alsoFor: z.array(z.string()).optional(),
  name,
  protocol: z.string(),
  /** Absent means the protocol's first preset. */
  settings: z.unknown().optional(),
  design: campaignDesign,
  /** None for a crowd. */
  annotators: z.array(name).default([]),
  seed: z.int().nonnegative().default(DEFAULT_SEED),
  /** A table of spans to start each task from. */
  spansFile: fileHandle.optional(),
});

export type NewCampaign = z.infer<typeof newCampaign>;

export interface CampaignPreview extends PlanFacts {
  /** For the request's further test sets. */
  others: PlanFacts[];
  workbench: Workbench;
  task: TaskView;
  /** The first rows of its document page, if it is on one. */
  rows?: TaskView[];
}

/** One member's work, in tasks. */
export interface Standing {
  state: MemberState;
  /** Answered or skipped. */
  done: number;
  skipped: number;
  total: number;
  /** Only for someone who answered all that they were given, and skipped nothing. */
  completionCode?: string;
}

export interface Member extends Standing {
  name: string;
  /** False for someone who only adjudicates. */
  isJudge: boolean;
}

/** The new tasks' items, and the judgments that still have nobody to make them. */
export interface Assigned {
  items: number;
  unassigned: number;
}

export interface CampaignSummary {
  key: number;
  name: string;
  testSet: string;
  protocol: string;
  protocolLabel: string;
  settings: unknown;
  /** Null where the judgments were imported. */
  design: CampaignDesign | null;
  seed: number | null;
  canBeJudged: boolean;
  modelLabelled: boolean;
  /** Present where Assay put it to a language model. */
  judge?: Judge;
  judgments: number;
  needs: Needs;
  annotators: Member[];
}

export const MOST_REMARKS = 2000;

/** Something that an annotator told the organiser. */
export interface Remark {
  annotator: string;
  segment: string | null;
  source: string | null;
  /** What was on the screen. */
  outputs: { systems: string[]; text: string }[];
  skipped: string | null;
  comment: string | null;
  brokenSource: boolean;
  confirmedBroken: boolean;
}

export interface DisputedJudgmentView {
  annotator: string;
  outputs: string[];
  systems: string[][];
  payload: unknown;
}

/** `open` disputes have no adjudicator, or one who has skipped them, has left or is excluded. */
export type DisputeState = 'open' | 'waiting' | 'settled';

export interface DisputeView extends Dispute {
  segment: string;
  source: string | null;
  opinions: DisputedJudgmentView[];
  state: DisputeState;
  adjudication: { annotator: string; task: string; answer: DisputedJudgmentView | null } | null;
}

const steering = z.object({
  campaign,
  order: z.discriminatedUnion('type', [
    z.object({ type: z.literal('stop') }),
    /** With a new `amount` for the budget. `pastGoal` sets the stopping rule aside. */
    z.object({ type: z.literal('go-on'), amount: z.number().positive().optional(), pastGoal: z.boolean().optional() }),
    z.object({ type: z.literal('retire'), system: z.string() }),
  ]),
});

export type Steering = z.infer<typeof steering>;

export const campaignsApi = {
  /** A job, since it reads every task, and annotators' reads must not wait for that. */
  'campaigns.list': { role: 'organiser', runs: 'job', input: noInput, output: returns<CampaignSummary[]>() },
  'campaigns.preview': { role: 'organiser', runs: 'job', input: newCampaign, output: returns<CampaignPreview>() },
  /** The practice tasks in a table, for a design's `tutorial`. */
  'campaigns.readPractice': {
    role: 'organiser',
    runs: 'job',
    input: newCampaign.pick({ protocol: true, settings: true }).extend({ file: fileHandle }),
    output: returns<PracticeStep[]>(),
  },
  'campaigns.create': {
    role: 'organiser',
    runs: 'job',
    input: newCampaign,
    output: returns<{ campaign: number; plans: PlanFacts[] }>(),
  },

  /** Finds someone for each judgment that the campaign wants and nobody is going to make. */
  'campaigns.fillGaps': {
    role: 'organiser',
    runs: 'job',
    input: z.object({
      campaign,
      /** Those who take work: members, or newcomers. With none, the work waits for further workers of a crowd. */
      annotators: z.array(name),
      /** They also take a fair share of what others have not begun. */
      evenOut: z.boolean().default(false),
      /** They also give another opinion on so many of the least judged segments. */
      moreSegments: z.int().min(0).default(0),
    }),
    output: returns<Assigned>(),
  },
  'campaigns.addSystems': {
    role: 'organiser',
    runs: 'job',
    input: z.object({ campaign, systems: z.array(z.string()).min(1) }),
    output: returns<Assigned>(),
  },
  /** How an adaptive campaign stands. */
  'campaigns.race': { role: 'organiser', runs: 'job', input: z.object({ campaign }), output: returns<RaceReport>() },
  'campaigns.steer': { role: 'organiser', runs: 'job', input: steering, output: returns<void>() },
  /** Draws an adaptive campaign's next round if one is due, for this annotator or any, or `now`. Gives its tasks. */
  'campaigns.drawRound': {
    role: 'organiser',
    runs: 'job',
    input: z.object({ campaign, annotator: z.string().optional(), now: z.boolean().optional() }),
    output: returns<number>(),
  },
  /** A leaver's answers count, and their unanswered items become gaps. */
  'campaigns.setLeft': {
    role: 'organiser',
    runs: 'writer',
    input: z.object({ campaign, annotator: z.string(), left: z.boolean() }),
    output: returns<void>(),
  },
  'campaigns.guidelineVersions': {
    role: 'organiser',
    runs: 'reader',
    input: z.object({ campaign }),
    output: returns<{ version: number; text: string; isInForce: boolean }[]>(),
  },
  'campaigns.setGuidelines': {
    role: 'organiser',
    runs: 'writer',
    input: z.object({ campaign, guidelines: z.string() }),
    output: returns<void>(),
  },

  'campaigns.quality': {
    role: 'organiser',
    runs: 'job',
    input: z.object({ campaign, test: z.enum(['paired', 'appraise']).default('paired') }),
    output: returns<AnnotatorQuality[]>(),
  },
  /** A null reason lets the annotator back in. */
  'campaigns.exclude': {
    role: 'organiser',
    runs: 'writer',
    input: z.object({ campaign, annotator: z.string(), reason: z.string().trim().min(1).nullable() }),
    output: returns<void>(),
  },
  'campaigns.remarks': { role: 'organiser', runs: 'job', input: z.object({ campaign }), output: returns<Remark[]>() },
  'campaigns.confirmBroken': {
    role: 'organiser',
    runs: 'writer',
    input: z.object({ campaign, segment: z.string(), broken: z.boolean() }),
    output: returns<void>(),
  },

  'campaigns.disputes': {
    role: 'organiser',
    runs: 'job',
    input: z.object({ campaign, limit: z.int().min(1).max(1000).default(20) }),
    output: returns<{
      counts: Record<DisputeState, number>;
      settings: unknown;
      sourceLanguage: string | null;
      targetLanguage: string | null;
      disputes: DisputeView[];
    }>(),
  },
  /** Gives the adjudicator a task for each dispute, named by one of its judgments. Unsettled ones are taken from whoever had them. */
  'campaigns.adjudicate': {
    role: 'organiser',
    runs: 'job',
    input: z.object({ campaign, adjudicator: name, judgments: z.array(z.int()).min(1) }),
    output: returns<{ adjudicator: string; tasks: number; first?: string }>(),
  },

  /** Hides a campaign, or brings it back. Nothing is erased. */
  'campaigns.setDeleted': {
    role: 'organiser',
    runs: 'writer',
    input: z.object({ campaign, deleted: z.boolean() }),
    output: returns<void>(),
  },
  'campaigns.deleted': {
    role: 'organiser',
    runs: 'reader',
    input: noInput,
    output: returns<{ key: number; name: string; testSet: string; judgments: number }[]>(),
  },
} satisfies Api;
