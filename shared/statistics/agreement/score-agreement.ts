import type { Criterion, ErrorTable, ScoreTable } from '../../model/score-tables';
import { picked } from '../basics/groups';
import { FEWEST_UNITS } from '../basics/resampling';
import { NO_INTERVAL } from '../basics/summary';
import { counted } from '../../text/phrases';
import type { HumanData, Kept } from '../selection';
import { annotatorsToPair, forEachPair } from './annotator-pairs';
import { bootstrapCoefficients, sampleSize, unitsInUse, type Resampling } from './bootstrap';
import { cohenKappas } from './cohen';
import type { Statistic } from './definitions';
import { finding, UNDEFINED, unpairedNote, type Finding, type Findings } from './findings';
import { ICC_FORMS, intraclassCorrelations } from './icc';
import { ratedOutputs, sizeOf, someRatings, type RatedOutputs, type Ratings } from './ratings';
import { severityF1, spanF1, spanOverlaps, worstSeverities } from './spans';

const NO_OVERLAP = 'No output was rated by two annotators.';
const NO_REPEAT = 'No annotator rated an output twice.';
const CONSTANT = 'Every rating is the same, so chance explains all the agreement.';

const MOST_POINTS = 11;

/** The steps of a short scale need not be equal, so only their order is trusted. */
export function levelOfScale({ criterion, value, errors }: ScoreTable): 'ordinal' | 'interval' {
  if (criterion.points) return criterion.points.length <= MOST_POINTS ? 'ordinal' : 'interval';
  const isMeasured = errors !== undefined || (criterion.min !== undefined && (criterion.max ?? Infinity) > MOST_POINTS);
  return !isMeasured && value.every((own) => Number.isInteger(own) && own >= 0 && own < MOST_POINTS)
    ? 'ordinal'
    : 'interval';
}

export function scoreAgreement(
  data: HumanData<ScoreTable>,
  kept: Kept,
  resampling: Resampling,
  only?: Statistic[],
): Findings {
  const { table } = data;
  const outputs = ratedOutputs(data, kept);
  const { between } = outputs;
  const level = levelOfScale(table);
  const items = between.segment.length;
  const reason = items === 0 ? NO_OVERLAP : CONSTANT;
  const wants = (family: RegExp): boolean => only?.some((name) => family.test(name)) ?? true;
  const coefficient = bootstrapCoefficients(between, resampling, wants(/ordinal|nominal|fleiss/));
  const even: EvenItems = wants(/fleiss|icc/) ? evenItems(between) : { sameAnnotators: false, reason: '' };
  const evenCoefficient =
    even.ratings === between ? coefficient : even.ratings && bootstrapCoefficients(even.ratings, resampling);
  const paired = wants(/cohen/) ? annotatorsToPair(between, table.annotators.length) : { chosen: [], leftOut: 0 };

  return {
    lead: `alpha-${level}`,
    pairwise: 'cohen-quadratic',
    findings: [
      finding('alpha-interval', coefficient('interval'), items, reason),
      finding('alpha-ordinal', coefficient('ordinal'), items, reason),
      finding('alpha-nominal', coefficient('nominal'), items, reason),
      finding('observed', coefficient('observed'), items, reason),
      finding(
        'fleiss',
        evenCoefficient?.('fleiss') ?? UNDEFINED,
        even.ratings?.segment.length ?? 0,
        even.ratings ? CONSTANT : even.reason,
      ),
      ...iccFindings(even),
      ...(wants(/intra/) ? selfFindings(outputs, level, resampling) : []),
      ...(table.errors && wants(/span|severity/) ? spanFindings(data, table.errors, kept, between, resampling) : []),
      ...(wants(/cohen/) ? cohenFindings(table, between, paired.chosen, resampling) : []),
    ],
    notes: [...coverageNotes(outputs, even, resampling), ...unpairedNote(paired)],
  };
}

/** The items for Fleiss' kappa and the ICCs, which need the same number of ratings on each. */
interface EvenItems {
  ratings?: Ratings;
  sameAnnotators: boolean;
  /** Why there are none. */
  reason: string;
}

/** Where annotators vary, items with the usual number of ratings stand for the rest if they are this part of all. */
const USUAL_SHARE = 0.8;

function evenItems(all: Ratings): EvenItems {
  const items = all.segment.length;
  if (items < 2)
    return { sameAnnotators: false, reason: items === 0 ? NO_OVERLAP : 'Only one output was rated by two annotators.' };
  const annotators = new Set(all.annotator).size;
  const bySize = new Int32Array(annotators + 1);
  for (let item = 0; item < items; item++) bySize[sizeOf(all, item)]++;
  const size = bySize[annotators] >= 2 ? annotators : bySize.findIndex((count) => count >= USUAL_SHARE * items);
  if (size < 0)
    return { sameAnnotators: false, reason: 'Outputs have different numbers of ratings. Alpha allows for that.' };
  const ratings = bySize[size] === items ? all : someRatings(all, (item) => sizeOf(all, item) === size);
  return { ratings, sameAnnotators: new Set(ratings.annotator).size === size, reason: '' };
}

