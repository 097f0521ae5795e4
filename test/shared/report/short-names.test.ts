import { expect, test } from 'vitest';
import { withoutSharedEnds } from '@shared/report/short-names';

test('whole words that all names start or end with are removed', () => {
  expect(withoutSharedEnds(['news.online-A.0.de-en', 'news.online-B.7.de-en'])).toEqual(['online-A.0', 'online-B.7']);
});

test.each([[['alone']], [['base', 'base.big']], [['system1', 'system2']], [['a.x', 'a_x']]])(
  '%j stay as they are',
  (names) => expect(withoutSharedEnds(names)).toEqual(names),
);
