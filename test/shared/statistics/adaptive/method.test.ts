import { describe, expect, test } from 'vitest';
import { raceReport } from '@shared/campaigns/race-report';
import { anytimeP, radius } from '@shared/statistics/adaptive/confidence-sequence';
import { covariatesOf } from '@shared/statistics/adaptive/control-variates';
import { estimate } from '@shared/statistics/adaptive/estimate';
import { evidenceOf } from '@shared/statistics/adaptive/evidence';
import { runAdaptive, type World } from '@shared/statistics/adaptive/policies';
import { stateOf, type Race } from '@shared/statistics/adaptive/race';
import { replay } from '@shared/statistics/adaptive/replay';
import { Sample } from '@shared/statistics/adaptive/sample';
import { nextRound } from '@shared/statistics/adaptive/scheduler';
import { simulateAdaptive } from '@shared/statistics/adaptive/simulate';
import { mean, variance } from '@shared/statistics/basics/summary';
import { Random } from '@shared/statistics/random';
import { rankSystems } from '@shared/statistics/ranking/rank-systems';
import { upTo } from '@shared/support/arrays';
import { gaussian, scoreData, type Rating } from '../../../support/human-data';

const SEGMENTS = 200;

/** Scores by segment and system, whose means are exactly `truth`. Every fourth segment is harder and more varied. */
function scoresWith(truth: number[], random = new Random(1)) {
  const noise = upTo(SEGMENTS).map((at) => truth.map(() => (at % 4 ? gaussian(random) : 3 * gaussian(random) - 4)));
  const means = truth.map((_, system) => mean(noise.map((row) => row[system])));
  return noise.map((row) => row.map((value, system) => value - means[system] + truth[system]));
}

function worldOf(scores: number[][], metric?: (score: number, system: number) => number): World {
  const [systems, segments] = [upTo(scores[0].length), upTo(SEGMENTS)];
  const metrics = metric && [Float64Array.from(systems.flatMap((at) => scores.map((row) => metric(row[at], at))))];
  return {
    systems: systems.length,
    units: segments.map((segment) => [segment]),
    judge: (segment) => scores[segment],
    words: segments.map(() => 1),
    covariates: covariatesOf(metrics ?? [], { systems: systems.length, segments: SEGMENTS }, { systems, segments }),
  };
}

const raceOf = (count: number, more: Partial<Race> = {}): Race => ({
  goal: 'best',
  top: 1,
  margin: 0,
  systems: upTo(count),
  entrants: count,
  ...more,
});

function sampleOf(rows: (number | null)[][], draws = rows.map(() => ({ number: 1, chance: 1, among: 1 }))) {
  const sample = new Sample(rows[0].length);
  rows.forEach((row, at) => {
    sample.addUnit(draws[at]);
    sample.addRow(at);
    row.forEach((value, system) => value !== null && sample.addCell(system, value));
  });
  return sample;
}

const leadsOver = (scores: ArrayLike<number>) => Array.from(scores, (score) => score - scores[0]);

describe('the estimate', () => {
  test('places a system that dropped out by the segments that it shares', () => {
    // A has 5, B is 1.5 behind it, and on two segments C is 3.5 behind their mean of 4.25.
    const rows = [
      [9, 8, 5],
      [7, 5, 2.5],
      [3, 2, null],
      [1, -1, null],
    ];
    expect([...estimate(sampleOf(rows)).scores]).toEqual([5, 3.5, 0.75]);
  });

  test('weights draws without replacement back, as LURE does', () => {
    // Two of four: v = 1 + (4 − 2) / (4 − 1) × (1 / (4 × 0.5) − 1) = 2/3, and then 1 / (3 × 0.25) = 4/3.
    const draws = [
      { number: 1, chance: 0.5, among: 4 },
      { number: 2, chance: 0.25, among: 3 },
    ];
    expect(estimate(sampleOf([[3], [9]], draws)).scores[0]).toBeCloseTo(7, 12);
  });

  test('is not moved by annotators who grow more lenient, or whose leniency differs', () => {
    const scores = scoresWith([0, 0.3, -1, -2, -3]);
    const drifting = (segment: number, spent: number) => scores[segment].map((own) => own + spent / 50 + (spent % 7));
    const [steady, lenient] = [worldOf(scores), { ...worldOf(scores), judge: drifting }].map((world) =>
      leadsOver(runAdaptive(world, raceOf(5), 500, new Random(3)).scores),
    );
    lenient.forEach((lead, system) => expect(lead).toBeCloseTo(steady[system], 9));
  });
});

