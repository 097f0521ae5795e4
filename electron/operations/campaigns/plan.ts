import type { NewCampaign } from '@shared/api/campaigns';
import { fitPlan, type Planner } from '@shared/campaigns/fit-plan';
import { isFor } from '@shared/campaigns/instructions';
import { judgesMeaning, needsReference } from '@shared/campaigns/originals';
import { layoutOf, mayHavePages } from '@shared/campaigns/pages';
import type { Plan, Unit } from '@shared/campaigns/plan';
import { drawingOrder } from '@shared/campaigns/sample';
import { secondsFor } from '@shared/campaigns/task-time';
import type { Workload } from '@shared/campaigns/workload';
import { offeredLanguages } from '@shared/messages/catalogue';
import { bestLanguage } from '@shared/messages/choice';
import { AssayError } from '@shared/support/errors';
import { IN_PLAIN_WORDS } from '@shared/support/plain-issues';
import { groupBy } from '@shared/support/group-by';
import { protocolNamed } from '@shared/protocols';
import { scoresDocuments } from '@shared/protocols/document-score';
import type { Random } from '@shared/statistics/random';
import { memoize } from '@shared/support/memoize';
import type { CampaignWithDesign } from '../../store/campaigns';
import type { Database } from '../../store/database';
import { addedLanguages } from '../../store/languages';
import { spokenSystems } from '../../store/media';
import { soundSegments } from '../../store/segments';
import { knownNames } from '../../store/tasks/rows';
import { reading } from '../../store/transactions';
import { summariseTestSets, testSetNamed } from '../../store/test-sets';
import type { Context } from '../handler';
import { refuseEmptyPlaces } from './crowd-plan';
import { planFirstRound } from './first-round';
import { prefillerFor, type Prefiller } from './prefill';
import { tutorialFor } from './tutorial';
import { judgingOf, unitLoader } from './units';

export interface PlannedCampaign {
  /** Not yet stored, so its key means nothing. */
  campaign: CampaignWithDesign;
  plan: Plan;
  loads: Workload[];
  sampled: number;
  prefiller: Prefiller;
}

/** Draws a campaign's tasks. The same request always gives the same plan, so a preview shows what will be created. */
export async function planRequested(given: NewCampaign, context: Context): Promise<PlannedCampaign> {
  const { db } = context;
  const campaign = checkedCampaign(db, given);
  const annotators = knownNames(db, given.annotators);
  const judging = judgingOf(campaign);
  const prefiller = await prefillerFor(campaign, context, given.spansFile);
  const { tasks: tutorial, spoiled } = tutorialFor(db, campaign, judging);
  const planner: Planner = {
    annotators,
    tutorial,
    capacity: judging.outputsPerTask(campaign.settings),
    criteria: campaign.protocol.criteria(campaign.settings),
    seed: given.seed,
    secondsOf: memoize((text) => secondsFor([text], judging)),
    draw: (design, random) => drawSample({ ...campaign, design }, prefiller, spoiled, random, context),
  };
  const { design, plan, units, loads } = campaign.design.adaptive
    ? await planFirstRound(db, campaign, planner, { prefiller, spoiled })
    : reading(db, () => fitPlan(campaign.design, planner));

  if (loads.every(({ items }) => items === 0)) {
    throw new AssayError(
      units.length === 0
        ? 'No segment has the texts that this campaign needs.'
        : 'In this sample the systems agree everywhere, so there is nothing to compare.',
    );
  }
  if (design.crowd && !design.adaptive) refuseEmptyPlaces(plan);
  const poolShare = design.pooled ? Math.ceil(loads[0].tasks - 1e-9) : undefined;
  const sampled = units.flat().length;
  return { campaign: { ...campaign, design: { ...design, poolShare } }, plan, loads, sampled, prefiller };
}

