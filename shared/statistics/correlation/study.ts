// Decides what a correlation is over: which systems, which outputs, and every score turned so that higher is better.
import type { MetricTable } from '../../model/score-tables';
import { upTo } from '../basics/groups';
import type { Normalisation } from '../ranking/output-scores';
import { keptBy } from '../selection';
import {
  defaultDarrThreshold,
  humanAsMetric,
  humanOutputScores,
  humanSystemScores,
  normalisationOf,
  type HumanSystemScores,
} from './human-scores';
import { metricLabels } from './metric-labels';
import { once } from './once';
import type { CorrelationData, StudyOptions, SystemBasis } from './options';

export interface StudiedMetric {
  name: string;
  /** The name to print. */
  label: string;
  /** Lower was better. */
  negated: boolean;
  signature: string | null;
  /** How many of the systems that another metric scored it lacks, so that they are left out for all. */
  missingSystems: number;
  /** Indexed by output. Absent for a metric that scored none of the judged ones. */
  outputs?: Float64Array;
  supplied: Float64Array;
}

export interface Study {
  data: CorrelationData;
  options: StudyOptions;
  normalise: Normalisation;
  darrThreshold: number;
  metrics: StudiedMetric[];
  /** The systems compared, as positions in the index. */
  systems: number[];
  /** The judged systems that are not, and why. */
  leftOut: { system: string; reason: string }[];
  /** Indexed by output, `system * segments + segment`. */
  human: Float64Array;
  rawHuman: Float64Array;
  /** The outputs compared: those that people and every metric with segment scores have scored. */
  outputs: Int32Array;
  /** How many outputs remained after each filter. */
  funnel: { step: string; outputs: number; metric?: string }[];
  humanSystems: () => HumanSystemScores;
  systemBasis: SystemBasis;
}

export function prepareStudy(given: CorrelationData, options: StudyOptions): Study {
  const { index, table, humans = [] } = given;
  const standIns = humans.map((other) => humanAsMetric({ index, table: other }, options));
  const data = { index, table, metrics: [...withDirections(given.metrics, options.lowerIsBetter), ...standIns] };
  const segments = index.segments.length;
  const normalise = normalisationOf(table, options);
  const rawHuman = humanOutputScores(data, options, 'none');
  const human = normalise === 'z' ? humanOutputScores(data, options, 'z') : rawHuman;

  const labelOf = metricLabels(data.metrics);
  const kept = keptBy(data, options);
  const supplied = table.criterion.suppliedSystemScores ?? {};
  const isJudged = (system: number): boolean =>
    kept.systems[system] && (hasAny(human, system, segments) || Object.hasOwn(supplied, index.systems[system]));
  const judged = upTo(index.systems.length).filter(isJudged);
  const verdicts = judged.map((system) => ({ system, reason: whyLeftOut(data, system, options, labelOf) }));
  const systems = verdicts.filter(({ reason }) => !reason).map(({ system }) => system);
  const leftOut = verdicts.flatMap(({ system, reason }) => (reason ? [{ system: index.labels[system], reason }] : []));

  let outputs = scoredOutputs(human, judged, segments);
  const funnel: Study['funnel'] = [{ step: 'with a human score', outputs: outputs.length }];
  const narrow = (step: string, remaining: Int32Array, metric?: string): void => {
    if (remaining.length < outputs.length) funnel.push({ step, outputs: remaining.length, metric });
    outputs = remaining;
  };
  narrow('of the systems compared', scoredOutputs(human, systems, segments));
  const ofSystems = outputs;
  const wanted = judged.filter(
    (system) => !index.isReference[system] && data.metrics.some((metric) => hasScored(metric, system)),
  );
  const metrics = data.metrics.map((metric) => ({
    ...oriented(metric, ofSystems),
    label: labelOf(metric.metric),
    missingSystems: wanted.filter((system) => !hasScored(metric, system)).length,
  }));
  for (const { label, outputs: scores } of metrics) {
    if (scores && !scoresAll(scores, outputs))
      narrow(
        `scored by ${label}`,
        outputs.filter((output) => !Number.isNaN(scores[output])),
        label,
      );
  }

  // A corpus score covers every domain, so it cannot stand for one.
  const allSupplied = metrics.every((metric) => systems.every((system) => !Number.isNaN(metric.supplied[system])));
  const systemBasis = options.systemBasis ?? (allSupplied && options.domain === undefined ? 'supplied' : 'segments');
  const darrThreshold = table.yields === 'scores' ? (options.darrThreshold ?? defaultDarrThreshold(table)) : 0;
  const humanSystems = once(() => humanSystemScores(data, options));
  return {
    data,
    options,
    normalise,
    darrThreshold,
    metrics,
    systems,
    leftOut,
    human,
    rawHuman,
    outputs,
    funnel,
    humanSystems,
    systemBasis,
  };
}

export function metricNamesOf({ metrics, humans = [] }: CorrelationData): string[] {
  return [...metrics.map(({ metric }) => metric), ...humans.map(({ human }) => human)];
}

export function withDirections(metrics: MetricTable[], lowerIsBetter: string[] = []): MetricTable[] {
  return metrics.map((table) => (lowerIsBetter.includes(table.metric) ? { ...table, direction: 'lower' } : table));
}

function scoresAll(scores: Float64Array, outputs: Int32Array): boolean {
  for (let at = 0; at < outputs.length; at++) if (Number.isNaN(scores[outputs[at]])) return false;
  return true;
}

function hasAny(scores: Float64Array, system: number, segments: number): boolean {
  return scores.subarray(system * segments, (system + 1) * segments).some((score) => !Number.isNaN(score));
}

function hasScored({ segmentScores, systemScores }: MetricTable, system: number): boolean {
  return (
    !Number.isNaN(systemScores[system]) || hasAny(segmentScores, system, segmentScores.length / systemScores.length)
  );
}

function whyLeftOut(
  { index, metrics }: CorrelationData,
  system: number,
  options: StudyOptions,
  labelOf: (metric: string) => string,
): string | undefined {
  if (index.isReference[system] && !options.includeReferences) return 'a reference';
  const usedAsReference = metrics.find(({ references }) => references.includes(index.systems[system]));
  if (usedAsReference) return `the reference of ${labelOf(usedAsReference.metric)}`;
  const lacking = metrics.filter((metric) => !hasScored(metric, system));
  if (lacking.length === 0) return undefined;
  return `not scored by ${lacking.length === metrics.length ? 'any metric' : lacking.map(({ metric }) => labelOf(metric)).join(', ')}`;
}

function scoredOutputs(human: Float64Array, systems: number[], segments: number): Int32Array {
  const outputs = new Int32Array(systems.length * segments);
  let count = 0;
  for (const system of systems) {
    for (let output = system * segments; output < (system + 1) * segments; output++) {
      if (!Number.isNaN(human[output])) outputs[count++] = output;
    }
  }
  return outputs.subarray(0, count);
}

function oriented(table: MetricTable, judgedOutputs: Int32Array): Omit<StudiedMetric, 'label' | 'missingSystems'> {
  const { metric: name, direction, signature, segmentScores, systemScores } = table;
  const negated = direction === 'lower';
  const turned = (scores: Float64Array): Float64Array => (negated ? scores.map((score) => 0 - score) : scores);
  const hasOutputs = judgedOutputs.some((output) => !Number.isNaN(segmentScores[output]));
  return {
    name,
    negated,
    signature,
    outputs: hasOutputs ? turned(segmentScores) : undefined,
    supplied: turned(systemScores),
  };
}
