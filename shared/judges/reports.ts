// What a run will do and what it did, in the words that the app and the command line both give.
import type { Table } from '../tables/table';
import { counted, listed } from '../text/phrases';
import type { Fault, Tokens } from './replies';
import { totalOf } from './spending';

export interface JudgePlan {
  testSet: string;
  /** The campaign that gets the judgments, and the one that gave the settings and guidelines. */
  campaign: string;
  like?: string;
  /** The address that the texts go to, and the key that goes with them. Absent until one is given. */
  destination?: { url: string; isLocal: boolean; isEncrypted: boolean; key?: string };
  /** Outputs, or pairs of them, that the model has yet to judge; and the judgments that it has made. */
  items: number;
  stored: number;
  /** Those still to be paid for. */
  requests: number;
  estimate: Tokens;
  /** Whether the estimate rests on the endpoint's own counts. */
  isMeasured: boolean;
  cost?: number;
  maxTokens: number;
  maxCost?: number;
  /** The first request, word for word. */
  example?: { instructions: string; texts: string };
}

export interface TriedItem {
  segment: string;
  systems: string;
  outputs: string;
  answer: string;
  problem: string;
}

export interface JudgeOutcome {
  testSet: string;
  campaign: string;
  /** New judgments, and the items that have none, by cause. A trial stores nothing. */
  judgments: number;
  missing: Partial<Record<Fault | 'failed' | 'not asked', number>>;
  /** Quoted errors that are not in their text. */
  lostQuotes: { segment: string; quote: string }[];
  requests: number;
  spent: Tokens;
  cost?: number;
  /** Why the run ended early. */
  stopped?: { cause: 'cancelled' | 'cap' | 'endpoint'; message: string };
  /** What the endpoint said of the last request that failed. */
  lastFailure?: string;
  tried?: TriedItem[];
}

const money = (cost: number): string => (cost < 0.01 && cost > 0 ? 'under 0.01' : cost.toFixed(2));

export function destinationNote({ url, isLocal, isEncrypted, key }: NonNullable<JudgePlan['destination']>): string {
  const where = isLocal ? 'on this machine' : `on another machine${isEncrypted ? '' : ', without encryption'}`;
  return `The texts will be sent to ${url}, ${where}, with ${key ?? 'no key'}.`;
}

const NO_TEXTS =
  'There is nothing to judge. A model needs the text of an output, and that of its source or a reference.';

export function planNotes(plan: JudgePlan): string[] {
  const { items, stored, requests, estimate, isMeasured, cost, maxTokens, maxCost, like, campaign } = plan;
  const basis = isMeasured ? 'going by the answers so far' : 'a guess from the length of the texts';
  const whyNone = stored > 0 ? 'There is nothing left to judge.' : NO_TEXTS;
  return [
    items === 0 ? whyNone : `${counted(items, 'item')} to judge, in ${counted(requests, 'new request')}.`,
    requests > 0 &&
      `That takes about ${counted(totalOf(estimate), 'token')}${cost === undefined ? '' : `, costing ${money(cost)}`} (${basis}).`,
    requests > 0 &&
      `The run stops before it could pass ${maxCost === undefined ? '' : `a cost of ${maxCost} or `}${counted(maxTokens, 'token')}.`,
    like !== undefined && `The settings and guidelines are those of "${like}".`,
    stored > 0 && `"${campaign}" has ${counted(stored, 'judgment')} already.`,
  ].filter((note) => typeof note === 'string');
}

export function outcomeFinding({ tried, judgments, campaign, requests, spent, cost }: JudgeOutcome): string {
  const done = tried
    ? `Tried ${counted(tried.length, 'item')}, and stored no judgment.`
    : `Stored ${counted(judgments, 'model-labelled judgment')} in "${campaign}".`;
  return `${done} It took ${counted(requests, 'request')} and ${counted(totalOf(spent), 'token')}${cost === undefined ? '' : `, costing ${money(cost)}`}.`;
}

export function outcomeCautions({ stopped, missing, lostQuotes, lastFailure }: JudgeOutcome): string[] {
  const causes = Object.entries(missing).map(([cause, count]) => `${count} ${cause}`);
  const examples = lostQuotes.map(
    ({ segment, quote }) => `${JSON.stringify(quote.slice(0, 40))} in segment ${segment}`,
  );
  return [
    stopped?.message,
    causes.length > 0 && `Items without a judgment: ${listed(causes, Infinity)}.`,
    missing['cut off'] && 'Allow an answer more tokens, and those that were cut off are asked again.',
    (missing.refused ?? missing.malformed) &&
      'An unusable answer is not paid for again, unless you choose to ask again.',
    stopped?.cause !== 'endpoint' && lastFailure,
    lostQuotes.length > 0 &&
      `${counted(lostQuotes.length, 'quoted error')} could not be found in the text, and so count but mark nothing: ${listed(examples)}.`,
  ].filter((note) => typeof note === 'string');
}

export function trialTable({ tried = [] }: JudgeOutcome): Table<TriedItem> {
  const columns = [
    { key: 'segment', label: 'Segment' },
    { key: 'systems', label: 'System' },
    { key: 'outputs', label: 'Translation' },
    { key: 'answer', label: 'Model-labelled answer' },
    { key: 'problem', label: 'Problem' },
  ];
  return { title: 'The trial', recipe: {}, columns, rows: tried };
}