describe('a metric', () => {
  const scores = scoresWith([0, 0.5, 0.2]);
  const withNoise = (signal: number, favour = 0) => {
    const random = new Random(2);
    return worldOf(scores, (score, system) => signal * score + gaussian(random) + (system === 2 ? favour : 0));
  };
  const leadsIn = (world: World) =>
    upTo(150).map((run) => leadsOver(runAdaptive(world, raceOf(3, { goal: 'order' }), 180, new Random(run)).scores)[2]);

  test('that favours a system gives it nothing, and still sharpens the estimate', () => {
    const leads = leadsIn(withNoise(1, 5));
    expect(Math.abs(mean(leads) - 0.2)).toBeLessThan(3 * Math.sqrt(variance(leads) / leads.length));
    expect(variance(leads)).toBeLessThan(0.6 * variance(leadsIn(worldOf(scores))));
  });

  test('that is random does not move the answer', () => {
    const leads = leadsIn(withNoise(0));
    expect(Math.abs(mean(leads) - 0.2)).toBeLessThan(3 * Math.sqrt(variance(leads) / leads.length));
  });

  test('assists an ordinary campaign, and changes nothing once all is judged', () => {
    const random = new Random(4);
    const metric = Float64Array.from([0, 1, 2].flatMap((at) => scores.map((row) => row[at] + gaussian(random) + at)));
    const ranked = (segments: number[], method: 'mean' | 'metric-assisted') => {
      const ratings = segments.flatMap((at) => scores[at].map((own, system): Rating => [at, 'ABC'[system], 'a', own]));
      const { index } = scoreData([...ratings, [SEGMENTS - 1, 'A', 'a', 0]]);
      const table = { ...scoreData(ratings).table, assistedBy: { metrics: ['m'], scores: [metric] } };
      return rankSystems({ index, table }, { method, seed: 1 }).rows.find(({ system }) => system === 'C')!;
    };
    const samples = upTo(100).map(() => random.shuffled(upTo(SEGMENTS)).slice(0, 50));
    const [plain, assisted] = (['mean', 'metric-assisted'] as const).map((by) => samples.map((own) => ranked(own, by)));
    const error = (rows: typeof plain) => mean(rows.map(({ score }) => (score - 0.2) ** 2));
    expect(error(assisted)).toBeLessThan(0.5 * error(plain));
    expect(assisted.filter(({ low, high }) => low! < 0.2 && high! > 0.2).length).toBeGreaterThanOrEqual(93);
    const [all, allAssisted] = [ranked(upTo(SEGMENTS), 'mean'), ranked(upTo(SEGMENTS), 'metric-assisted')];
    expect(allAssisted.score).toBeCloseTo(0.2, 9);
    expect(allAssisted.high! - allAssisted.low!).toBeCloseTo(all.high! - all.low!, 9);
  });
});

