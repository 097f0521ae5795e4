import { upTo } from '../basics/groups';
import { DRAWS } from '../basics/resampling';
import { normalQuantile } from '../basics/normal';
import { wideningToStudent } from '../basics/student';
import { meanBy, NO_INTERVAL, percentileInterval, variance, type Interval } from '../basics/summary';
import { Random } from '../random';
import type { Influence } from './fit';

/** More units than this are pooled into blocks, which are just as independent and far quicker to draw. */
const MOST_BLOCKS = 1000;

/** By system: the sum of its squared shares. Its inverse is the number of equal units that its evidence is worth. */
export function concentrations({ share }: Pick<Influence, 'share'>, systems: number): Float64Array {
  const sums = new Float64Array(systems);
  for (let cell = 0; cell < share.length; cell++) sums[cell % systems] += share[cell] ** 2;
  return sums;
}

/**
 * 95% bootstrap intervals. A plain percentile interval is too narrow when units are few or uneven, as documents are, so
 * large units get back the pull they had on the score (Bell and McCaffrey 2002) and the ends widen from z to t
 * (Hesterberg 2015).
 */
export function scoreIntervals(scores: Float64Array, influence: Influence, seed: number): Interval[] {
  const systems = scores.length;
  const shifts = drawShifts(blockEffects(influence, systems), systems, new Random(seed));
  const concentration = concentrations(influence, systems);
  return upTo(systems).map((system) => {
    const { low, high } = percentileInterval(shifts[system]);
    const degreesOfFreedom = 1 / concentration[system] - 1;
    if (low === null || high === null || !Number.isFinite(degreesOfFreedom) || degreesOfFreedom < 1e-6)
      return NO_INTERVAL;
    const widening = wideningToStudent(Math.max(1, degreesOfFreedom));
    return { low: scores[system] + widening * low, high: scores[system] + widening * high };
  });
}

/**
 * TrueSkill's 95% intervals, from runs that come in pairs on one resample. Runs differ by the resample and by the luck
 * of the replay, but that luck averages out of the score, so the middle 95% of runs would cover 99% of the time. The
 * gap within pairs measures it, and it is taken off as in a one-way analysis of variance (Satterthwaite 1946).
 */
export function pairedRunIntervals(scores: Float64Array, runs: Float64Array[], share: Float64Array): Interval[] {
  const pairs = upTo(Math.floor(runs.length / 2)).map((at) => [runs[2 * at], runs[2 * at + 1]]);
  const concentration = concentrations({ share }, scores.length);
  return Array.from(scores, (score, system) => {
    const between = variance(pairs.map(([one, other]) => (one[system] + other[system]) / 2));
    const luck = meanBy(pairs, ([one, other]) => ((one[system] - other[system]) / 2) ** 2);
    const unitFreedom = Math.max(1, 1 / concentration[system] - 1);
    const reach = (spread: number, freedom: number): number =>
      normalQuantile(0.975) * wideningToStudent(Math.max(1, freedom)) * Math.sqrt(spread * (1 + 1 / unitFreedom));

    // The score is itself a mean of only so many pairs.
    const spread = Math.max(0, between - luck) + between / pairs.length;
    const freedom = 1 / (1 / unitFreedom + (between ** 2 + luck ** 2) / (pairs.length * spread ** 2));
    // Too few runs cannot tell the luck from the rest, and then it stays in.
    const withLuck = reach(Math.max(between, luck) + luck, Math.min(unitFreedom, pairs.length - 1));
    const half = between === 0 ? withLuck : Math.min(reach(spread, freedom), withLuck);
    return Number.isFinite(half) ? { low: score - half, high: score + half } : NO_INTERVAL;
  });
}

function blockEffects({ effect, share }: Influence, systems: number): Float64Array {
  const blocks = new Float64Array(Math.min(effect.length, MOST_BLOCKS * systems));
  for (let cell = 0; cell < effect.length; cell++) {
    if (share[cell] < 1 - 1e-9) blocks[cell % blocks.length] += effect[cell] / Math.sqrt(1 - share[cell]);
  }
  return blocks;
}

/** By system, then draw: how far the score moves when the blocks are resampled. */
function drawShifts(effects: Float64Array, systems: number, random: Random): Float64Array[] {
  const blocks = effects.length / systems;
  const unmoved = new Float64Array(systems);
  effects.forEach((effect, cell) => (unmoved[cell % systems] -= effect));
  const shifts = upTo(systems).map(() => new Float64Array(DRAWS));
  for (let draw = 0; draw < DRAWS; draw++) {
    const totals = unmoved.slice();
    for (let pick = 0; pick < blocks; pick++) {
      const start = random.below(blocks) * systems;
      for (let system = 0; system < systems; system++) totals[system] += effects[start + system];
    }
    for (let system = 0; system < systems; system++) shifts[system][draw] = totals[system];
  }
  return shifts;
}
