import { expect, test } from 'vitest';
import { questionnaire } from '@shared/protocols/questionnaire';

const ends = (low: number, high: number) => [
  { value: low, label: 'Low' },
  { value: high, label: 'High' },
];
const protocol = questionnaire({
  name: 'trial',
  label: 'Trial',
  summary: '',
  secondsPerWord: 1,
  questions: [
    { kind: 'choice', name: 'fit', question: 'Fit?', points: ends(0, 2), against: 'reference' },
    { kind: 'number', name: 'minutes', question: 'Minutes?', points: ends(0, 30), direction: 'lower' },
    { kind: 'text', name: 'reason', question: 'Why?' },
  ],
});
const answers = { fit: [0], minutes: [12], reason: ['7'] };
const judging = protocol.judging!;

test('choices and numbers are scores, zero included, and text is not', () => {
  expect(protocol.criteria({})).toMatchObject([
    { name: 'fit', direction: 'higher', points: [0, 2] },
    { name: 'minutes', direction: 'lower', min: 0, max: 30 },
  ]);
  expect(protocol.reduce({ answers }, {}, () => []).scores).toEqual([
    { criterion: 'fit', output: 0, value: 0 },
    { criterion: 'minutes', output: 0, value: 12 },
  ]);
  expect([judging.needsReference!({}), judging.needsSource!({})]).toEqual([true, false]);
});

test.each([
  [{}, null],
  [{ fit: [1] }, '1 is not a point of the fit scale.'],
  [{ minutes: [31] }, '31 is not a point of the minutes scale.'],
  [{ reason: [' '] }, 'The reason is empty.'],
  [{ minutes: [] }, 'The task has 1 translation, but the answer covers 0.'],
])('an answer with %j has the problem %s', (changes, problem) => {
  expect(judging.problem({ answers: { ...answers, ...changes } }, {}, { outputs: ['text'] })).toBe(problem);
});

test('practice passes within a third of each scale', () => {
  expect(judging.agrees!({ answers: { ...answers, minutes: [22], reason: ['other'] } }, { answers }, {})).toBe(true);
  expect(judging.agrees!({ answers: { ...answers, minutes: [23] } }, { answers }, {})).toBe(false);
});
