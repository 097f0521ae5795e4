import { counted } from '@shared/text/phrases';
import { expect, test } from 'vitest';

test('a count is grouped in thousands, and its noun agrees', () => {
  expect([0, 1, 999, 1000, 1_234_567].map((count) => counted(count, 'row'))).toEqual([
    '0 rows',
    '1 row',
    '999 rows',
    '1,000 rows',
    '1,234,567 rows',
  ]);
});
