// Statistics of a few large groups, each of which spans the resampling units: all outputs together, or each system's.
import { levelRanks, levelsOf, type Levels } from '../basics/ranks';
import { addMoments, MOMENTS, pearsonOfMoments } from './coefficients';
import { emptyTally, jackknife, meanOfEstimates, type Estimate, type Tally } from './jackknife';
import type { Measures } from './measure';
import { once, onceFor } from './once';
import { addPairShares, allPairs, PAIR_KINDS, tauB, tieBands, type TieBands } from './pair-counts';
import { accuracy, pooledTau, tauC } from './pair-statistics';
import { groupCount, type Sample } from './sample';

/** The human side of one group, which is the same for every metric. */
interface Group {
  start: number;
  end: number;
  unitOf: Int32Array;
  human: () => TieBands;
  darr: () => TieBands;
}

const groupsOf = onceFor((sample: Sample): Group[] => {
  const { starts, human, rawHuman, darrThreshold, unitOf } = sample;
  return Array.from({ length: groupCount(sample) }, (_, group) => {
    const [start, end] = starts.subarray(group);
    return {
      start,
      end,
      unitOf: unitOf.subarray(start, end),
      human: once(() => tieBands(levelsOf(human.subarray(start, end)))),
      darr: once(() => tieBands(levelsOf(rawHuman.subarray(start, end)), (gap) => gap < darrThreshold)),
    };
  });
});

export function measureAcrossUnits(sample: Sample, scores: Float64Array): Measures {
  const { units } = sample;
  const groups = groupsOf(sample).map((group) => {
    const metric = once(() => tieBands(levelsOf(scores.subarray(group.start, group.end))));
    return { ...group, metric, pairs: once(() => pairTally(group.human(), metric(), group.unitOf, units)) };
  });
  type Measured = (typeof groups)[number];

  const averaged = (estimate: (group: Measured) => Estimate): Estimate =>
    groups.length === 1 ? estimate(groups[0]) : meanOfEstimates(groups.map(estimate), units);
  const size =
    ({ start, end }: Group) =>
    (): number =>
      end - start;
  const pooled = (tallyOf: (group: Measured) => Tally): Tally => {
    const all = emptyTally(units, PAIR_KINDS, 2);
    for (const { shares } of groups.map(tallyOf)) {
      for (let at = 0; at < shares.length; at++) all.shares[at] += shares[at];
    }
    return all;
  };
  const allGroupsPairs = once(() => pooled((group) => group.pairs()));

  const of: Measures['of'] = (statistic) => {
    switch (statistic) {
      case 'pearson':
      case 'pairwise-difference-pearson':
        return averaged((group) => jackknife(momentTally(sample, scores, group), pearsonOfMoments, size(group)));
      case 'spearman':
        return averaged((group) =>
          jackknife(rankTally(group.human(), group.metric(), group.unitOf, units), cosine, size(group)),
        );
      case 'kendall-b':
        return averaged((group) => jackknife(group.pairs(), tauB, size(group)));
      case 'kendall-c':
        return averaged((group) => {
          const fewestLevels = Math.min(group.human().levels.length, group.metric().levels.length);
          return jackknife(group.pairs(), (counts) => tauC(counts, group.end - group.start, fewestLevels), size(group));
        });
      case 'acc23':
        return averaged((group) => jackknife(group.pairs(), accuracy, size(group)));
      case 'pairwise-accuracy':
        return jackknife(allGroupsPairs(), accuracy, allPairs);
      case 'darr':
        return pooledTau(
          pooled((group) => pairTally(group.darr(), group.metric(), group.unitOf, units)),
          'tau-wmt12',
        );
      default:
        return pooledTau(allGroupsPairs(), statistic);
    }
  };

  const accuracyAt = (epsilon: number): Estimate => {
    if (epsilon === 0) return of('acc23');
    return averaged((group) => {
      const calibrated = tieBands(group.metric(), (gap) => gap <= epsilon);
      return jackknife(pairTally(group.human(), calibrated, group.unitOf, units), accuracy, size(group));
    });
  };
  return { of, accuracyAt };
}

function momentTally({ human, unitOf, units }: Sample, scores: Float64Array, { start, end }: Group): Tally {
  const tally = emptyTally(units, MOMENTS, 1);
  for (let at = start; at < end; at++) {
    addMoments(tally.shares, unitOf[at] * MOMENTS, human[at] - human[start], scores[at] - scores[start]);
  }
  return tally;
}

function pairTally(human: TieBands, metric: TieBands, unitOf: Int32Array, units: number): Tally {
  const tally = emptyTally(units, PAIR_KINDS, 2);
  addPairShares(human, metric, unitOf, tally.shares);
  return tally;
}

/** Spearman's coefficient, from the sums of products and of squares of centred ranks. */
export function cosine(sums: Float64Array): number {
  return sums[1] > 0 && sums[2] > 0 ? Math.max(-1, Math.min(1, sums[0] / Math.sqrt(sums[1] * sums[2]))) : NaN;
}

/** A cell adds its own product of ranks, and also moves every other cell's rank by a half, so the degree is three. */
function rankTally(human: Levels, metric: Levels, unitOf: Int32Array, units: number): Tally {
  const [humanRanks, metricRanks] = [human, metric].map(centredRanks);
  const humanOnMetric = pull(sumsByLevel(human, metric, metricRanks));
  const metricOnHuman = pull(sumsByLevel(metric, human, humanRanks));
  const humanSquares = squaresOf(human, humanRanks);
  const metricSquares = squaresOf(metric, metricRanks);
  const tally = emptyTally(units, 3, 3);
  for (let cell = 0; cell < unitOf.length; cell++) {
    const humanLevel = human.codes[cell];
    const metricLevel = metric.codes[cell];
    const offset = unitOf[cell] * 3;
    const product = humanRanks[humanLevel] * metricRanks[metricLevel];
    tally.shares[offset] += product + humanOnMetric[humanLevel] + metricOnHuman[metricLevel];
    tally.shares[offset + 1] += humanSquares[humanLevel];
    tally.shares[offset + 2] += metricSquares[metricLevel];
  }
  return tally;
}

/** By level. */
function centredRanks({ counts, codes }: Levels): Float64Array {
  const ranks = levelRanks(counts);
  for (let level = 0; level < ranks.length; level++) ranks[level] -= (codes.length + 1) / 2;
  return ranks;
}

/** For each level of one side: the sum of its cells' ranks on the other. */
function sumsByLevel(side: Levels, other: Levels, otherRanks: Float64Array): Float64Array {
  const sums = new Float64Array(side.levels.length);
  for (let cell = 0; cell < side.codes.length; cell++) sums[side.codes[cell]] += otherRanks[other.codes[cell]];
  return sums;
}

/** By level: a cell's part in its own side's sum of squares. */
function squaresOf({ counts }: Levels, ranks: Float64Array): Float64Array {
  const squares = new Float64Array(ranks.length);
  for (let level = 0; level < ranks.length; level++) squares[level] = counts[level] * ranks[level];
  pull(squares);
  for (let level = 0; level < ranks.length; level++) squares[level] = ranks[level] ** 2 + 2 * squares[level];
  return squares;
}

/** Turns each level's sum of centred ranks into half the sum above it, less half the sum below. */
function pull(sums: Float64Array): Float64Array {
  for (let level = 0, below = 0; level < sums.length; level++) {
    const own = sums[level];
    sums[level] = -below - own / 2;
    below += own;
  }
  return sums;
}