describe('the stopping rule', () => {
  test('leaves out 0 at just the level that its p-value gives', () => {
    const lead = { standardError: 0.3, units: 80 };
    expect(anytimeP({ ...lead, value: radius({ ...lead, value: 0 }, 0.01) })).toBeCloseTo(0.01, 10);
  });

  test('seldom parts equal systems, although it looks after every round', () => {
    const truth = [0, 0];
    const world = worldOf(scoresWith(truth));
    const { stopped, coverage } = simulateAdaptive({ world, truth, race: raceOf(2), budget: 600, runs: 300, seed: 1 });
    expect(stopped).toBeLessThan(0.05);
    expect(coverage).toBeGreaterThan(0.92);
  });

  test('covers the differences among many equal systems, although the unlucky ones are dropped', () => {
    const truth = Array(12).fill(0);
    const world = worldOf(scoresWith(truth));
    const { coverage } = simulateAdaptive({ world, truth, race: raceOf(12), budget: 4000, runs: 100, seed: 1 });
    expect(coverage).toBeGreaterThan(0.95);
  });

  test('finds equal systems too close to matter, but not before their outputs have differed', () => {
    const verdictOn = (rows: number[][]) => stateOf(raceOf(2, { margin: 1 }), evidenceOf(sampleOf(rows))).verdict;
    expect(verdictOn(scoresWith([0, 0]))).toBe('close');
    expect(verdictOn(upTo(20).map(() => [0, 0]))).toBe('open');
  });
});

test('the race names its leader, and who is probably out, while a weak system has too few judgments for bounds', () => {
  // With standard errors of 1, B is close, C and E are beyond Student's t but within the bounds, and D is far beyond both.
  const scores = Float64Array.of(0, -1, -3, -20, -9);
  const leads = (one: number, other: number) => ({
    value: scores[one] - scores[other],
    standardError: 1,
    units: other === 4 ? 6 : 50,
  });
  const race = raceOf(5);
  const { rows, summary } = raceReport({
    campaign: 'Race',
    index: scoreData('ABCDE'.split('').map((system): Rating => [0, system, 'a', 0])).index,
    aim: race,
    race,
    state: stateOf(race, { scores, leads }),
    judgments: [50, 50, 50, 50, 6],
    status: 'running',
    rounds: 3,
    budget: { unit: 'judgments', amount: 500 },
    spent: 206,
    unavailable: [],
  });
  expect(rows.map(({ system, standing }) => `${system} ${standing}`)).toEqual([
    'A in the race',
    'B in the race',
    'C probably out',
    'E probably out',
    'D out of the race',
  ]);
  expect(summary).toBe('A leads, but another system could still be better. There are 2 systems in the race.');
});

describe('the scheduler', () => {
  const evidence = evidenceOf(sampleOf(scoresWith([0, 0.1, -3, -3.1, -9]).slice(0, 40)));
  const frame = { units: upTo(1000).map((unit) => [unit]), cost: (_: number, systems: number[]) => systems.length };

  test.each([
    [{ goal: 'best' }, [0, 1]],
    [{ goal: 'best', top: 3 }, [2, 3]],
    [{ goal: 'order' }, [0, 1, 2, 3]],
    [{ goal: 'baseline', baseline: 2 }, [2, 3]],
  ] as const)('judges only what %o leaves open', (goal, expected) => {
    const race = raceOf(5, goal);
    const round = nextRound(race, stateOf(race, evidence), frame, { budget: 1000, spent: 200 }, new Random(1));
    expect(round.systems.toSorted((one, other) => one - other)).toEqual(expected);
  });
});

test('a replay of the even policy has the regret that the normal distribution predicts', () => {
  // B leads by 0.2 with a standard deviation of 2, so on 100 segments A comes first with a chance of Φ(−1).
  const random = new Random(5);
  const noise = upTo(500).map(() => gaussian(random));
  const ratings = noise.flatMap((own, at): Rating[] => [
    [at, 'A', 'a', 0],
    [at, 'B', 'a', 0.2 + (2 * (own - mean(noise))) / Math.sqrt(variance(noise))],
  ]);
  const data = { ...scoreData(ratings), assist: [], sourceWords: new Float64Array(500).fill(7) };
  const [even, , adaptive] = replay(data, { goal: 'best', budget: 200, runs: 1000, seed: 1 }).rows;
  expect(Math.abs(even.wrongPairs - 0.1587)).toBeLessThan(0.035);
  expect(even.regret).toBeCloseTo(0.2 * even.wrongPairs, 10);
  expect(even.words).toBeCloseTo(1400, 6);
  // With two systems and no metric there is nothing to choose.
  expect(adaptive.regret).toBeCloseTo(even.regret, 10);
  expect(even.saving).toBeCloseTo(1, 1);
});
