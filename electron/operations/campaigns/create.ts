import type { CampaignPreview, NewCampaign } from '@shared/api/campaigns';
import type { Plan, PlannedTask } from '@shared/campaigns/plan';
import { groupBy } from '@shared/model/group-by';
import { AssayError } from '@shared/model/errors';
import { randomId } from '@shared/model/ids';
import type { DatasetRecord } from '@shared/model/records';
import { listCampaigns, type Campaign } from '../../store/campaigns';
import type { Database } from '../../store/database';
import { writeDataset } from '../../store/dataset-writer';
import { sql, writing } from '../../store/sql';
import { drawFromPool } from '../../store/tasks/pool';
import { annotatorKey, lastPosition } from '../../store/tasks/rows';
import { describeWork, textsOfTask } from '../../store/tasks/view';
import { listSystems } from '../../store/test-sets';
import type { Context } from '../handler';
import { judgingOf, planRequested } from './plan';
import type { Prefiller } from './prefill';

export async function createCampaign(request: NewCampaign, context: Context): Promise<{ campaign: number }> {
  const { db } = context;
  const { campaign, plan, prefiller } = await planRequested(request, context);
  const { testSet, name, protocol, settings, design } = campaign;
  if (sql(db, 'SELECT 1 FROM all_campaigns WHERE test_set = ? AND name = ?').get(campaign.testSetKey, name)) {
    throw new AssayError(`There is already a campaign named "${name}", perhaps among the deleted ones.`, 'conflict');
  }
  await storePlan(campaign, plan, prefiller, context, [
    { type: 'campaign', testSet, name, protocol: protocol.name, settings, design, seed: request.seed },
    ...(prefiller.records ?? []),
  ]);
  const created = listCampaigns(db).find((each) => each.testSet === testSet && each.name === name)!;
  if (design.pooled) for (const annotator of request.annotators) joinPool(db, created, annotator);
  return { campaign: created.key };
}

/** Holding a task is what makes someone a member of a campaign, so each draws a first bundle at once. */
export function joinPool(db: Database, campaign: Campaign, name: string): void {
  writing(db, () => drawFromPool(db, { campaign, name, annotator: annotatorKey(db, name)! }));
}

/** Appends each annotator's planned tasks to their work, all or nothing. */
export async function storePlan(
  campaign: Campaign,
  plan: Plan,
  { prefill }: Prefiller,
  { db, report }: Context,
  first: DatasetRecord[] = [],
  beforePublish?: () => void,
): Promise<number> {
  const total = [...plan.values()].reduce((sum, tasks) => sum + tasks.length, 0);
  // Ids that count up keep the index compact, and say no more than the order does.
  const prefix = randomId();
  let done = 0;
  const produce = (add: (record: DatasetRecord) => void): void => {
    for (const record of first) add(record);
    for (const [annotator, tasks] of plan) {
      if (annotator !== null) add({ type: 'annotator', name: annotator });
      const holder = annotator === null ? null : (annotatorKey(db, annotator) ?? -1);
      let position = lastPosition(db, campaign.key, holder);
      const ids = new Map<PlannedTask | undefined, string>();
      for (const task of tasks) {
        report({ label: 'Writing tasks', done, total });
        const id = `${prefix}${(done++).toString(36).padStart(5, '0')}`;
        ids.set(task, id);
        const detail = {
          prefill: task.segment && prefill?.(task),
          ...task.detail,
          ...(task.original && { original: ids.get(task.original) }),
        };
        const { segment, kind, shown } = task;
        const hasDetail = Object.values(detail).some((value) => value !== undefined);
        add({
          type: 'task',
          id,
          testSet: campaign.testSet,
          campaign: campaign.name,
          annotator: annotator ?? undefined,
          position: ++position,
          segment: segment?.id,
          kind,
          shown,
          detail: hasDetail ? detail : undefined,
        });
      }
    }
  };
  await writeDataset(db, produce, { beforePublish });
  return total;
}

const DENSE_SCRIPT =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]{1,2}|[^\s\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]+/gu;

/** In a script without spaces, two characters count as a word. */
function wordsIn(text: string): number {
  return text.match(DENSE_SCRIPT)?.length ?? 0;
}

export async function previewCampaign(request: NewCampaign, context: Context): Promise<CampaignPreview> {
  const { db } = context;
  const { campaign, plan, sampled, prefiller } = await planRequested(request, context);
  const load = (tasks: PlannedTask[], share: number): Omit<CampaignPreview['annotators'][number], 'name'> => ({
    tasks: tasks.length * share,
    controls: tasks.filter(({ original }) => original).length * share,
    hours:
      (tasks.reduce((sum, { texts }) => sum + wordsIn(texts.join(' ')), 0) *
        judgingOf(campaign).secondsPerWord *
        share) /
      3600,
  });
  const pool = load(plan.get(null) ?? [], 1 / request.annotators.length);
  const annotators = request.annotators.map((name) => {
    const own = load(plan.get(name)!, 1);
    return {
      name,
      tasks: Math.round(own.tasks + pool.tasks),
      controls: Math.round(own.controls + pool.controls),
      hours: own.hours + pool.hours,
    };
  });

  const items = [...plan.values()].flat().filter(({ kind }) => kind === 'item');
  const segments = [...groupBy(items, ({ segment }) => segment).values()];
  const isJudgedTwice = (tasks: PlannedTask[]): boolean =>
    new Set(tasks.map(({ texts }) => JSON.stringify(texts.toSorted()))).size < tasks.length;

  const [example] = items;
  const keys = new Map(listSystems(db, campaign.testSetKey).map(({ name, key }) => [name, key]));
  const segment = sql<number>(db, 'SELECT key FROM segments WHERE test_set = ? AND id = ?')
    .pluck()
    .get(campaign.testSetKey, example.segment!.id)!;
  const shown = example.shown.map(({ systems }) => ({ systems: systems.map((name) => keys.get(name)!) }));
  return {
    segments: segments.length,
    leftOut: sampled - segments.length,
    overlapping: segments.filter(isJudgedTwice).length,
    annotators,
    workbench: { ...describeWork(campaign), annotator: annotators[0].name, done: 0, total: annotators[0].tasks },
    task: {
      id: 'preview',
      number: 1,
      previous: null,
      following: null,
      answer: null,
      draft: null,
      prefill: prefiller.prefill?.(example),
      ...textsOfTask(db, campaign, { segment, shown, detail: {} }, campaign.design),
    },
  };
}