function checkedCampaign(db: Database, { design, annotators, ...request }: NewCampaign): CampaignWithDesign {
  const { key: testSetKey, name: testSet, ...languages } = testSetNamed(db, request.testSet);
  const protocol = protocolNamed(request.protocol);
  const judging = judgingOf({ protocol });
  const parsed = protocol.settings.safeParse(request.settings ?? judging.presets[0].settings, IN_PLAIN_WORDS);
  if (!parsed.success) throw new AssayError(parsed.error.issues[0].message);
  const settings = parsed.data;

  const { systems: known, hasSource, domains } = summariseTestSets(db).find(({ name }) => name === testSet)!;
  const systems =
    design.systems.length > 0
      ? [...new Set(design.systems)]
      : known.filter((each) => !each.isReference).map(({ name }) => name);
  const references = known.filter((each) => each.isReference && each.hasText).map(({ name }) => name);
  const isReferenceNeeded = needsReference(judging, settings, hasSource);
  const showSource = (design.showSource && hasSource) || judging.needsSource?.(settings) === true;
  const reference =
    design.reference ?? (isReferenceNeeded ? (references.find((name) => !systems.includes(name)) ?? null) : null);
  const stranger = [...systems, reference].find((name) => name !== null && !known.some((each) => each.name === name));
  const fewest = judging.outputsPerTask(settings).min;
  const spoken = spokenSystems(db, testSetKey).find((name) => systems.includes(name));
  const worksOnWords = protocol.spans !== undefined || Boolean(protocol.quotes ?? protocol.marksFrames);
  const layout = layoutOf(design, judging);
  const segments = design.instructions?.length ? soundSegments(db, testSetKey) : [];
  const stray = design.instructions?.find((each) => !segments.some((segment) => isFor(each, segment)));
  const strangeDomain = design.domains.find((domain) => !domains.includes(domain));
  const spellings = [...groupBy(annotators, (name) => name.toLowerCase()).values()].find(({ length }) => length > 1);
  const problems: [boolean, string][] = [
    [strangeDomain !== undefined, `${testSet} has no domain "${strangeDomain}".`],
    [
      spoken !== undefined && worksOnWords,
      `${protocol.label} works on written words, and the outputs of ${spoken} are recordings. Rate or rank them instead.`,
    ],
    [
      spoken !== undefined && (design.degraded > 0 || design.controlsByPower === true),
      `The outputs of ${spoken} are recordings, which Assay cannot degrade. Use repeats or references as controls.`,
    ],
    [
      layout === 'document' && !mayHavePages(design, judging),
      'A page for each document needs a sample of whole documents, judged by ESA, MQM, direct assessment or scales.',
    ],
    [
      scoresDocuments(settings) && layout !== 'document',
      'Whole documents can be scored only on a page for each document.',
    ],
    [
      stray !== undefined,
      `There are instructions for the ${stray?.scope} "${stray?.name}", which ${testSet} does not have.`,
    ],
    [
      design.language !== undefined && !bestLanguage([design.language], offeredLanguages(addedLanguages(db))),
      `Annotators' pages are not there in "${design.language}". Add its PO file first.`,
    ],
    [stranger !== undefined, `${testSet} has no system or reference "${stranger}".`],
    [systems.length < fewest, `Choose at least ${fewest === 1 ? 'one system' : `${fewest} systems`}.`],
    [
      reference === null && judging.needsReference?.(settings) === true,
      'This protocol needs a reference, and the test set has none to show.',
    ],
    [
      reference === null && isReferenceNeeded,
      `${testSet} has no source, and no reference to show, so annotators would have nothing to judge against. Import one, or ask only about fluency.`,
    ],
    [
      reference === null && !showSource && judgesMeaning(judging, settings),
      'Annotators would have nothing to judge against. Show the source or a reference.',
    ],
    [
      reference !== null && systems.includes(reference),
      `${reference} cannot be both judged and shown as the reference.`,
    ],
    [annotators.length === 0, 'Name at least one annotator.'],
    [spellings !== undefined, `Two annotators have the same name: ${spellings?.slice(0, 2).join(' and ')}.`],
    [
      design.judgesPerItem > annotators.length,
      `${design.judgesPerItem} judges for each item need at least ${design.judgesPerItem} ${design.crowd ? 'places' : 'annotators'}.`,
    ],
    [
      design.references > 0 && references.every((name) => name === reference || systems.includes(name)),
      'Reference controls need a reference that is neither shown nor judged.',
    ],
  ];
  const problem = problems.find(([holds]) => holds);
  if (problem) throw new AssayError(problem[1]);

  return {
    key: 0,
    name: request.name,
    testSet,
    testSetKey,
    ...languages,
    protocol,
    settings,
    seed: request.seed,
    design: { ...design, systems, reference, showSource, layout },
  };
}

/** Reads texts only until the sample is full. */
function drawSample(
  campaign: CampaignWithDesign,
  prefiller: Prefiller,
  spoiled: Set<number>,
  random: Random,
  { db, report }: Context,
): Unit[] {
  const { testSetKey, design } = campaign;
  const load = unitLoader(db, campaign, prefiller);
  const order = drawingOrder(
    soundSegments(db, testSetKey).filter(({ key }) => !spoiled.has(key)),
    design,
    random,
  );
  const total = Math.min(order.length, design.sampleSize ?? Infinity);
  const units: Unit[] = [];
  for (const drawn of order) {
    report({ label: 'Drawing the sample', done: units.length, total });
    const unit = load(drawn);
    if (unit.length > 0 && units.push(unit) === total) break;
  }
  return units;
}
