// Planning further tasks for a running campaign.
import { withControls } from '@shared/campaigns/controls';
import { designOf } from '@shared/campaigns/design';
import type { PlannedTask, SampledSegment } from '@shared/campaigns/plan';
import { ScreenBalancer } from '@shared/campaigns/screens';
import { Random } from '@shared/statistics/random';
import { sumBy } from '@shared/support/arrays';
import { memoize } from '@shared/support/memoize';
import type { Campaign } from '../../store/campaigns';
import type { Database } from '../../store/database';
import { segmentByKey } from '../../store/segments';
import type { StoredItem } from '../../store/tasks/items';
import { judgingOf, segmentLoader } from './units';
import type { Prefiller } from './prefill';

export interface TaskMaker {
  random: Random;
  balancer: ScreenBalancer;
  segment: (key: number) => SampledSegment;
  /** One holder's new items in the order of work, with their controls. */
  queue: (holder: string | null, items: PlannedTask[]) => PlannedTask[];
}

export function taskMakerFor(
  db: Database,
  campaign: Campaign,
  items: StoredItem[],
  prefiller: Prefiller = {},
): TaskMaker {
  const design = designOf(campaign);
  // Each change draws from its own stream, which the state of the campaign decides.
  const random = new Random((campaign.seed ?? 0) + sumBy(items, ({ had, waiting }) => had.size + waiting.length));
  const capacity = judgingOf(campaign).outputsPerTask(campaign.settings);
  const load = segmentLoader(db, campaign, design, prefiller);
  return {
    random,
    balancer: new ScreenBalancer(capacity, random),
    segment: memoize((key) => load(segmentByKey(db, key))),
    queue(holder, tasks) {
      const isInOrder = design.sampleBy === 'document' || holder === null;
      return withControls(isInOrder ? tasks : random.shuffled(tasks), design, capacity.min > 1, random);
    },
  };
}
