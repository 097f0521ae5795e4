// How an adaptive campaign stands, for its page and for `assay campaign status`.
import type { AdaptiveAim, TestSetIndex } from '../model/score-tables';
import { isOpen, studentRadius, type Contest, type Race, type RaceState } from '../statistics/adaptive/race';
import { aimOf } from '../statistics/adaptive/wording';
import { scoreDigits } from '../statistics/ranking/rank-systems';
import { definedOrNull } from '../statistics/basics/summary';
import type { Table } from '../tables/table';
import { counted, listed } from '../text/phrases';
import { inUnitsOf, type Budget } from './budget';

/** Only while it is `running` does a campaign draw further rounds. */
export type RaceStatus = 'running' | 'reached' | 'close' | 'stopped' | 'spent' | 'exhausted';

export interface RaceRow {
  system: string;
  label: string;
  standing: 'in the race' | 'probably out' | 'out of the race' | 'probably settled' | 'settled' | 'retired';
  score: number | null;
  judgments: number;
  /** The system that its place is most in doubt against, and its lead over that one. */
  rival?: string;
  lead?: number | null;
  low?: number | null;
  high?: number | null;
}

export interface RaceReport extends Table<RaceRow> {
  status: RaceStatus;
  verdict: RaceState['verdict'];
  /** In the budget's unit: what has been drawn, answered or not. */
  spent: number;
  /** The status and the spending, in words. */
  progress: string;
}

interface RaceFacts {
  campaign: string;
  index: TestSetIndex;
  aim: AdaptiveAim;
  race: Race;
  state: RaceState;
  /** By system. */
  judgments: ArrayLike<number>;
  status: RaceStatus;
  rounds: number;
  budget: Budget;
  spent: number;
  /** The metrics that should assist, but have lost their scores. */
  unavailable: string[];
}

const STATUSES: Record<RaceStatus, string> = {
  running: 'The campaign is running.',
  reached: 'The campaign draws no more, as its goal is reached.',
  close: 'The campaign draws no more, as what is still open is too close to matter.',
  stopped: 'The campaign has been stopped.',
  spent: 'The budget pays for no more.',
  exhausted: 'The whole test set has been drawn.',
};

export function raceReport(facts: RaceFacts): RaceReport {
  const { campaign, index, aim, race, state, judgments, status, rounds, budget, spent, unavailable } = facts;
  const retired = [...index.systems.keys()].filter((own) => judgments[own] > 0 && !race.systems.includes(own));
  const rows = [...state.order, ...retired].map((system) => rowOf(system, facts));
  const digits = scoreDigits(rows.map(({ score }) => score ?? 0));
  return {
    title: `The race in ${campaign} (${index.name})`,
    recipe: { testSet: index.name, campaign, goal: race.goal, margin: race.margin, status, spent, budget },
    columns: [
      { key: 'label', label: 'System' },
      { key: 'standing', label: 'Standing' },
      { key: 'score', label: 'Score', digits },
      { key: 'judgments', label: 'Judgments' },
      { key: 'rival', label: 'Compared with' },
      { key: 'lead', label: 'Lead', digits },
      { key: 'low', label: 'At least', digits },
      { key: 'high', label: 'At most', digits },
    ],
    rows,
    summary: findingOf(facts, rows),
    notes: [
      `The goal is to ${aimOf(aim)}. A difference below ${race.margin} is too small to matter.`,
      'With a chance of 95%, the bounds hold for all pairs at once, however often you look. They take ten segments or documents, or more where there are many systems.',
      '“Probably” means that an ordinary 95% interval would decide, but these bounds do not yet.',
      ...(unavailable.length > 0
        ? [`There are no current scores of ${listed(unavailable)}, so the campaign goes on without that help.`]
        : []),
    ],
    status,
    verdict: state.verdict,
    spent,
    progress: `${STATUSES[status]} In ${counted(rounds, 'round')} it has drawn work for ${inUnitsOf(budget, spent)} of the budget of ${inUnitsOf(budget, budget.amount)}.`,
  };
}

function rowOf(system: number, { index, race, state, judgments }: RaceFacts): RaceRow {
  const own = state.contests.filter(({ higher, lower }) => higher === system || lower === system);
  const closest = own.reduce<Contest | undefined>(
    (most, each) => (most && most.least <= each.least ? most : each),
    undefined,
  );
  const row: RaceRow = {
    system: index.systems[system],
    label: index.labels[system],
    standing: 'retired',
    score: definedOrNull(state.scores[system]),
    judgments: judgments[system],
  };
  if (!race.systems.includes(system)) return row;
  if (!closest) return { ...row, standing: 'settled' };
  const isAhead = closest.higher === system;
  const [lead, radius] = [isAhead ? closest.value : -closest.value, closest.value - closest.least];
  const bound = (value: number): number | null => (Number.isFinite(value) ? value : null);
  return {
    ...row,
    standing: standingOf(own, race, isAhead),
    rival: index.labels[isAhead ? closest.lower : closest.higher],
    lead: bound(lead),
    low: bound(lead - radius),
    high: bound(lead + radius),
  };
}

function standingOf(contests: Contest[], race: Race, isAhead: boolean): RaceRow['standing'] {
  const open = contests.filter((contest) => isOpen(contest, race));
  const isBeaten = race.goal === 'best' && !isAhead;
  if (open.length === 0) return isBeaten && contests.every(({ least }) => least > 0) ? 'out of the race' : 'settled';
  if (!open.every((contest) => contest.value > studentRadius(contest))) return 'in the race';
  if (isBeaten) return 'probably out';
  return race.goal === 'best' ? 'in the race' : 'probably settled';
}

function findingOf({ index, race, state }: RaceFacts, rows: RaceRow[]): string {
  const { verdict, doubt, order, contests } = state;
  if (contests.length === 0) return 'Too few systems are left to compare.';
  if (contests.every(({ least }) => least === -Infinity)) return 'There are too few judgments yet to bound the answer.';
  const leaders = listed(
    order.slice(0, race.top).map((system) => index.labels[system]),
    Infinity,
  );
  const byUpTo = doubt === Infinity ? '' : ` by up to ${Number(doubt.toPrecision(2))}`;
  if (race.goal === 'best') {
    const [is, leads] = race.top === 1 ? ['is the best system', 'leads'] : [`are the best ${race.top}`, 'lead'];
    if (verdict === 'reached') return `${leaders} ${is}.`;
    const racing = rows.filter(({ standing }) => standing === 'in the race').length;
    if (verdict === 'close')
      return `${leaders} ${leads}, and no other system can be better by as much as the margin of ${race.margin}.`;
    const field = racing > race.top ? `There are ${counted(racing, 'system')} in the race.` : 'Probably none is.';
    return `${leaders} ${leads}, but another system could still be better${byUpTo}. ${field}`;
  }
  const subject = race.goal === 'order' ? 'The order' : `How each system compares with ${index.labels[race.baseline!]}`;
  if (verdict === 'reached') return `${subject} is settled.`;
  if (verdict === 'close') return `${subject} is settled, but for differences below the margin of ${race.margin}.`;
  const open = contests.filter((contest) => isOpen(contest, race)).length;
  return `${subject} is still open for ${open} of ${counted(contests.length, 'pair')}, which could be the other way round${byUpTo}.`;
}
