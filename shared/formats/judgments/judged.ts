// What every writer but the lossless one starts from: the judgments that count, each with its campaign and its segment.
import { judgmentFilter, type JudgmentFilter } from '../../model/judgment-filters';
import { AssayError } from '../../support/errors';
import type { Judge, RecordOf } from '../../model/records';
import type { Criterion } from '../../model/score-tables';
import { protocolNamed } from '../../protocols';
import type { JudgedTexts, Preference, Protocol, Score } from '../../protocols/protocol';
import type { Script } from '../../text/script';
import type { Dataset, LeaveOut } from '../format';
import { showsOwnText } from './controls';
import { PREFILLED } from './prefilled';
import { memoize } from '../../support/memoize';

export interface JudgedCampaign {
  testSet: RecordOf<'testSet'>;
  name: string;
  protocol: Protocol;
  settings: unknown;
  design: unknown;
  judge?: Judge;
  criteria: Criterion[];
  excluded: Set<string>;
}

export interface JoinedJudgment {
  judgment: RecordOf<'judgment'>;
  campaign: JudgedCampaign;
  segment?: RecordOf<'segment'>;
  scores: Score[];
  preferences: Preference[];
  /** The text shown at a position, where the project has it. */
  textOf: (output: number) => string | undefined;
}

/** Finds records by their test set and their name in it. */
export function lookUp<Item>(
  items: Iterable<Item>,
  placeOf: (item: Item) => [testSet: string, name: string],
): (testSet: string, name: string) => Item | undefined {
  const byTestSet = new Map<string, Map<string, Item>>();
  for (const item of items) {
    const [testSet, name] = placeOf(item);
    byTestSet.set(testSet, (byTestSet.get(testSet) ?? new Map<string, Item>()).set(name, item));
  }
  return (testSet, name) => byTestSet.get(testSet)?.get(name);
}

export function campaignsOf(dataset: Dataset): JudgedCampaign[] {
  const testSets = [...dataset.records('testSet')];
  const exclusions = [...dataset.records('exclusion')];
  return Array.from(dataset.records('campaign'), (record) => {
    const protocol = protocolNamed(record.protocol);
    const settings = protocol.settings.parse(record.settings);
    const own = exclusions.filter(({ testSet, campaign }) => testSet === record.testSet && campaign === record.name);
    return {
      testSet: testSets.find(({ name }) => name === record.testSet) ?? { type: 'testSet', name: record.testSet },
      name: record.name,
      protocol,
      settings,
      design: record.design,
      judge: record.judge,
      criteria: protocol.criteria(settings),
      excluded: new Set(own.map(({ annotator }) => annotator)),
    };
  });
}

/** A table has a column for the kind of task, so controls and the like stay in it. */
const droppedBy = judgmentFilter(['tutorials', 'controls', 'padding']);

const LEFT_OUT: Partial<Record<JudgmentFilter, string>> = {
  skips: 'skipped tasks',
  broken: 'judgments of broken segments',
  excluded: 'judgments by excluded annotators',
};

export function* judgedIn(dataset: Dataset, leaveOut: LeaveOut): Iterable<JoinedJudgment> {
  const campaignOf = lookUp(campaignsOf(dataset), ({ testSet, name }) => [testSet.name, name]);
  const segmentOf = lookUp(dataset.records('segment'), ({ testSet, id }) => [testSet, id]);
  const isBroken = lookUp(dataset.records('brokenSegment'), ({ testSet, segment }) => [testSet, segment]);
  const scriptOf = memoize((testSet: string): Script => dataset.targetScript(testSet));
  for (const judgment of dataset.currentJudgments()) {
    const { testSet, segment = '', shown } = judgment;
    const campaign = campaignOf(testSet, judgment.campaign);
    if (!campaign) continue;
    const filter = droppedBy({
      kind: judgment.kind,
      isSuperseded: false,
      isSkip: judgment.skipped !== undefined,
      isSegmentBroken: isBroken(testSet, segment) !== undefined,
      isAnnotatorExcluded: campaign.excluded.has(judgment.annotator),
    });
    if (judgment.origin === PREFILLED) leaveOut('sets of pre-filled spans');
    else if (filter) leaveOut(LEFT_OUT[filter]!);
    else {
      const textOf = (output: number): string | undefined =>
        shown[output].text ??
        (showsOwnText(judgment.kind) ? dataset.text(testSet, shown[output].systems[0] ?? '', segment) : undefined);
      const texts = (): JudgedTexts => ({
        outputs: shown.map((_, output) => textOf(output) ?? ''),
        script: scriptOf(testSet),
      });
      const { scores = [], preferences = [] } = campaign.protocol.reduce(judgment.payload, campaign.settings, texts);
      // An output whose systems were all filtered out keeps its place on the screen, and nothing else.
      const isKept = (output: number): boolean => judgment.kind === 'tutorial' || shown[output].systems.length > 0;
      const wanted = scores.filter(
        ({ criterion, output }) => isKept(output) && (dataset.criterion ?? criterion) === criterion,
      );
      yield {
        judgment,
        campaign,
        segment: segmentOf(testSet, segment),
        scores: wanted,
        preferences: preferences.filter(({ first, second }) => isKept(first) && isKept(second)),
        textOf,
      };
    }
  }
}

/** Ranks by output. A choice of the best among several is no full ranking, so it gives a screen for each pair. */
export function screensOf({ judgment, campaign, preferences }: JoinedJudgment): Map<number, number | null>[] {
  if (campaign.protocol.ranks) {
    const ranks = [...campaign.protocol.ranks(judgment.payload).entries()];
    return [
      new Map(ranks.filter(([output]) => judgment.kind === 'tutorial' || judgment.shown[output]?.systems.length)),
    ];
  }
  return preferences.map(
    ({ first, second, outcome }) =>
      new Map([
        [first, outcome < 0 ? 2 : 1],
        [second, outcome > 0 ? 2 : 1],
      ]),
  );
}

export function languagesOf({ sourceLanguage = '', targetLanguage = '' }: RecordOf<'testSet'>): [string, string] {
  return [sourceLanguage, targetLanguage];
}

/** For a format that cannot tell campaigns apart: returns a check that refuses a second one in the same place. */
export function oneCampaignOnly(): (place: string, campaign: JudgedCampaign, criterion?: string) => void {
  const seen = new Map<string, string>();
  return (place, { testSet, name }, criterion = name) => {
    const label = `${criterion === name ? name : `${name} (${criterion})`} in ${testSet.name}`;
    const first = seen.get(place) ?? label;
    seen.set(place, first);
    if (first === label) return;
    throw new AssayError(
      `This format cannot keep ${first} apart from ${label}. Choose one with --test-set, --campaign or --human.`,
    );
  };
}

export function refuseEmpty(rows: number, what: string): void {
  if (rows === 0) throw new AssayError(`The selection has no ${what}, which is all that this format holds.`);
}
