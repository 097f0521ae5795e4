import { NO_INTERVAL, type Interval } from '../basics/summary';
import type { ResampledSelection } from '../selection';
import type { Estimate } from './bootstrap';
import { STATISTICS, type Statistic } from './definitions';

export interface AgreementOptions extends ResampledSelection {
  /** Only these are computed. */
  statistics?: Statistic[];
}

export interface Finding extends Interval {
  statistic: Statistic;
  label: string;
  value: number | null;
  /** The outputs used, or for rankings the pairs of labels. */
  n: number;
  /** Why the value is undefined, or only its interval. */
  reason?: string;
  /** On a row about two annotators: who they are, and the share of their answers that are equal. */
  annotators?: [string, string];
  observed?: number;
}

/** The agreement in one kind of table. */
export interface Findings {
  /** The coefficient that suits the protocol, and its counterpart for two annotators. */
  lead: Statistic;
  pairwise: Statistic;
  findings: Finding[];
  notes: string[];
  /** What a reader must know before trusting the figures. */
  cautions?: string[];
}

export const UNDEFINED: Estimate = { value: NaN, ...NO_INTERVAL };

export const TOO_FEW = 'There are too few judgments for an interval.';
const NO_SPREAD = 'There is no interval, since the segments do not differ in their agreement.';

/** `reason` is given only if the value turns out to be undefined. */
export function finding(statistic: Statistic, { value, low, high }: Estimate, n: number, reason: string): Finding {
  const { label } = STATISTICS[statistic];
  if (!Number.isFinite(value)) return { statistic, label, value: null, ...NO_INTERVAL, n, reason };
  if (low === null || high === null) return { statistic, label, value, ...NO_INTERVAL, n, reason: TOO_FEW };
  if (high - low < 1e-10) return { statistic, label, value, ...NO_INTERVAL, n, reason: NO_SPREAD };
  return { statistic, label, value, low, high, n };
}

export function unpairedNote({ chosen, leftOut }: { chosen: number[]; leftOut: number }): string[] {
  if (leftOut === 0) return [];
  return [
    `Only the ${chosen.length} busiest annotators are compared two by two. The other ${leftOut} count in every other figure.`,
  ];
}
