import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { assay, assayRows, scratchFolder } from '../../support/cli';
import { syntheticList } from '../../support/nbest';

const folder = scratchFolder();
const path = (name: string) => join(folder, name);
function file(name: string, content: string | Buffer) {
  writeFileSync(path(name), content);
  return path(name);
}

const dev = syntheticList();
const [nbest, references] = [file('dev.nbest', dev.nbest), file('ref.txt', dev.references)];
const QUICK = ['--restarts', '2', '--folds', '2'];

test.each([
  ['bleu', 1],
  ['ter', -1],
])('tuning for %s improves it, and the rows are the scores of the files written', (metric, sign) => {
  const written = ['-o', path('out'), '--held-out-output', path('held')];
  const [initial, tuned, oracle] = assayRows(['tune', nbest, references, '-m', metric, ...QUICK, ...written]);
  expect([initial, tuned, oracle].map((row) => row.stage)).toEqual(['initial', 'tuned', 'oracle']);
  expect(sign * tuned.score).toBeGreaterThan(sign * initial.score);
  expect(sign * oracle.score).toBeGreaterThanOrEqual(sign * tuned.score);
  expect(Object.keys(tuned.weights)).toEqual(['Drop0', 'Swap0', 'LM0']);
  const scores = assayRows(['score', references, '-i', path('out'), path('held'), '-m', metric]).map(
    (row) => row.score,
  );
  expect(scores).toEqual([tuned.score, tuned.heldOut]);
});

test('a gzipped list gives the same result', () => {
  const run = (list: string) => assayRows(['tune', list, references, ...QUICK]);
  expect(run(file('dev.gz', gzipSync(dev.nbest)))).toEqual(run(nbest));
});

test('saved weights improve another list, and are refused without their features', () => {
  assayRows(['tune', nbest, references, ...QUICK, '--length', '--save-weights', path('weights.ini')]);
  const other = syntheticList({ seed: 2 });
  const apply = [
    'tune',
    file('test.nbest', other.nbest),
    file('test.ref', other.references),
    '--apply',
    path('weights.ini'),
  ];
  const [before, after] = assayRows([...apply, '--length']);
  expect(after.score).toBeGreaterThan(before.score);
  expect(assay(apply).stderr).toContain('"Length", which the list lacks');
});

const CANDIDATES = ['a b', 'a b c', 'a b d', 'x y z w v'];
const ARPA = '\\data\\\nngram 1=5\n\n\\1-grams:\n-9 <unk>\n-99 <s>\n-1 </s>\n-1 a\n-1 b\n\n\\end\\\n';

test.each([
  ['Length= 1', ['--length'], 'x y z w v'],
  ['Arpa0= 1', ['--lm', file('model.arpa', ARPA)], 'a b'],
  ['Scores0= 1', ['--scores', file('scores.txt', '3\n4\n2\n1\n')], 'a b d'],
  ['Consensus-chrf= -1', ['--consensus', 'chrf'], 'x y z w v'],
  // Word error rates against the three others: 1/3 + 1/3 + 1 for "a b"; 1/2 + 1/3 + 1 for each of the next two.
  ['Consensus-wer= -1', ['--consensus', 'wer'], 'a b'],
])('the rescoring feature %s', (weights, flags, chosen) => {
  const list = file(
    'list.jsonl',
    CANDIDATES.toReversed()
      .map((text) => `${JSON.stringify({ segment: 1, text })}\n`)
      .join(''),
  );
  expect(assay(['tune', list, '--apply', file('one.ini', weights), ...flags]).stdout).toBe(`${chosen}\n`);
});

test('several objectives are cross-evaluated, with each one’s family marked', () => {
  const rows = assayRows(['tune', nbest, references, '-m', 'bleu', 'ter', ...QUICK, '--cross-evaluate', 'wer', 'chrf']);
  const cross = rows.filter((row) => row.judge);
  expect(cross.map((row) => [row.judge, ...row.favours])).toEqual([
    ['bleu', 'bleu'],
    ['ter', 'ter'],
    ['wer', 'ter'],
    ['chrf'],
  ]);
  expect(cross[1]).toMatchObject({ untuned: rows[3].score, 'tuned-ter': rows[4].heldOut });
});

