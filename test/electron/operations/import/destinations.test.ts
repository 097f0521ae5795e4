import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../support/cli';
import { type Files, imported, workshop, writeFiles } from './support';

/** Imports the folder `given`, out of files that are written under a new one. */
function addFolder(project, files: Files, given = '') {
  const root = scratchFolder();
  writeFiles(files, root);
  return project.addPaths([join(root, given)]);
}

const texts = (folder: string, word: string) => ({
  [`${folder}/source.txt`]: 'a\n',
  [`${folder}/systems/A.txt`]: `${word}\n`,
});

test('folders named for language pairs are test sets of those languages', async () => {
  const project = workshop();
  await addFolder(project, { ...texts('wmt24.en-ja', '犬'), ...texts('wmt24.en-de', 'Hund') });
  expect(project.records('testSet')).toMatchObject([
    { name: 'en-de', targetLanguage: 'de' },
    { name: 'en-ja', targetLanguage: 'ja' },
  ]);
  expect((await addFolder(project, { 'scores-en-ja/A.comet.txt': '0.5\n\n' })).testSets).toEqual(['en-ja']);
});

test.each([
  ['my-mt', ''],
  ['en-de-fr', ''],
  ['en-de/run', 'en-de/run'],
])('the folder %s names no pair', async (folder, given) => {
  expect((await addFolder(workshop(), texts(folder, 'b'), given)).testSets).toEqual(['default']);
});

test('a folder’s name starts no second test set beside one that has no languages', async () => {
  const project = await imported({ 'source.txt': 'a\n' });
  expect((await addFolder(project, texts('wmt.en-de', 'b'))).testSets).toEqual(['default']);
});

test('files picked out of an mt-metrics-eval folder keep their roles, names and languages', async () => {
  const project = await imported({ 'A.txt': 'c\n', 'en-de.txt': 'a\n', 'en-de.refA.txt': 'b\n' });
  expect([project.names('testSet'), project.sources(), project.names('system')]).toEqual([
    ['en-de'],
    ['a'],
    ['refA', 'A'],
  ]);
});

test('scores go to the test set that they come with', async () => {
  const project = await imported({ 'a.csv': 'u,A,1,TGT,deu,eng,1\nu,A,1,TGT,ces,eng,2\n' });
  const files = { 'b.csv': 'u,A,1,TGT,fra,eng,3\n', 'BLEU.seg.score': 'A\t5\n' };
  expect((await project.add(files)).testSets).toEqual(['fr-en']);
});

test('WMT’s system files, which name their languages only in ids, meet their sources later', async () => {
  const line = (row: object) => `${JSON.stringify(row)}\n`;
  const [older, newer] = ['en-is_IS_#_news_#_1', 'WMT26_###_news_###_ces_Latn_###_deu_Latn_###_1'];
  const project = await imported({
    'A.jsonl': [older, newer].map((doc_id) => line({ doc_id, hypothesis: 'b' })).join(''),
  });
  const sources =
    line({ doc_id: older, src_lang: 'en', tgt_lang: 'is_IS', src_text: 'a', refs: {} }) +
    line({ doc_id: newer, src_lang: 'ces_Latn', tgt_lang: 'deu_Latn', src_text: 'a', refs: {} });
  expect((await project.add({ 'set.jsonl': sources })).added).toEqual({});
  expect(project.sources()).toEqual(['a', 'a']);
});
