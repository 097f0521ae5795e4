// The tasks of one round of an adaptive campaign. They all go into the pool, so a segment's outputs stay together.
import type { Race, RaceState } from '../statistics/adaptive/race';
import { nextRound, type Frame } from '../statistics/adaptive/scheduler';
import { Random } from '../statistics/random';
import { planCampaign, type AssignmentInput } from './assign';
import { costOf } from './budget';
import type { CampaignDesign } from './design';
import type { PlannedTask, Unit } from './plan';
import { workloadsOf, type SecondsOf } from './workload';
import { memoize } from '../support/memoize';

export interface RoundInput extends Pick<AssignmentInput, 'design' | 'capacity' | 'secondsOf'> {
  seed: number;
  /** From 1. */
  round: number;
  race: Race;
  state: RaceState;
  /** The names behind the race's systems. */
  systems: string[];
  /** The units not yet drawn, as the places of their segments in the test set, and how many were drawn. */
  units: number[][];
  drawn: number;
  load: (unit: number) => Unit;
  /** Whether no earlier draw had a chance that metrics gave it. */
  wasEven: boolean;
  /** In the budget's unit, without practice. */
  budget: number;
  spent: number;
  fewestUnits: number;
  /** Those who could be a second judge of the first round. */
  annotators: string[];
}

/** In the budget's unit. */
export function costOfTasks(tasks: PlannedTask[], design: CampaignDesign, secondsOf: SecondsOf): number {
  return costOf(workloadsOf(new Map([['', tasks]]), secondsOf), design.budget!);
}

/** None where the budget or the test set is used up. */
export function planRound(input: RoundInput): PlannedTask[] {
  const { design, capacity, secondsOf, round, budget, spent, annotators } = input;
  const loaded = memoize((unit: number) => input.load(unit));
  const unitFor = (unit: number, systems: number[]): Unit => {
    const names = systems.map((system) => input.systems[system]);
    return loaded(unit)
      .map((own) => ({ ...own, outputs: new Map([...own.outputs].filter(([name]) => names.includes(name))) }))
      .filter(({ outputs }) => outputs.size > 1);
  };
  const tasksOf = (units: Unit[], changes: Partial<CampaignDesign>, random: Random): PlannedTask[] => {
    const brief = { design: { ...design, ...changes, pooled: true }, annotators, capacity, tutorial: [], secondsOf };
    const withWork = units.filter(({ length }) => length > 0);
    return planCampaign(withWork, brief, random).get(null)!;
  };
  const bare = { overlap: 0, repeats: 0, degraded: 0, references: 0 };
  const frame: Frame = {
    units: input.units,
    drawn: input.drawn,
    cost: (unit, systems) =>
      costOfTasks(tasksOf([unitFor(unit, systems)], bare, new Random(0)), design, secondsOf) *
      (1 + design.repeats + design.degraded + design.references),
  };

  const random = new Random(input.seed + round * 2 ** 32);
  const spending = { budget, spent, fewestUnits: input.fewestUnits, rounds: design.adaptive!.rounds };
  const { systems, draws, isEven } = nextRound(input.race, input.state, frame, spending, random);
  const units = draws.map(({ unit }) => unitFor(unit, systems));
  // Agreement is measured on even draws, so only the first round has second judges. They can take it over the budget.
  const changes = { overlap: round === 1 ? design.overlap : 0 };
  let tasks = tasksOf(units, changes, random);
  while (units.length > 0 && spent + costOfTasks(tasks, design, secondsOf) > budget) {
    units.pop();
    tasks = tasksOf(units, changes, random);
  }

  const drawOf = new Map(units.flatMap((unit, at) => unit.map(({ id }) => [id, draws[at]] as const)));
  for (const task of tasks) {
    const { number, chance, among } = drawOf.get(task.segment!.id)!;
    const draw = { round, number, chance, among, even: isEven && input.wasEven };
    task.detail = { ...task.detail, bundle: `${round}.${task.detail!.bundle}`, draw };
  }
  return tasks;
}

/** How many times its first round a campaign can come to, by its budget and by the size of its test set. */
export function growthOf(first: PlannedTask[], input: RoundInput): number {
  const cost = costOfTasks(first, input.design, input.secondsOf);
  const drawn = new Set(first.map(({ detail }) => detail!.draw!.number)).size;
  return Math.min(input.budget / cost, input.units.length / drawn);
}
