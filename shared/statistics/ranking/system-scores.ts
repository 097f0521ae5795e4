import { AssayError } from '../../model/errors';
import type { ReportProgress } from '../../model/progress';
import type { HumanTable, RankingMethod, ScoreTable, TestSetIndex } from '../../model/score-tables';
import { resamplingUnits } from '../basics/resampling';
import type { HumanData, Kept } from '../selection';
import { fitBradleyTerry } from './bradley-terry';
import { comparisonsOfOutputs, comparisonsOfPreferences, type Comparisons } from './comparisons';
import { keptForRanking } from './coverage';
import { fitExpectedWins } from './expected-wins';
import type { Fit } from './fit';
import { fitMeans } from './means';
import { averages, methodsFor, tieRulesFor, type RankingOptions, type TieRule } from './options';
import { meanByOutput, ratingValues } from './output-scores';
import { fitRaterAdjusted } from './rater-adjusted';
import { fitTrueSkill } from './trueskill';
import { reweighted } from './weights';

export interface FittedSystems extends Fit {
  method: RankingMethod;
  ties?: TieRule;
  kept: Kept;
  /** For methods that compare. */
  comparisons?: Comparisons;
}

/** Scores by system, without intervals: higher is better, and NaN means unjudged or excluded. */
export function systemScores(index: TestSetIndex, table: HumanTable, options: RankingOptions): Float64Array {
  return fitSystems({ index, table }, options).scores;
}

export function fitSystems(data: HumanData, options: RankingOptions, report?: ReportProgress): FittedSystems {
  const { index, table } = reweighted(data, options);
  const { method, ties } = methodOf(table, options);
  const kept = keptForRanking(data, options);

  const compare = (comparisons: Comparisons): FittedSystems => {
    const common = { method, ties, kept, comparisons };
    if (method === 'trueskill') {
      const settings = { ...options, inPairs: options.clusters !== 'wmt16' };
      return { ...common, ...fitTrueSkill(comparisons, drawnTogether(index, comparisons, options), settings, report) };
    }
    if (method === 'expected-wins') return { ...common, ...fitExpectedWins(comparisons, ties ?? 'drop') };
    return { ...common, ...fitBradleyTerry(comparisons, ties === 'half') };
  };
  if (table.yields === 'preferences') return compare(comparisonsOfPreferences(table, kept));

  const values = keptValues(table, kept, method === 'z' ? 'z' : 'none');
  if (!averages(method)) return compare(comparisonsOfOutputs(index, meanByOutput(index, table, values).means));
  if (method === 'rater-adjusted') return { method, kept, ...fitRaterAdjusted({ index, table }, values) };
  return { method, kept, ...fitMeans({ index, table }, values, method === 'domain-mean') };
}

/** By comparison: what it is resampled with. WMT's recipe draws single judgments, and ours whole segments or documents. */
function drawnTogether(index: TestSetIndex, { judgment, segment }: Comparisons, options: RankingOptions): Int32Array {
  let run = -1;
  if (options.clusters === 'wmt16') return judgment.map((own, at) => (own === judgment[at - 1] ? run : ++run));
  const { unitOf } = resamplingUnits(index, segment, options.resample);
  return segment.map((own) => unitOf[own]);
}

/** An annotator's z-scores come from all their ratings, so that leaving a system out does not move the others. */
export function keptValues(table: ScoreTable, kept: Kept, normalise: 'none' | 'z'): Float64Array {
  const values = ratingValues(table, normalise);
  const { system, annotator, segment } = table;
  for (let row = 0; row < values.length; row++) {
    if (!kept.systems[system[row]] || !kept.annotators[annotator[row]] || !kept.segments[segment[row]])
      values[row] = NaN;
  }
  return values;
}

function methodOf(table: HumanTable, options: RankingOptions): { method: RankingMethod; ties?: TieRule } {
  const method = options.method ?? table.criterion.defaultMethod;
  if (!methodsFor(table).includes(method)) {
    const usable = methodsFor(table).join(', ');
    throw new AssayError(
      `The method ${method} needs scores, but "${table.human}" holds preferences. Use one of ${usable}.`,
    );
  }
  const rules = tieRulesFor(method);
  if (options.ties && !rules.includes(options.ties)) {
    const usable = rules.length > 0 ? `counts ties as ${rules.join(' or ')}` : 'has no choice of how to count ties';
    throw new AssayError(`The method ${method} ${usable}.`);
  }
  return { method, ties: options.ties ?? rules[0] };
}
