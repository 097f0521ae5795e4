import { pickedScores } from '../basics/groups';
import type { Random } from '../random';
import type { Grouping } from './statistics';

/** The things that people scored, at one level: outputs, the documents of each system, or systems. */
export interface Cells {
  human: Float64Array;
  /** Before any normalisation, which is the scale that DARR's threshold is on. */
  rawHuman: Float64Array;
  darrThreshold: number;
  system: Int32Array;
  /** The segment or the document. */
  item: Int32Array;
  /** What is drawn whole in resampling. No item lies in two units. */
  unit: Int32Array;
}

/** Cells laid out for one grouping. Pairs are formed only inside a group. */
export interface Sample {
  /** Where each came from, for `arrange`. */
  cell: Int32Array;
  human: Float64Array;
  rawHuman: Float64Array;
  darrThreshold: number;
  /** Group `g` runs from `starts[g]` up to `starts[g + 1]`. */
  starts: Int32Array;
  /** Numbered from 0 without gaps. */
  unitOf: Int32Array;
  units: number;
  /** `across`: a group spans units. `within`: each lies in one. `comparisons`: each is one judged pair, so only counts of pairs have a meaning. */
  groups: 'across' | 'within' | 'comparisons';
}

/** Past this many, units are dealt into as many bundles, which are just as independent and cost no more to resample. */
const MOST_UNITS = 1000;

export function sampleOf(cells: Cells, grouping: Grouping): Sample {
  const keys = { none: new Int32Array(cells.human.length), item: cells.item, system: cells.system }[grouping];
  const members: number[][] = [];
  keys.forEach((key, cell) => (members[key] ??= []).push(cell));
  const groups = members.filter((group) => group.length > 1);
  return laidOut(cells, groups, grouping === 'item' ? 'within' : 'across');
}

/** `cells` holds the two sides of each comparison next to each other. */
export function sampleOfComparisons(cells: Cells): Sample {
  const pairs = Array.from({ length: cells.human.length / 2 }, (_, pair) => [2 * pair, 2 * pair + 1]);
  return laidOut(cells, pairs, 'comparisons');
}

type Columns = Pick<Cells, 'human' | 'rawHuman' | 'darrThreshold' | 'unit'>;

function laidOut(from: Columns, members: number[][], groups: Sample['groups']): Sample {
  const starts = new Int32Array(members.length + 1);
  members.forEach((group, at) => (starts[at + 1] = starts[at] + group.length));
  const cell = new Int32Array(starts[members.length]);
  members.forEach((group, at) => cell.set(group, starts[at]));

  const numbers: number[] = [];
  let units = 0;
  const unitOf = cell.map((own) => (numbers[from.unit[own]] ??= units++ % MOST_UNITS));
  const human = pickedScores(from.human, cell);
  const rawHuman = from.rawHuman === from.human ? human : pickedScores(from.rawHuman, cell);
  const { darrThreshold } = from;
  return { cell, human, rawHuman, darrThreshold, starts, unitOf, units: Math.min(units, MOST_UNITS), groups };
}

/** Values by cell, put in the sample's order. */
export function arrange({ cell }: Sample, values: Float64Array): Float64Array {
  return pickedScores(values, cell);
}

export function groupCount({ starts }: Sample): number {
  return starts.length - 1;
}

export function pairsAmong(cells: number): number {
  return (cells * (cells - 1)) / 2;
}

export function pairCount({ starts }: Sample): number {
  return starts.subarray(1).reduce((pairs, end, group) => pairs + pairsAmong(end - starts[group]), 0);
}

/** About `share` of a sample, drawn at random. Its `cell` points into the whole sample. */
export function subsample(sample: Sample, share: number, random: Random): Sample {
  const { starts, groups } = sample;
  const members: number[][] = [];
  for (let group = 0; group < groupCount(sample); group++) {
    if (groups !== 'across' && random.fraction() >= share) continue;
    const kept: number[] = [];
    for (let at = starts[group]; at < starts[group + 1]; at++) {
      if (groups !== 'across' || random.fraction() < share) kept.push(at);
    }
    if (kept.length > 1) members.push(kept);
  }
  return laidOut({ ...sample, unit: sample.unitOf }, members, groups);
}
