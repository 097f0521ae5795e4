// What each policy would make of a budget, if the test set were like the judgments that there are.
import type { Goal, MetricTable, ScoreTable } from '../../model/score-tables';
import { sumBy, upTo } from '../../support/arrays';
import { AssayError } from '../../support/errors';
import { groupBy } from '../../support/group-by';
import type { ReportProgress } from '../../support/progress';
import type { Table } from '../../tables/table';
import { counted, listed } from '../../text/phrases';
import type { UnitKind } from '../basics/resampling';
import { definedOrNull } from '../basics/summary';
import { dataNotes, heading, rowSource, type RowSource } from '../provenance';
import { keptValues, meanByOutput } from '../ranking/output-scores';
import { keptBy, type HumanData, type Selection } from '../selection';
import { FEWEST_UNITS } from './confidence-sequence';
import { assistingScores, covariatesOf } from './control-variates';
import { defaultMargin } from './race';
import { MOST_SAVING, simulateAdaptive, simulatePlain, type Simulation } from './simulate';

const JUDGMENTS_A_SYSTEM = 100;

export interface ReplayData extends HumanData<ScoreTable> {
  assist: MetricTable[];
  /** By segment; NaN where the source is unknown. */
  sourceWords: Float64Array;
}

export interface ReplayOptions extends Selection {
  goal: Exclude<Goal, 'baseline'>;
  budget?: number;
  runs: number;
  margin?: number;
  draw?: UnitKind;
  seed: number;
}

export interface ReplayRow extends RowSource {
  policy: 'even' | 'inverse-rank' | 'adaptive';
  budget: number;
  regret: number;
  wrongPairs: number;
  coverage: number;
  /** Of sources, once for each judgment. */
  words: number | null;
  saving?: number | null;
  wordSaving?: number | null;
  stopped?: number;
  wronglyStopped?: number;
  reason?: string;
}

/** The systems, without references, and the segments that were judged for all of them. */
function completePart({ index, table }: HumanData<ScoreTable>, selection: Selection) {
  const { means } = meanByOutput(index, table, keptValues(table, keptBy({ index, table }, selection), 'none'));
  const all = upTo(index.segments.length);
  const scoreOf = (system: number, segment: number): number => means[system * all.length + segment];
  const isJudged = (system: number, segment: number): boolean => !Number.isNaN(scoreOf(system, segment));
  const systems = upTo(index.systems.length).filter(
    (system) => !index.isReference[system] && all.some((segment) => isJudged(system, segment)),
  );
  return { systems, segments: all.filter((segment) => systems.every((system) => isJudged(system, segment))), scoreOf };
}

/** Why these judgments allow no replay, if they do not. */
export function obstacleToReplay({ index, table }: HumanData, selection: Selection): string | undefined {
  if (table.yields !== 'scores') return 'it holds preferences, and a replay needs scores';
  const { systems, segments } = completePart({ index, table }, selection);
  if (systems.length < 2) return 'it has fewer than two systems';
  if (segments.length >= FEWEST_UNITS) return undefined;
  return `it has ${counted(segments.length, 'segment')} judged for every system, and a replay needs ${FEWEST_UNITS}`;
}

export function simulationOf(data: ReplayData, options: ReplayOptions): Simulation {
  const { index, table, assist, sourceWords } = data;
  const { goal, runs, seed, draw } = options;
  const { systems, segments, scoreOf } = completePart(data, options);
  const scores = segments.map((segment) => systems.map((system) => scoreOf(system, segment)));
  const places = upTo(segments.length);
  const documentOf = (place: number): number => (draw === 'documents' ? index.documentOf[segments[place]] : -1);
  if (draw === 'documents' && places.every((place) => documentOf(place) < 0))
    throw new AssayError(`${index.name} has no documents to draw.`);
  const units = [...groupBy(places, (place) => (documentOf(place) < 0 ? -1 - place : documentOf(place))).values()];
  const budget = options.budget ?? JUDGMENTS_A_SYSTEM * systems.length;
  const least = 2 * systems.length * units.reduce((most, { length }) => Math.max(most, length), 0);
  if (budget < least)
    throw new AssayError(`The budget is too small for ${counted(systems.length, 'system')}. Give ${least} or more.`);
  const narrowed = assistingScores(assist).map((own) =>
    Float64Array.from(systems.flatMap((system) => segments.map((at) => own[system * index.segments.length + at]))),
  );
  const racing = upTo(systems.length);
  return {
    world: {
      systems: systems.length,
      units,
      judge: (place) => scores[place],
      words: segments.map((segment) => sourceWords[segment]),
      covariates: covariatesOf(
        narrowed,
        { systems: systems.length, segments: segments.length },
        { systems: racing, segments: places },
      ),
    },
    truth: racing.map((system) => sumBy(scores, (row) => row[system]) / scores.length),
    race: {
      goal,
      top: 1,
      margin: options.margin ?? defaultMargin(table.criterion, scores.flat()),
      systems: racing,
      entrants: racing.length,
    },
    budget,
    runs,
    seed,
  };
}

