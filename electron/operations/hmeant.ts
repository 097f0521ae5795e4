import type { hmeantApi } from '@shared/api/hmeant';
import { roleConfusion, sentenceAgreement, stageAgreement } from '@shared/hmeant/agreement';
import { metricNameOf, metricRecords } from '@shared/hmeant/as-metric';
import { pairEntries } from '@shared/hmeant/entries';
import { frequencyWeights, roleLosses, segmentScores, systemScores } from '@shared/hmeant/systems';
import { writeDataset } from '../store/dataset-writer';
import { frameCampaign, frameCampaigns, loadAnnotation, loadFrames, setScoring } from '../store/hmeant';
import { humanSources, loadHumanTable } from '../store/human-tables';
import { loadTestSetIndex } from '../store/test-sets';
import type { Handlers } from './handler';

export const hmeantHandlers: Handlers<typeof hmeantApi> = {
  'hmeant.campaigns'({ testSet }, { db }) {
    const sources = humanSources(db).filter((source) => source.testSet === testSet);
    const adequacy = sources.filter(({ protocol }) => protocol !== 'hmeant').map(({ human }) => human);
    return frameCampaigns(db)
      .filter((campaign) => campaign.testSet === testSet)
      .map(({ key, name, targetLanguage, settings }) => ({
        key,
        name,
        testSet,
        human: sources.find(({ campaign }) => campaign === name)?.human,
        language: targetLanguage,
        settings,
        adequacy,
      }));
  },

  'hmeant.scores'({ campaign, scoring, adjudicated }, { db }) {
    const { entries, sourced } = loadFrames(db, frameCampaign(db, campaign), { adjudicated });
    const pairs = pairEntries(entries);
    return {
      systems: sourced(systemScores(pairs, scoring)),
      losses: sourced(roleLosses(pairs, scoring)),
      segments: sourced(segmentScores(pairs, scoring)),
      frequencyWeights: frequencyWeights(pairs),
    };
  },

  'hmeant.agreement'({ campaign: key, side, spans, seed }, { db }) {
    const campaign = frameCampaign(db, key);
    const { entries, sourced } = loadFrames(db, campaign);
    const sharedFrames = campaign.settings.framesFrom !== undefined;
    return {
      stages: sourced(stageAgreement(entries, { sharedFrames, seed })),
      confusion: sourced(roleConfusion(entries, side, spans)),
      sentences: sentenceAgreement(entries, side, sharedFrames ? 'role-alignment' : 'role-classification', spans),
    };
  },

  'hmeant.annotations': ({ campaign, judgments }, { db }) =>
    judgments.map((judgment) => loadAnnotation(db, frameCampaign(db, campaign), judgment)),

  async 'hmeant.fit'({ campaign: key, scoring, human, seed, adjudicated }, { db, report }) {
    const { fitWeights } = await import('@shared/hmeant/fitting');
    const campaign = frameCampaign(db, key);
    const { testSet } = campaign;
    const adequacy = {
      table: loadHumanTable(db, { testSet, human, adjudicated }),
      index: loadTestSetIndex(db, testSet),
    };
    const { entries } = loadFrames(db, campaign, { adjudicated });
    return fitWeights(pairEntries(entries), scoring, adequacy, seed, report);
  },

  'hmeant.setScoring': ({ campaign, scoring }, { db }) => setScoring(db, campaign, scoring),

  async 'hmeant.saveAsMetric'({ campaign: key, scoring, adjudicated }, { db }) {
    const campaign = frameCampaign(db, key);
    const { entries } = loadFrames(db, campaign, { adjudicated });
    const records = metricRecords(pairEntries(entries), scoring, campaign);
    await writeDataset(db, (add) => records.forEach((record) => add(record)));
    return metricNameOf(campaign.name);
  },
};
