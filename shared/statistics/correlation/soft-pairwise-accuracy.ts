// Thompson et al. (2024): does the metric share the people's certainty about each pair of systems?
import { normalTail } from '../basics/normal';
import { Random } from '../random';
import { emptyTally, jackknife, type Estimate } from './jackknife';

const DRAWS = 1000;
/** One random word decides this many segments. */
const BLOCK = 32;
/** Sums that differ by less than this share of the largest possible are equal but for rounding. */
const ROUNDING = 1e-13;

/** Gives each pair of systems its one-sided p-value. `scores` holds each system's segments in turn. */
export type PairCertainties = (scores: Float64Array) => Float64Array;

/**
 * A draw flips the sign of a random half of the segments, the same for every pair and every metric. It reaches the
 * observed difference exactly when the flipped segments favour the second system or neither, so it needs only each
 * system's sum over them. That sum is looked up eight segments at a time.
 */
export function pairCertainties(systems: number, segments: number, seed: number): PairCertainties {
  const random = new Random(seed);
  const flips = new Int32Array(Math.ceil(segments / BLOCK) * DRAWS).map(() => random.bits());

  return (scores) => {
    const flipped = new Float64Array(systems * DRAWS);
    for (let system = 0; system < systems; system++)
      flipped.set(flippedSums(scores.subarray(system * segments, (system + 1) * segments), flips), system * DRAWS);
    const slack = ROUNDING * flipped.reduce((largest, sum) => Math.max(largest, Math.abs(sum)), 0);
    const certainties = new Float64Array(systems * systems);
    for (let one = 0; one < systems; one++) {
      for (let other = one + 1; other < systems; other++) {
        let reached = 0;
        for (let draw = 0; draw < DRAWS; draw++)
          reached += Number(flipped[one * DRAWS + draw] <= flipped[other * DRAWS + draw] + slack);
        certainties[one * systems + other] = reached / DRAWS;
      }
    }
    return certainties;
  };
}

/** By draw: the sum of the scores that it flips. */
function flippedSums(scores: Float64Array, flips: Int32Array): Float64Array {
  const sums = new Float64Array(DRAWS);
  // For each byte of a word: the sum of every subset of its eight segments.
  const subsets = new Float64Array(4 * 256);
  for (let start = 0, at = 0; start < scores.length; start += BLOCK) {
    for (let bit = 0; bit < BLOCK; bit++) {
      const score = start + bit < scores.length ? scores[start + bit] : 0;
      const size = 1 << (bit & 7);
      for (let subset = 256 * (bit >> 3), end = subset + size; subset < end; subset++)
        subsets[size + subset] = subsets[subset] + score;
    }
    for (let draw = 0; draw < DRAWS; draw++) {
      const word = flips[at++];
      sums[draw] +=
        subsets[word & 255] +
        subsets[256 + ((word >> 8) & 255)] +
        subsets[512 + ((word >> 16) & 255)] +
        subsets[768 + (word >>> 24)];
    }
  }
  return sums;
}

/** The certainties that many draws would approach, in one pass: quick enough to repeat inside a permutation test. */
export function limitingCertainties(systems: number, segments: number): PairCertainties {
  return (scores) => {
    const certainties = new Float64Array(systems * systems);
    for (let one = 0; one < systems; one++) {
      for (let other = one + 1; other < systems; other++) {
        let total = 0;
        let squares = 0;
        for (let segment = 0; segment < segments; segment++) {
          const difference = scores[one * segments + segment] - scores[other * segments + segment];
          total += difference;
          squares += difference * difference;
        }
        certainties[one * systems + other] = squares > 0 ? normalTail(total / Math.sqrt(squares)) : 1;
      }
    }
    return certainties;
  };
}

/** The units of the estimate are the systems. */
export function softPairwiseAccuracy(human: Float64Array, metric: Float64Array, segments: number): Estimate {
  const systems = Math.sqrt(human.length);
  const tally = emptyTally(systems, 2, 2);
  for (let one = 0; one < systems; one++) {
    for (let other = 0; other < systems; other++) {
      if (one === other) continue;
      const pair = Math.min(one, other) * systems + Math.max(one, other);
      tally.shares[2 * one] += 1 - Math.abs(human[pair] - metric[pair]);
      tally.shares[2 * one + 1]++;
    }
  }
  return jackknife(
    tally,
    (sums) => sums[0] / sums[1],
    () => segments,
  );
}
