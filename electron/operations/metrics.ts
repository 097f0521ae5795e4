import type { metricsApi } from '@shared/api/metrics';
import { forgetMetric, removeScores, savedMetrics } from '../store/metric-scores';
import { testSetNamed } from '../store/test-sets';
import type { Handlers } from './handler';

export const metricsHandlers: Handlers<typeof metricsApi> = {
  async 'metrics.compute'(request, { db, report, pathOf }) {
    const { computeScores, withPaths } = await import('./scoring/compute');
    return computeScores(db, { ...request, options: withPaths(request.options, pathOf) }, report);
  },
  'metrics.remove'({ testSet, metric, forget }, { db }) {
    removeScores(db, testSetNamed(db, testSet).key, metric);
    if (forget) forgetMetric(db, metric);
  },
  'metrics.saved': (_, { db }) => [...savedMetrics(db).keys()],
  async 'metrics.overview'({ testSet, metrics, ...recipe }, { db, report }) {
    const { loadScores, systemsOverview } = await import('./scoring/overview');
    return systemsOverview(await loadScores(db, testSet, metrics, report), recipe, report);
  },
  'metrics.breakdown': async (input, { db, report }) =>
    (await import('./scoring/overview')).breakdownOf(db, input, report),
  'metrics.compare': async (input, { db }) => (await import('./scoring/compare')).compareSystems(db, input),
  'metrics.ngrams': async (input, { db, report }) =>
    (await import('./scoring/compare')).ngramChanges(db, input, report),
  'metrics.explain': async (input, { db }) => (await import('./scoring/compare')).explainSegment(db, input),
  'metrics.corpus': async (input, context) => (await import('./scoring/statistics')).testSetStatistics(input, context),
};