test('a lower-cased list with cased references gets a warning, unless case is ignored', () => {
  const tune = ['tune', file('lower.nbest', dev.nbest.toLowerCase()), references, ...QUICK];
  expect(assay(tune).stderr).toContain('in lower case');
  expect(assay([...tune, '-lc']).stderr).toBe('');
});

test('a project’s systems are candidates, and the result joins them without changing any', () => {
  const lines = dev.references.trimEnd().split('\n');
  // Each system is wrong on other segments, so the two that agree are always right.
  const systems = [0, 1, 2].map((system) =>
    file(`system${system}.txt`, lines.map((line, at) => `${at % 3 === system ? 'quite wrong' : line}\n`).join('')),
  );
  const project = path('systems.assay');
  assay(['import', project, '--ref', references, '--sys', ...systems, '-l', 'de-en']);
  const tune = ['tune', '--project', project, '--systems', 'system0', 'system1', 'system2', ...QUICK, '--add-systems'];
  expect(assay([...tune, '--consensus', 'chrf']).stderr).toContain('tuned-bleu\n');
  expect(assay([...tune, '--consensus', 'chrf']).stderr).toContain('tuned-bleu\n');
  expect(assay(tune).stderr).toContain('tuned-bleu-2\n');
  const scores = assayRows(['score', '--project', project, '-m', 'bleu']);
  expect(scores.find((row) => row.system === 'tuned-bleu').score).toBeCloseTo(100);
});

test('metrics that cannot cross-evaluate are named once for each cause', () => {
  const { stdout } = assay(['tune', nbest, references, ...QUICK, '-l', 'en-de', '--cross-evaluate', 'meant', 'sr-or']);
  expect(stdout).toContain('Left out, meant, sr-or: Assay has no analyser for German');
});

test('a choice among systems is measured against the best of them, not the first', () => {
  const lines = dev.references.trimEnd().split('\n');
  const systems = [2, 5].map((period, system) =>
    file(`rival${system}.txt`, lines.map((line, at) => `${at % period === 0 ? 'quite wrong' : line}\n`).join('')),
  );
  const project = path('rivals.assay');
  assay(['import', project, '--ref', references, '--sys', ...systems, '-l', 'de-en']);
  const [best] = assayRows(['score', references, '-i', systems[1], '-m', 'ter']);
  const tune = ['tune', '--project', project, '-m', 'ter'];
  expect(assayRows([...tune, ...QUICK])[0]).toMatchObject({ stage: 'initial', score: best.score });
  expect(assay([...tune, ...QUICK, '--save-weights', path('rivals.ini')]).stdout).toContain(
    `No weights were found that improve on a TER of ${best.score.toFixed(2)} for rival1 alone.`,
  );
  expect(assayRows([...tune, '--apply', path('rivals.ini')])[0]).toMatchObject({ stage: 'initial', score: best.score });
});

test.each([
  [
    [file('bad.nbest', dev.nbest.replace(/^3 \|\|\| .*$/m, '3 ||| broken')), references],
    'bad.nbest, line 37: expected',
  ],
  [
    [file('gap.nbest', dev.nbest.replace(/^3 .*\n/gm, '')), references],
    'gap.nbest, line 37: segment 3 has no candidates',
  ],
  [[nbest], 'Name the files first'],
  [[nbest, references, '-m', 'blue'], 'There is no metric "blue"'],
  [[nbest, references, '--folds', '1'], 'It cannot be 1'],
  [[nbest, references, '-o', references], 'would be overwritten'],
])('refuses case %#', (args, message) => {
  const { status, stderr } = assay(['tune', ...args]);
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(readFileSync(references, 'utf8')).toBe(dev.references);
});