function iccFindings({ ratings, sameAnnotators, reason }: EvenItems): Finding[] {
  const values = ratings && intraclassCorrelations(ratings);
  return ICC_FORMS.map((form) => {
    if (!values) return finding(form, UNDEFINED, 0, reason);
    if (!sameAnnotators && !form.startsWith('icc1'))
      return finding(form, UNDEFINED, 0, 'The annotators differ between outputs, so only ICC(1) applies.');
    const items = ratings.segment.length;
    const estimate = items < FEWEST_UNITS ? { ...values[form], ...NO_INTERVAL } : values[form];
    return finding(form, estimate, items, 'The outputs do not differ in their mean rating.');
  });
}

function selfFindings({ within }: RatedOutputs, level: 'ordinal' | 'interval', resampling: Resampling): Finding[] {
  const items = within.segment.length;
  const coefficient = bootstrapCoefficients(within, resampling);
  const reason = items === 0 ? NO_REPEAT : CONSTANT;
  return [
    finding('alpha-intra', coefficient(level), items, reason),
    finding('observed-intra', coefficient('observed'), items, reason),
  ];
}

function spanFindings(
  data: HumanData<ScoreTable>,
  errors: ErrorTable,
  kept: Kept,
  ratings: Ratings,
  resampling: Resampling,
): Finding[] {
  const rows = data.table.value.length;
  const items = ratings.segment.length;
  const estimate = spanOverlaps(errors, ratings, rows, data.index.segments.length).estimates(resampling);
  const severities = ratedOutputs(data, kept, worstSeverities(errors, rows)).between;
  const reason = items === 0 ? NO_OVERLAP : 'No error was marked in an output that two annotators saw.';
  return [
    finding('span-f1', estimate(spanF1), items, reason),
    finding('span-f1-severity', estimate(severityF1), items, reason),
    finding(
      'severity-alpha',
      bootstrapCoefficients(severities, resampling)('ordinal'),
      items,
      items === 0 ? NO_OVERLAP : CONSTANT,
    ),
  ];
}

/** A declared scale's points lie a step apart, used or not. Other values lie as far apart as they differ. */
function placesOnScale(levels: Float64Array, { points }: Criterion): Float64Array {
  return points && levels.every((value) => points.includes(value))
    ? levels.map((value) => points.indexOf(value))
    : levels;
}

function cohenFindings(table: ScoreTable, ratings: Ratings, chosen: number[], { units }: Resampling): Finding[] {
  const places = placesOnScale(ratings.levels, table.criterion);
  const findings: Finding[] = [];
  forEachPair(ratings, chosen, (one, other, shared) => {
    const first = picked(ratings.code, new Int32Array(shared.first));
    const second = picked(ratings.code, new Int32Array(shared.second));
    const { plain, linear, quadratic } = cohenKappas({
      levels: places,
      first,
      second,
      unit: picked(units.unitOf, picked(ratings.segment, new Int32Array(shared.item))),
    });
    const annotators: [string, string] = [table.annotators[one], table.annotators[other]];
    const observed = first.reduce((equal, level, at) => equal + Number(level === second[at]), 0) / first.length;
    for (const [statistic, kappa] of [
      ['cohen', plain],
      ['cohen-linear', linear],
      ['cohen-quadratic', quadratic],
    ] as const) {
      findings.push({ ...finding(statistic, kappa, first.length, CONSTANT), annotators, observed });
    }
  });
  return findings;
}

function coverageNotes({ between, within }: RatedOutputs, even: EvenItems, { units, seed }: Resampling): string[] {
  const used = unitsInUse(units, between.segment).count;
  const sampled = sampleSize(between, used);
  return [
    even.ratings &&
      even.ratings !== between &&
      `Fleiss’ kappa and the ICCs use only the ${counted(even.ratings.segment.length, 'output')} with ${sizeOf(even.ratings, 0)} ratings.`,
    within.segment.length > 0 &&
      'Where an annotator rated an output again, only the first rating is compared with other annotators’.',
    sampled < used &&
      `To save time, alpha’s draws are from a sample of ${sampled.toLocaleString('en')} ${units.kind} (seed ${seed}), scaled to all ${used.toLocaleString('en')}. The values use every rating.`,
  ].filter((note) => typeof note === 'string');
}
