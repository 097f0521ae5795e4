// A study's scores at one level: by output, by each system's document, or by system.
import type { PreferenceTable } from '../../model/score-tables';
import { picked, pickedScores } from '../basics/groups';
import { resamplingUnits, type UnitKind } from '../basics/resampling';
import { withoutRoundingError } from '../ranking/output-scores';
import { keptComparisons } from './human-scores';
import type { Cells } from './sample';
import type { Level } from './statistics';
import type { StudiedMetric, Study } from './study';

export interface Layer {
  cells: Cells;
  /** What resampling draws. */
  unitKind: UnitKind | 'systems';
  /** A metric's scores by cell, unless it has none at this level. */
  scoresOf(metric: StudiedMetric): Float64Array | undefined;
}

export function layerOf(study: Study, level: Level): Layer {
  return { segment: outputLayer, document: documentLayer, system: systemLayer }[level](study);
}

/** Documents of one segment each would only repeat the segment level. */
export function hasDocuments({ documents, segments }: Study['data']['index']): boolean {
  return documents.length > 1 && documents.length < segments.length;
}

function outputLayer(study: Study, outputs = study.outputs): Layer {
  const { data, darrThreshold, options } = study;
  const segments = data.index.segments.length;
  const item = outputs.map((output) => output % segments);
  const { kind, unitOf } = resamplingUnits(data.index, item, options.resample);
  const pick = (scores: Float64Array): Float64Array => pickedScores(scores, outputs);
  const human = pick(study.human);
  return {
    cells: {
      human,
      rawHuman: study.rawHuman === study.human ? human : pick(study.rawHuman),
      darrThreshold,
      system: outputs.map((output) => output / segments),
      item,
      unit: picked(unitOf, item),
    },
    unitKind: kind,
    scoresOf: (metric) => metric.outputs && pick(metric.outputs),
  };
}

/** Two cells for each judged pair, whose human scores say only which of the two won. */
export function comparisonLayer(study: Study, table: PreferenceTable): Layer {
  const { index } = study.data;
  const { first, second, segment, outcome } = keptComparisons({ index, table }, study.options);
  const isCompared = new Uint8Array(study.human.length);
  for (const output of study.outputs) isCompared[output] = 1;
  const outputs: number[] = [];
  const results: number[] = [];
  outcome.forEach((result, at) => {
    const one = first[at] * index.segments.length + segment[at];
    const other = second[at] * index.segments.length + segment[at];
    if (!isCompared[one] || !isCompared[other]) return;
    outputs.push(one, other);
    results.push(result, 0);
  });
  const layer = outputLayer(study, new Int32Array(outputs));
  const human = new Float64Array(results);
  return { ...layer, cells: { ...layer.cells, human, rawHuman: human } };
}

/** Averages the scores of the study's outputs into cells. An output whose cell is negative is in none. */
function averager({ outputs }: Study, cellOf: Int32Array, count: number): (scores: Float64Array) => Float64Array {
  const sizes = new Int32Array(count);
  for (const cell of cellOf) if (cell >= 0) sizes[cell]++;
  return (scores) => {
    const sums = new Float64Array(count);
    for (let at = 0; at < outputs.length; at++) if (cellOf[at] >= 0) sums[cellOf[at]] += scores[outputs[at]];
    // Equal means must tie, whatever the order of their terms.
    return sums.map((sum, cell) => Number((sum / sizes[cell]).toPrecision(13)));
  };
}

function documentLayer(study: Study): Layer {
  const { documentOf, documents, segments } = study.data.index;
  const numbers = new Map<number, number>();
  const cellOf = study.outputs.map((output) => {
    const own = documentOf[output % segments.length];
    if (own < 0) return -1;
    const key = Math.floor(output / segments.length) * documents.length + own;
    if (!numbers.has(key)) numbers.set(key, numbers.size);
    return numbers.get(key) ?? -1;
  });
  const keys = Int32Array.from(numbers.keys());
  const item = keys.map((key) => key % documents.length);
  const average = averager(study, cellOf, keys.length);
  return {
    cells: {
      human: average(study.human),
      rawHuman: average(study.rawHuman),
      darrThreshold: study.darrThreshold,
      system: keys.map((key) => key / documents.length),
      item,
      unit: item,
    },
    unitKind: 'documents',
    scoresOf: (metric) => metric.outputs && average(metric.outputs),
  };
}

function systemLayer(study: Study): Layer {
  const { index, table } = study.data;
  const { scores: humanScores } = study.humanSystems();
  const systemOf = study.outputs.map((output) => output / index.segments.length);
  const withOutputs = new Set(systemOf);
  const isUsable = (own: number): boolean =>
    Number.isFinite(humanScores[own]) && (study.systemBasis === 'supplied' || withOutputs.has(own));
  const system = new Int32Array(study.systems.filter(isUsable));
  const average = averager(study, systemOf, index.systems.length);
  const pick = (scores: Float64Array): Float64Array => pickedScores(scores, system);

  const human = pick(humanScores).map(withoutRoundingError);
  const rawMeans = pick(average(study.rawHuman));
  const hasRawMeans = table.yields === 'scores' && !rawMeans.some(Number.isNaN);
  return {
    cells: {
      human,
      rawHuman: hasRawMeans ? rawMeans : human,
      darrThreshold: study.darrThreshold,
      system,
      item: new Int32Array(system.length),
      unit: system,
    },
    unitKind: 'systems',
    scoresOf: (metric) => {
      const scores = study.systemBasis === 'supplied' ? metric.supplied : metric.outputs && average(metric.outputs);
      return scores && !pick(scores).some(Number.isNaN) ? pick(scores) : undefined;
    },
  };
}

/** The segments that were scored for every system, which soft pairwise accuracy needs: one row of them a system, by name. */
export interface CompleteTable {
  systems: number;
  segments: number;
  pick(outputs: Float64Array): Float64Array;
}

export function completeTable(study: Study, systems: Int32Array): CompleteTable {
  const { index } = study.data;
  const all = index.segments.length;
  const wanted = new Set(systems);
  const scoredFor = new Int32Array(all);
  for (const output of study.outputs) if (wanted.has(Math.floor(output / all))) scoredFor[output % all]++;
  const complete = new Int32Array(scoredFor.keys()).filter((segment) => scoredFor[segment] === systems.length);
  const rows = systems.toSorted((one, other) => (index.systems[one] < index.systems[other] ? -1 : 1));
  const cell = new Int32Array(rows.length * complete.length);
  rows.forEach((system, at) =>
    cell.set(
      complete.map((segment) => system * all + segment),
      at * complete.length,
    ),
  );
  return { systems: rows.length, segments: complete.length, pick: (outputs) => pickedScores(outputs, cell) };
}
