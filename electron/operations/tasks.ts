import type { Position, tasksApi } from '@shared/api/tasks';
import { designOf } from '@shared/campaigns/design';
import { AssayError } from '@shared/model/errors';
import { campaignByKey, listCampaigns } from '../store/campaigns';
import type { Database } from '../store/database';
import { privateSetting } from '../store/settings';
import { reading, sql, writing } from '../store/sql';
import { completionCode, refuseOutOfOrder, saveAnswer } from '../store/tasks/answers';
import { drawFromPool } from '../store/tasks/pool';
import { desksOf } from '../store/tasks/progress';
import {
  countDoneAfter,
  countTasks,
  deskOf,
  LISTED,
  openTasks,
  ownTask,
  selectTasks,
  type Desk,
} from '../store/tasks/rows';
import { describeWork, outlineOf, taskView, taskViews } from '../store/tasks/view';
import type { Context, Handlers } from './handler';

function deskFor(input: { campaign: number; annotator?: string }, { db, caller }: Context): Desk {
  const name = caller.role === 'annotator' ? caller.annotator : input.annotator;
  if (name === undefined) throw new AssayError('Say which annotator is judging.');
  return deskOf(db, campaignByKey(db, input.campaign), name);
}

function keepInWork(db: Database, desk: Desk): void {
  if (designOf(desk.campaign).pooled) drawFromPool(db, desk);
}

function progressOf(db: Database, desk: Desk): { done: number; total: number } {
  const { done, total } = countTasks(db, desk);
  return { done, total: done < total ? Math.max(total, designOf(desk.campaign).poolShare ?? 0) : total };
}

function positionAt(db: Database, desk: Desk, id?: string): Position {
  const task = id === undefined ? openTasks(db, desk, 1).at(0) : ownTask(db, desk, id);
  if (task && id !== undefined) refuseOutOfOrder(db, desk, task);
  const progress = progressOf(db, desk);
  // Everything before the first open task is done, and few answered tasks lie beyond it.
  if (task && id === undefined)
    return { ...progress, task: taskView(db, desk, task, progress.done + 1 - countDoneAfter(db, desk, task)) };
  if (task) return { ...progress, task: taskView(db, desk, task) };
  const last = selectTasks(
    db,
    `campaign = ? AND annotator = ? AND ${LISTED} ORDER BY position DESC LIMIT 1`,
    desk.campaign.key,
    desk.annotator,
  ).at(0);
  // A work package has no secret to sign with; there the returned file is the proof.
  const isSigned = last !== undefined && privateSetting(db, 'package') === undefined;
  return {
    ...progress,
    task: null,
    lastTask: last?.id,
    completionCode: isSigned ? completionCode(db, desk) : undefined,
  };
}

export const tasksHandlers: Handlers<typeof tasksApi> = {
  'tasks.assignments': (input, { db, caller }) => {
    const wanted = caller.role === 'annotator' ? caller.annotator : input.annotator;
    return listCampaigns(db)
      .filter(({ protocol }) => protocol.judging)
      .flatMap((campaign) => desksOf(db, campaign))
      .filter(({ name }) => wanted === undefined || name === wanted)
      .map((desk) => ({
        campaign: desk.campaign.key,
        name: desk.campaign.name,
        annotator: desk.name,
        protocol: desk.campaign.protocol.name,
        sourceLanguage: desk.campaign.sourceLanguage,
        targetLanguage: desk.campaign.targetLanguage,
        ...progressOf(db, desk),
      }));
  },

  'tasks.workbench': (input, context) => {
    const desk = deskFor(input, context);
    return { ...describeWork(desk.campaign), annotator: desk.name, ...progressOf(context.db, desk) };
  },

  'tasks.open': (input, context) => {
    const { db } = context;
    const desk = deskFor(input, context);
    if (designOf(desk.campaign).pooled) writing(db, () => drawFromPool(db, desk));
    return positionAt(db, desk, input.task);
  },

  'tasks.submit': (input, context) => {
    const { db } = context;
    const desk = deskFor(input, context);
    writing(db, () => {
      saveAnswer(db, desk, input);
      keepInWork(db, desk);
    });
    return positionAt(db, desk);
  },

  'tasks.ahead': (input, context) => {
    const { db } = context;
    const desk = deskFor(input, context);
    return reading(db, () => taskViews(db, desk, openTasks(db, desk, input.count)));
  },

  'tasks.outline': (input, context) => outlineOf(context.db, deskFor(input, context)),

  'tasks.saveDraft': (input, context) => {
    const { db } = context;
    const desk = deskFor(input, context);
    writing(db, () => {
      sql(db, 'INSERT OR REPLACE INTO drafts VALUES (?, ?)').run(
        ownTask(db, desk, input.task).key,
        JSON.stringify(input.draft ?? null),
      );
      keepInWork(db, desk);
    });
  },
};
