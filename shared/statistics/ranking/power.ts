// How much more judging? The variance of a difference falls in proportion to the judgments, as long as new ones are
// spread over new segments in the way that the present ones are. So N judgments with a standard error SE detect a
// difference of (z[1 − α/2] + z[power]) × SE, and a difference d takes N × ((z[1 − α/2] + z[power]) × SE / d)².
import type { Table } from '../../tables/table';
import { radius } from '../adaptive/confidence-sequence';
import { normalQuantile } from '../basics/normal';
import { dataNotes, heading } from '../provenance';
import { counted } from '../../text/phrases';
import type { HumanData } from '../selection';
import { leadError } from './fit';
import { namedPair, pairColumns, type NamedPair } from './named-pair';
import type { RankingOptions } from './options';
import { rankingRecipe, scoreDigits } from './rank-systems';
import { ranking, SIGNIFICANCE } from './ranking';

const POWER = 0.8;
/** A confidence sequence's width in standard errors grows only as √log n, so one size stands for all. */
const USUAL_LEAD = { value: 0, standardError: 1, units: 300 };

export interface PowerOptions extends RankingOptions {
  /** The judgments of a planned campaign like this one. By default, as many as there are now. */
  planned?: number;
  /** Replaces the measured time of one judgment. */
  seconds?: number;
}

export interface PowerRow extends NamedPair {
  /** Whether the two are next to each other in the ranking. */
  neighbours: boolean;
  standardError: number | null;
  /** For the whole campaign, on top of those made. */
  moreJudgments: number | null;
  moreHours: number | null;
  /** The smallest true difference that the planned judgments would detect. */
  detectable: number | null;
  reason?: string;
  /** The pair's prospects, in a sentence. */
  outlook: string;
}

type Estimates = Omit<PowerRow, 'outlook'>;

export interface PowerTable extends Table<PowerRow> {
  /** The notes on how the estimate is made. */
  assumptions: string[];
  judgments: number;
  planned: number;
  seconds?: number;
}

export function judgingNeeded(data: HumanData, options: PowerOptions): PowerTable {
  const { table } = data;
  // TrueSkill's spread is mostly that of its own random matches, which more judging would not shrink in the same way.
  const method = options.method === 'trueskill' ? 'bradley-terry' : options.method;
  const ranked = ranking(data, method === options.method ? options : { ...options, method, clusters: undefined });
  const { fit, influence, pairs, order, coverage } = ranked;
  const planned = options.planned ?? coverage.total;
  const seconds = options.seconds ?? table.secondsPerJudgment;
  // Holm's correction holds the next pair to this level.
  const open = Math.max(1, pairs.filter(({ separated }) => !separated).length);
  const level = SIGNIFICANCE / open;
  const critical = ranked.test === 'sequential' ? radius(USUAL_LEAD, level) : normalQuantile(1 - level / 2);
  const deviations = critical + normalQuantile(POWER);

  const rows = pairs.map((pair): PowerRow => {
    const named = namedPair(ranked, pair);
    const error = influence && !Number.isNaN(pair.p) ? leadError(influence, pair.higher, pair.lower) : NaN;
    const isKnown = error > 1e-12;
    const more = Math.ceil(coverage.total * (((deviations * error) / named.difference) ** 2 - 1));
    const moreJudgments = pair.separated ? 0 : isKnown && more > 0 && more < Infinity ? more : null;
    const row = {
      ...named,
      neighbours: order.indexOf(pair.lower) === order.indexOf(pair.higher) + 1,
      standardError: isKnown ? error : null,
      detectable: isKnown ? deviations * error * Math.sqrt(coverage.total / planned) : null,
      moreJudgments,
      moreHours: moreJudgments && (seconds === undefined ? null : (moreJudgments * seconds) / 3600),
    };
    const reason = whyMissing(row);
    return { ...row, ...(reason && { reason }), outlook: outlook({ ...row, reason }) };
  });
  const digits = scoreDigits(order.map((system) => fit.scores[system]));
  const assumptions = [
    `Estimated from ${counted(coverage.total, 'judgment')}, for an ${100 * POWER}% chance of significance in a two-sided test at 5%${open > 1 ? `, corrected for the ${open} pairs not yet told apart` : ''}.`,
    `Further judgments are taken to cover new ${ranked.units.kind} and all systems, as the present ones do. The present lead is taken to be the true one, so for close systems the estimate is rough.`,
  ];
  return {
    ...heading(table, `Further judging needed for ${table.human}`, { ...rankingRecipe(ranked), planned, seconds }),
    columns: [
      ...pairColumns(digits),
      { key: 'moreJudgments', label: 'More judgments' },
      ...(seconds === undefined ? [] : [{ key: 'moreHours', label: 'More hours', digits: 1 }]),
      { key: 'detectable', label: `Detectable with ${planned.toLocaleString('en')}`, digits },
    ],
    rows,
    summary:
      rows.length > 0
        ? (rows.find(({ separated }) => !separated) ?? rows[0]).outlook
        : 'This takes two or more systems with judgments.',
    notes: [
      ...dataNotes(table, options),
      ...assumptions,
      seconds === undefined
        ? 'No judging time was recorded. Give the seconds per judgment to see hours.'
        : `Hours are at ${seconds.toFixed(1)} seconds a judgment.`,
      ...(method === options.method ? [] : ['TrueSkill has no variance to extend, so this uses Bradley-Terry.']),
    ],
    assumptions,
    judgments: coverage.total,
    planned,
    seconds,
  };
}

function whyMissing({ standardError, difference, moreJudgments, moreHours }: Estimates): string | undefined {
  if (standardError === null) return 'The judgments so far show no variance to estimate from.';
  if (moreJudgments !== null) return moreHours === null ? 'No judging time was recorded.' : undefined;
  return difference === 0
    ? 'The scores are equal, and no amount of judging separates equal systems.'
    : 'The lead rests on too few segments or documents for an estimate.';
}

function outlook({ label, opponentLabel, separated, moreJudgments, moreHours, reason }: Estimates): string {
  if (separated) return `${label} is already significantly ahead of ${opponentLabel}.`;
  if (moreJudgments === null) return `There is no estimate for ${label} against ${opponentLabel}. ${reason}`;
  const hours = moreHours === null ? '' : `, or ${roughHours(moreHours)}`;
  return `Telling ${label} from ${opponentLabel} would take about ${roughly(moreJudgments)} more judgments${hours}.`;
}

const roughly = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 2 });

export function roughHours(hours: number): string {
  if (hours < 1) return counted(Math.ceil(60 * hours), 'minute');
  return roughly(hours) === '1' ? '1 hour' : `${roughly(hours)} hours`;
}
