// A campaign's items with their wanted and usable judgments, worked out from its tasks. Nothing here is stored.
import { designOf, type CampaignDesign } from '@shared/campaigns/design';
import { shortfall, type Absence, type Holding, type Item } from '@shared/campaigns/needs';
import { groupBy } from '@shared/support/group-by';
import { memoize } from '@shared/support/memoize';
import type { Campaign } from '../campaigns';
import type { Database } from '../database';
import type { StoredOutput } from '../judgments';
import { sqlTuple } from '../sql';
import { absencesIn } from './members';
import { withdrawItems } from './move';
import { outputsName, screenName, SOUND } from './rows';

export interface StoredItem extends Item {
  segment: number;
  firstTask: number;
  /** The task that further ones are modelled on: the first that shows today's texts. */
  model: number;
  shown: StoredOutput[];
  /** Tasks that were taken from their holders unanswered. */
  withdrawn: Holding[];
}

interface Row {
  task: number;
  annotator: number | null;
  position: number;
  kind: Item['kind'];
  shown: StoredOutput[];
  /** The same for every order of the same outputs. */
  outputs: string;
  done: number;
  withdrawn: number;
  wanted: number | null;
  bundle: string | null;
  isSkipped: number;
}

interface Filter {
  segment?: number;
  kind?: Item['kind'];
}

/** In the order in which they were planned, so a document's are in reading order. */
export function itemsOf(db: Database, campaign: Campaign, filter: Filter = {}): StoredItem[] {
  return [...eachItem(db, campaign, filter)].sort((one, other) => one.firstTask - other.firstTask);
}

const SCREENS_KEPT = 10_000;

const COLUMNS = `key, annotator, position, kind, shown, done, withdrawn, detail ->> 'wanted', detail ->> 'bundle',
  done AND key IN (SELECT task FROM current_judgments WHERE campaign = @campaign AND skipped IS NOT NULL)`;

type Columns = [
  number,
  number | null,
  number,
  Item['kind'],
  string,
  number,
  number,
  number | null,
  string | null,
  number,
];

/** One segment at a time, so that counting a million items neither fetches a million rows nor holds them all. */
export function* eachItem(db: Database, campaign: Campaign, filter: Filter = {}): Iterable<StoredItem> {
  const design = designOf(campaign);
  const absences = absencesIn(db, campaign.key);
  // Going by the index of segments spares a sort of all the tasks.
  const chosen = filter.segment === undefined ? 'SELECT segment FROM tasks WHERE campaign = @campaign' : '@segment';
  const segments = sqlTuple<[segment: number, isSound: number, tasks: string]>(
    db,
    `SELECT segment, ${SOUND}, json_group_array(json_array(${COLUMNS})) FROM tasks
     WHERE segment IN (${chosen}) AND +campaign = @campaign
       AND kind IN ('item', 'adjudication') AND kind = ifnull(@kind, kind) GROUP BY segment`,
  ).iterate({ campaign: campaign.key, segment: filter.segment, kind: filter.kind ?? null });
  const screenOf = memoize((text: string) => {
    const shown = JSON.parse(text) as StoredOutput[];
    return { shown, outputs: outputsName(shown) };
  }, SCREENS_KEPT);
  for (const [segment, isSound, tasks] of segments) {
    const rows = (JSON.parse(tasks) as Columns[])
      .map(([task, annotator, position, kind, text, done, withdrawn, wanted, bundle, isSkipped]): Row => {
        const { shown, outputs } = screenOf(text);
        return { task, annotator, position, kind, shown, outputs, done, withdrawn, wanted, bundle, isSkipped };
      })
      .sort((one, other) => one.task - other.task);
    for (const group of groupBy(rows, ({ kind, outputs }) => kind + outputs).values())
      yield itemOf(group, { segment, isBroken: !isSound }, design, absences);
  }
}

function itemOf(
  tasks: Row[],
  { segment, isBroken }: Pick<StoredItem, 'segment' | 'isBroken'>,
  { pooled, judgesPerItem }: CampaignDesign,
  absences: Map<number, Absence>,
): StoredItem {
  const { kind, shown, outputs, task: model } = tasks.find((each) => showsTodaysTexts(each.shown)) ?? tasks[0];
  const item: StoredItem = {
    kind,
    screen: screenName({ segment, shown }, outputs),
    segment,
    firstTask: tasks[0].task,
    model,
    shown,
    isBroken,
    wanted: kind === 'adjudication' ? 1 : wantedBy(tasks, judgesPerItem),
    usable: [],
    assigned: [],
    waiting: [],
    withdrawn: [],
    had: new Set(),
  };
  for (const { task, annotator, position, bundle, done, withdrawn, isSkipped } of tasks) {
    const isOpen = !done && !withdrawn;
    // What an absent member drew goes back to the pool at the next draw.
    if (isOpen && pooled && (annotator === null || (bundle !== null && absences.has(annotator))))
      item.waiting.push(bundle ?? String(task));
    if (annotator === null) continue;
    const holding = { task, annotator, position, bundle: bundle ?? undefined };
    if (done || isOpen) item.had.add(annotator);
    else item.withdrawn.push(holding);
    if (isOpen && !absences.has(annotator)) item.assigned.push(holding);
    const counts = done && !isSkipped && absences.get(annotator) !== 'excluded';
    if (counts && !item.usable.some((each) => each.annotator === annotator)) item.usable.push(holding);
  }
  return item;
}

function showsTodaysTexts(shown: StoredOutput[]): boolean {
  return shown.every(({ systems, text }) => systems.length === 0 || text === undefined);
}

/** Tasks of format version 1 do not say what is wanted, so there it is as many judgments as were planned. */
function wantedBy(tasks: Row[], judgesPerItem: number): number {
  const stated = tasks.reduce((most, { wanted }) => Math.max(most, wanted ?? 0), 0);
  if (stated > 0) return stated;
  const planned = tasks
    .filter(({ withdrawn }) => !withdrawn)
    .map(({ annotator, bundle, task }) => annotator ?? `pool ${bundle ?? task}`);
  return Math.max(judgesPerItem, new Set(planned).size);
}

export function neededItems(db: Database, campaign: Campaign): StoredItem[] {
  return itemsOf(db, campaign).filter(({ isBroken }) => !isBroken);
}

/** When people or their answers are back, their items may have gone to others meanwhile. Their own copies go first. */
export function withdrawSurplus(db: Database, campaign: Campaign, returned: number[]): void {
  const isBack = ({ annotator }: Holding): number => Number(returned.includes(annotator));
  const surplus = itemsOf(db, campaign)
    .filter(({ had }) => returned.some((annotator) => had.has(annotator)))
    .flatMap((item) =>
      item.assigned
        .toReversed()
        .sort((one, other) => isBack(other) - isBack(one))
        .slice(0, Math.max(0, -shortfall(item))),
    );
  withdrawItems(
    db,
    campaign.key,
    surplus.map(({ task }) => task),
  );
}
