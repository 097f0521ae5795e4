// Scores without each annotator in turn. Fitting again reads every judgment once an annotator, so where a method rests
// on sums, only that annotator's part of them is taken away.
import type { PreferenceTable, ScoreTable } from '../../model/score-tables';
import { groupRows } from '../basics/groups';
import { sumBy } from '../basics/summary';
import type { HumanData } from '../selection';
import { fitBradleyTerry } from './bradley-terry';
import { comparisonsOfPreferences, tally, type Comparisons } from './comparisons';
import { fitExpectedWins } from './expected-wins';
import { withoutRoundingError } from './output-scores';
import { ratingSums, ratingWeights, solveLeniencies } from './rater-adjusted';
import { keptValues, type FittedSystems } from './system-scores';

/** Gives the scores by system. */
type WithoutAnnotator = (annotator: number) => Float64Array;

/** Undefined for a method that must be fitted again. The segments in use must not depend on the annotators. */
export function withoutEachAnnotator({ index, table }: HumanData, fit: FittedSystems): WithoutAnnotator | undefined {
  if (table.yields === 'preferences')
    return fit.comparisons && fit.method !== 'trueskill' ? fromTally(table, fit, fit.comparisons) : undefined;
  return ['mean', 'z', 'rater-adjusted'].includes(fit.method) ? fromSums({ index, table }, fit) : undefined;
}

function fromTally(table: PreferenceTable, { method, ties, kept }: FittedSystems, all: Comparisons): WithoutAnnotator {
  const whole = tally(all);
  return (annotator) => {
    const own = tally(
      comparisonsOfPreferences(table, { ...kept, annotators: kept.annotators.map((_, at) => at === annotator) }),
    );
    const rest = {
      wins: whole.wins.map((count, pair) => count - own.wins[pair]),
      ties: whole.ties.map((count, pair) => count - own.ties[pair]),
    };
    return (
      method === 'expected-wins'
        ? fitExpectedWins(all, ties ?? 'drop', rest)
        : fitBradleyTerry(all, ties === 'half', rest)
    ).scores;
  };
}

function fromSums(data: HumanData<ScoreTable>, { method, kept }: FittedSystems): WithoutAnnotator {
  const { index, table } = data;
  const [systems, segments] = [index.systems.length, index.segments.length];
  const values = keptValues(table, kept, method === 'z' ? 'z' : 'none');
  const weights = ratingWeights(data, values);
  const whole = ratingSums(data, values, weights);
  const outputOf = table.system.map((system, row) => (weights[row] > 0 ? system * segments + table.segment[row] : -1));
  const byOutput = groupRows(outputOf, systems * segments);
  // Only a rating that shares its output's weight leaves any to the other ratings.
  const sharing = groupRows(
    table.annotator.map((annotator, row) => (weights[row] > 0 && weights[row] < 1 ? annotator : -1)),
    whole.length,
  );

  return (absent) => {
    const sums = whole.map((own) => ({ weights: own.weights.slice(), totals: own.totals.slice() }));
    const ownRows = sharing.rows.subarray(sharing.starts[absent], sharing.starts[absent + 1]);
    for (const output of new Set(ownRows.map((row) => outputOf[row]))) {
      const [start, end] = [byOutput.starts[output], byOutput.starts[output + 1]];
      let remaining = 0;
      for (let at = start; at < end; at++) remaining += Number(table.annotator[byOutput.rows[at]] !== absent);
      for (let at = start; at < end; at++) {
        const row = byOutput.rows[at];
        const gain = 1 / remaining - weights[row];
        sums[table.annotator[row]].weights[table.system[row]] += gain;
        sums[table.annotator[row]].totals[table.system[row]] += gain * values[row];
      }
    }
    sums.splice(absent, 1);
    const leniency =
      method === 'rater-adjusted' ? solveLeniencies(sums, systems).leniency : new Float64Array(sums.length);
    return Float64Array.from(index.systems, (_, system) => {
      const weight = sumBy(sums, (own) => own.weights[system]);
      const total = sumBy(sums, (own, at) => own.totals[system] - leniency[at] * own.weights[system]);
      // The last digits of a sum depend on its order, and must not part equal systems.
      return Number(withoutRoundingError(total / weight).toPrecision(12));
    });
  };
}
