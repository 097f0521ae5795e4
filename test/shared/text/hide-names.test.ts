import { expect, test } from 'vitest';
import { NameHider } from '@shared/text/hide-names';

const hidden = (text: string, names: string[]) =>
  new NameHider(new Map(names.map((name, at) => [name, `#${at + 1}`]))).hide(text);

test.each([
  [['Anna Keller'], 'Anna Keller, ANNA or keller’s and Annas Satz', '#1, #1 or #1’s and #1 Satz'],
  [['Anna Keller'], 'pilot_anna2 KellerMT annakeller', 'pilot_#12 #1MT #1'],
  [['Anna Keller', 'Anna Roth'], 'Anna Roth or Anna', '#2 or an annotator'],
  [['Zoë Müller-Dupré'], 'Zoe, Mu\u0308ller and DUPRE', '#1, #1 and #1'],
  [['anna.keller92@example.org'], 'Keller, for example (anna.keller92@example.org)', '#1, for example (#1)'],
  [['AnnaKeller'], 'Anna', '#1'],
  [['Will Young'], 'I will ask Will', 'I will ask #1'],
  [['Bo de Li'], 'Bo: de-en, li, Li', '#1: de-en, li, #1'],
  [['Иван Петров'], 'спроси у иван', 'спроси у #1'],
  [['王小明', '김민수'], '我问了小明, 민수가', '我问了#1, #2가'],
  [['judge1', 'judge12'], 'judge12 and judge1, not judge123', '#2 and #1, not judge123'],
])('%j in %s', (names, text, expected) => {
  expect(hidden(text, names)).toBe(expected);
});

test.each([
  [['Anna Keller'], 'Hannah and Annabel in the Weinkeller'],
  [['You', 'average', 'Rater 1', 'Dr Roth'], 'You are an average rater, Dr'],
  [['7', 'A', 'r1', 'DA'], 'A has 7 in r1 of DA'],
  [['eng-deu-01', 'eng-deu-02'], 'eng-deu'],
  [['A3KIT9XQ'], 'KIT'],
  [['Ada', 'Tom'], 'annotator-ada123 went to M, a da'],
])('%j is not in %s', (names, text) => {
  expect(hidden(text, names)).toBe(text);
});
