import { upTo } from '../basics/groups';
import { DRAWS } from '../basics/resampling';
import { wideningToStudent } from '../basics/student';
import { NO_INTERVAL, percentileInterval, type Interval } from '../basics/summary';
import { Random } from '../random';
import type { Influence } from './fit';

/** More units than this are pooled into blocks, which are just as independent and far quicker to draw. */
const MOST_BLOCKS = 1000;

/** By system: the sum of its squared shares. Its inverse is the number of equal units that its evidence is worth. */
export function concentrations({ share }: Influence, systems: number): Float64Array {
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
