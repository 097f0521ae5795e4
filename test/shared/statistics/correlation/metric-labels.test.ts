import { metricLabels } from '@shared/statistics/correlation/metric-labels';
import { expect, test } from 'vitest';

const own = (metric: string) => ({ metric, signature: 'nrefs:1|version:assay-0.1.0' });
const imported = (metric: string) => ({ metric, signature: null });

test('our metrics print under their labels, and imported ones as they came', () => {
  expect(['chrf', 'ter'].map(metricLabels([own('chrf'), imported('ter')]))).toEqual(['chrF', 'ter']);
});

test('two metrics never print alike', () => {
  expect(['bleu', 'BLEU'].map(metricLabels([own('bleu'), imported('BLEU')]))).toEqual(['bleu', 'BLEU']);
});
