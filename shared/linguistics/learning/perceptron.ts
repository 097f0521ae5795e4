// The averaged perceptron (Collins 2002), with a margin and with features dropped at random so that none is relied on alone.
import type { Random } from '../../statistics/random';
import type { ClassifierWeights } from './weight-table';
import { HashIndex } from './hash-index';

export interface Example {
  features: Int32Array;
  answer: number;
  /** The classes to choose among; all of them if absent. */
  candidates?: number[];
}

export interface PerceptronSettings {
  passes: number;
  /** The answer must win by this many updates of one weight. */
  margin: number;
  dropout: number;
  /** Averaged weights below this are left out of the model. */
  smallest: number;
}

/** What one averaged update is worth in a stored weight. */
const WEIGHT_SCALE = 3;
const WIDEST_GAP = 0xffff;

// A feature's row is a flat list of these three numbers for each class that it has a weight for.
const CLASS = 0;
const WEIGHT = 1;
const TIMED_SUM = 2;
const ENTRY = 3;

export function trainPerceptron(
  examples: Example[],
  classCount: number,
  settings: PerceptronSettings,
  random: Random,
): ClassifierWeights {
  const index = new HashIndex();
  const numbered = examples.map((example) => ({ ...example, features: example.features.map((key) => index.add(key)) }));
  const rows = Array.from({ length: index.size }, (): number[] | undefined => undefined);
  const allClasses = Array.from({ length: classCount }, (_, label) => label);
  const scores = new Float64Array(classCount);
  const kept = new Int32Array(examples[0]?.features.length ?? 0);
  let time = 1;

  const update = (feature: number, label: number, change: number): void => {
    const row = (rows[feature] ??= []);
    let entry = 0;
    while (entry < row.length && row[entry + CLASS] !== label) entry += ENTRY;
    if (entry === row.length) row.push(label, 0, 0);
    row[entry + WEIGHT] += change;
    row[entry + TIMED_SUM] += change * time;
  };

  for (let pass = 0; pass < settings.passes; pass++) {
    for (const { features, answer, candidates = allClasses } of random.shuffled(numbered)) {
      let keptCount = 0;
      scores.fill(0);
      for (let feature = 0; feature < features.length; feature++) {
        if (random.fraction() < settings.dropout) continue;
        const row = rows[(kept[keptCount++] = features[feature])];
        if (row)
          for (let entry = 0; entry < row.length; entry += ENTRY) scores[row[entry + CLASS]] += row[entry + WEIGHT];
      }
      let rival = -1;
      for (const label of candidates)
        if (label !== answer && (rival < 0 || scores[label] > scores[rival])) rival = label;
      if (rival >= 0 && scores[answer] - scores[rival] <= settings.margin) {
        for (let feature = 0; feature < keptCount; feature++) {
          update(kept[feature], answer, 1);
          update(kept[feature], rival, -1);
        }
      }
      time++;
    }
  }
  return averaged(rows, index, classCount, time, settings.smallest);
}

function averaged(
  rows: (number[] | undefined)[],
  index: HashIndex,
  classCount: number,
  time: number,
  smallest: number,
): ClassifierWeights {
  const gaps: number[] = [];
  const lengths: number[] = [];
  const classes: number[] = [];
  const weights: number[] = [];
  let previous = 0;
  for (const key of index.hashes()) {
    const row = rows[index.find(key)] ?? [];
    const before = weights.length;
    for (let entry = 0; entry < row.length; entry += ENTRY) {
      const average = row[entry + WEIGHT] - row[entry + TIMED_SUM] / time;
      if (Math.abs(average) < smallest) continue;
      classes.push(row[entry + CLASS]);
      weights.push(toByte(average * WEIGHT_SCALE));
    }
    if (weights.length === before) continue;
    // A gap too wide to store is bridged by features without weights.
    for (; key - previous > WIDEST_GAP; previous += WIDEST_GAP) {
      gaps.push(WIDEST_GAP);
      lengths.push(0);
    }
    gaps.push(key - previous);
    lengths.push(weights.length - before);
    previous = key;
  }
  const ClassArray = classCount < 256 ? Uint8Array : Uint16Array;
  return {
    classCount,
    gaps: Uint16Array.from(gaps),
    lengths: new ClassArray(lengths),
    classes: new ClassArray(classes),
    weights: Int8Array.from(weights),
  };
}

export function toByte(weight: number): number {
  return Math.max(-127, Math.min(127, Math.round(weight)));
}

/** Names in order of frequency, so that a tie between classes goes to the commoner. */
export function byFrequency(names: Iterable<string>): string[] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort((first, second) => second[1] - first[1]).map(([name]) => name);
}

export function numbering(names: string[]): (name: string) => number {
  const numbers = new Map(names.map((name, number) => [name, number]));
  return (name) => numbers.get(name) ?? -1;
}