export function replay(data: ReplayData, options: ReplayOptions, report?: ReportProgress): Table<ReplayRow> {
  const { table, assist } = data;
  const simulation = simulationOf(data, options);
  const { world, race, budget, runs, seed } = simulation;
  const adaptive = simulateAdaptive(simulation, report);
  const hasWords = !Number.isNaN(adaptive.words);
  const rows = (['even', 'inverse-rank'] as const).map((policy): ReplayRow => {
    const { words, saving, wordSaving, ...figures } = simulatePlain(simulation, policy, adaptive, report);
    const reason = Number.isNaN(saving) ? NO_SAVING : hasWords ? undefined : NO_WORDS;
    return {
      ...rowSource(table),
      policy,
      budget,
      ...figures,
      words: definedOrNull(words),
      saving: definedOrNull(saving),
      wordSaving: definedOrNull(wordSaving),
      ...(reason && { reason }),
    };
  });
  rows.push({
    ...rowSource(table),
    policy: 'adaptive',
    budget,
    ...adaptive,
    words: definedOrNull(adaptive.words),
    ...(!hasWords && { reason: NO_WORDS }),
  });
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  return {
    ...heading(table, `Replay of ${table.human}`, { ...options, budget, margin: race.margin }),
    columns: [
      { key: 'policy', label: 'Policy' },
      { key: 'budget', label: 'Judgments' },
      { key: 'regret', label: 'Regret', digits: 4 },
      { key: 'wrongPairs', label: 'Wrong pairs', digits: 4 },
      { key: 'coverage', label: 'Coverage', digits: 3 },
      { key: 'saving', label: 'Saving in judgments', digits: 2 },
      ...(hasWords ? [{ key: 'wordSaving', label: 'Saving in words', digits: 2 }] : []),
    ],
    rows,
    summary: summaryOf(rows[0], options),
    notes: [
      ...dataNotes(table, options),
      `Means of ${counted(runs, 'run')} (seed ${seed}), each drawing ${options.draw ?? 'segments'} with replacement from the ${counted(world.words.length, 'segment')} judged for all ${world.systems} systems. A system’s true score is its mean over those.`,
      'Regret is the best true score less that of the system put first. Coverage is the share of 95% intervals that hold the true difference.',
      `A saving is the budget that the policy needs for the adaptive one’s ${race.goal === 'best' ? 'regret' : 'share of wrong pairs'}, divided by this budget.`,
      ...(rows.some(({ reason }) => reason === NO_SAVING) ? [NO_SAVING] : []),
      ...(assist.length > 0
        ? [`The adaptive policy is assisted by ${listed(assist.map(({ metric }) => metric))}.`]
        : []),
      `With a margin of ${race.margin}, its stopping rule held within the budget in ${percent(adaptive.stopped)} of runs, and erred by more than the margin in ${percent(adaptive.wronglyStopped)}.`,
    ],
  };
}

const NO_SAVING = `No saving is given where the adaptive policy never errs, or no budget from a quarter of this to ${MOST_SAVING} times it matches that policy.`;
const NO_WORDS = 'The sources are not known, so their words are not counted.';

function summaryOf({ saving, budget }: ReplayRow, { goal }: ReplayOptions): string {
  const aim = goal === 'best' ? 'finding the best system' : 'ordering the systems';
  const adaptive = `${counted(budget, 'judgment')} in an adaptive campaign`;
  if (!saving) return `For ${aim}, no even campaign was found that matches ${adaptive}.`;
  const even = (saving * budget).toLocaleString('en', { maximumSignificantDigits: 2 });
  return `For ${aim}, ${adaptive} do as well as about ${even} in an even one.`;
}
