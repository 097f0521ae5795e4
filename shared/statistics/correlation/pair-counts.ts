import type { Levels } from '../basics/ranks';

// The five ways in which a metric and the people can order one pair, as positions in a vector of counts.
export const CONCORDANT = 0;
export const DISCORDANT = 1;
export const METRIC_TIE = 2;
export const HUMAN_TIE = 3;
export const BOTH_TIE = 4;
export const PAIR_KINDS = 5;

/** For each level, the run of levels that tie with it: from `first` up to, and without, `past`. */
export interface TieBands extends Levels {
  first: Int32Array;
  past: Int32Array;
}

/** `ties` is asked about positive differences only, and must not hold for one without holding for all smaller. */
export function tieBands(side: Levels, ties?: (difference: number) => boolean): TieBands {
  const { levels } = side;
  const first = new Int32Array(levels.length);
  const past = new Int32Array(levels.length);
  for (let level = 0, low = 0, high = 0; level < levels.length; level++) {
    while (low < level && !ties?.(levels[level] - levels[low])) low++;
    while (high <= level || (high < levels.length && ties?.(levels[high] - levels[level]))) high++;
    first[level] = low;
    past[level] = high;
  }
  return { ...side, first, past };
}

/** How many values lie below each level, and at the end how many there are. */
function countsBelow({ counts }: Levels): Int32Array {
  const below = new Int32Array(counts.length + 1);
  for (let level = 0; level < counts.length; level++) below[level + 1] = below[level] + counts[level];
  return below;
}

/**
 * Counts all pairs of cells by kind in O(n log n), and credits each pair half to the unit of either cell:
 * `shares[unit * PAIR_KINDS + kind]` is added to. A sweep up the metric's order keeps the human scores met so far in a
 * tree. Each cell consults it twice: where the cells that the metric ties with it begin, and where they end.
 */
export function addPairShares(human: TieBands, metric: TieBands, unitOf: Int32Array, shares: Float64Array): void {
  const { humanLevel, unit, opensAt, closesAt } = inMetricOrder(human, metric, unitOf);
  const cells = unit.length;
  const humanBelow = countsBelow(human);
  const tree = emptyTree(human.levels.length);
  const metAt = tree.subarray(tree.length >> 1);
  const worseBehind = new Int32Array(cells);
  const betterBehind = new Int32Array(cells);

  for (let met = 0, opened = 0, closed = 0; met < cells;) {
    for (; opened < cells && opensAt[opened] === met; opened++) {
      const first = human.first[humanLevel[opened]];
      const past = human.past[humanLevel[opened]];
      const worse = (worseBehind[opened] = countBelow(tree, first));
      betterBehind[opened] = met - (past === first + 1 ? worse + metAt[first] : countBelow(tree, past));
    }
    insert(tree, humanLevel[met++]);

    for (; closed < cells && closesAt[closed] === met; closed++) {
      const first = human.first[humanLevel[closed]];
      const past = human.past[humanLevel[closed]];
      const tied = met - opensAt[closed] - 1;
      const worseThrough = tied === 0 ? worseBehind[closed] : countBelow(tree, first);
      const betterThrough = tied === 0 ? betterBehind[closed] : met - countBelow(tree, past);
      const worseAhead = humanBelow[first] - worseThrough;
      const betterAhead = cells - humanBelow[past] - betterThrough;
      const metricTies = worseThrough - worseBehind[closed] + betterThrough - betterBehind[closed];
      const bothTies = tied - metricTies;

      const offset = unit[closed] * PAIR_KINDS;
      shares[offset + CONCORDANT] += (worseBehind[closed] + betterAhead) / 2;
      shares[offset + DISCORDANT] += (betterBehind[closed] + worseAhead) / 2;
      shares[offset + METRIC_TIE] += metricTies / 2;
      shares[offset + HUMAN_TIE] += (humanBelow[past] - humanBelow[first] - 1 - bothTies) / 2;
      shares[offset + BOTH_TIE] += bothTies / 2;
    }
  }
}

/** Gathered beforehand, so that the sweep reads memory in order. A cell's ties run from `opensAt` up to `closesAt`. */
function inMetricOrder(
  human: Levels,
  metric: TieBands,
  unitOf: Int32Array,
): Record<'humanLevel' | 'unit' | 'opensAt' | 'closesAt', Int32Array> {
  const { order, first, past } = metric;
  const below = countsBelow(metric);
  const humanLevel = new Int32Array(order.length);
  const unit = new Int32Array(order.length);
  const opensAt = new Int32Array(order.length);
  const closesAt = new Int32Array(order.length);
  for (let at = 0, level = 0; at < order.length; at++) {
    if (at === below[level + 1]) level++;
    humanLevel[at] = human.codes[order[at]];
    unit[at] = unitOf[order[at]];
    opensAt[at] = below[first[level]];
    closesAt[at] = below[past[level]];
  }
  return { humanLevel, unit, opensAt, closesAt };
}

/** Counts of levels in a complete binary tree. Every path is as long, so unlike a Fenwick tree's, its loops are predictable. */
function emptyTree(levels: number): Int32Array {
  return new Int32Array(2 << (32 - Math.clz32(levels)));
}

function insert(tree: Int32Array, level: number): void {
  for (let node = (tree.length >> 1) + level; node > 1; node >>= 1) tree[node]++;
}

function countBelow(tree: Int32Array, level: number): number {
  let count = 0;
  // A right child adds its left sibling.
  for (let node = (tree.length >> 1) + level; node > 1; node >>= 1) count += tree[node - 1] & -(node & 1);
  return count;
}

/** The pairs that the people ordered. */
export function orderedPairs(counts: Float64Array): number {
  return counts[CONCORDANT] + counts[DISCORDANT] + counts[METRIC_TIE];
}

export function allPairs(counts: Float64Array): number {
  return orderedPairs(counts) + counts[HUMAN_TIE] + counts[BOTH_TIE];
}

export function tauB(counts: Float64Array): number {
  const orderedByMetric = counts[CONCORDANT] + counts[DISCORDANT] + counts[HUMAN_TIE];
  return (counts[CONCORDANT] - counts[DISCORDANT]) / Math.sqrt(orderedByMetric * orderedPairs(counts));
}
