// The layout is that of mt-metrics-eval's own writer: one file for each rater, and one that merges them.
import { expect, test } from 'vitest';
import { loadHumanTable } from '../../../../electron/store/human-tables';
import { imported } from './support';

const error = (category: string, severity: string, score: number) => ({ start: 0, end: 1, category, severity, score });
const rating = (...errors: object[]) => `A\t${JSON.stringify({ errors })}\n`;
const FIRST = rating(error('source issue', 'major', 0), error('fluency/punctuation', 'minor', 0.1));
const SECOND = rating(error('accuracy/omission', 'major', 5));

test('a rating counts once, under its rater, with the penalties that the file states', async () => {
  const project = await imported({
    'en-de.mqm.merged.seg.rating': FIRST + SECOND,
    'en-de.mqm.rater1.seg.rating': `${FIRST}A\tNone\n`,
    'en-de.mqm.rater2.seg.rating': `A\tNone\n${SECOND}\n`,
  });
  expect(project.current().map(({ annotator }) => annotator)).toEqual(['mqm.rater1', 'mqm.rater2']);
  const table = loadHumanTable(project.db, { testSet: 'en-de', human: 'mqm' });
  expect([...table.value]).toEqual([-0.1, -5]);
});
