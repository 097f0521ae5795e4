// Whole-process wall time of `assay score` beside sacreBLEU, where that is on PATH. BENCH_FULL=1 also runs the peer's
// slow rows, which take about ten minutes.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { assay, CLI, scratchFolder } from '../support/cli';
import { dataPath, readData } from '../support/reference-data';
import { serve } from '../support/server';
import { spliced } from './shapes';
import { timed } from './timing';

const hasPeer = spawnSync('sacrebleu', ['--version']).status === 0;

function filesOf(set: string, only?: string) {
  const systems = only ? [`${only}.txt`] : readdirSync(dataPath('wmt-outputs', set, 'systems')).sort();
  return [
    dataPath('wmt-outputs', set, 'references/refA.txt'),
    '-i',
    ...systems.map((name) => dataPath('wmt-outputs', set, 'systems', name)),
  ];
}

function distinctSegments(count: number, systems = ['Online-A']) {
  const folder = scratchFolder();
  const [reference, ...outputs] = ['references/refA', ...systems.map((name) => `systems/${name}`)].map((name, side) => {
    const sentences = readData('wmt-outputs', 'wmt22.de-en', `${name}.txt`).trimEnd().split('\n');
    const path = join(folder, `${side}.txt`);
    writeFileSync(path, `${spliced(sentences, count).join('\n')}\n`);
    return path;
  });
  return [reference, '-i', ...outputs];
}

/** The median time of some runs, and the peak memory where GNU time can tell it. */
function measure(command: string[], runs: number) {
  const isWatched = process.platform === 'linux' && existsSync('/usr/bin/time');
  const [program, ...args] = isWatched ? ['/usr/bin/time', '-f', '%M', ...command] : command;
  const results = Array.from({ length: runs }, () => {
    const start = performance.now();
    const { status, stderr } = spawnSync(program, args, { encoding: 'utf8' });
    expect(status, stderr).toBe(0);
    return {
      seconds: (performance.now() - start) / 1000,
      megabytes: isWatched ? Number(stderr.trim().split('\n').at(-1)) / 1024 : NaN,
    };
  });
  return results.sort((one, other) => one.seconds - other.seconds)[runs >> 1];
}

const shown = ({ seconds, megabytes }: { seconds: number; megabytes?: number }) =>
  `${seconds.toFixed(3).padStart(8)} s ${megabytes ? `${megabytes.toFixed(0).padStart(5)} MB` : ''}`;

interface Work {
  label: string;
  args: string[];
  /** `full` runs only on request. */
  peer?: 'always' | 'full';
}

test('assay score', () => {
  const sentences = filesOf('wmt22.de-en');
  const large = distinctSegments(100_000);
  const work: Work[] = [
    {
      label: 'chrF, 9 systems of sentences',
      args: [...sentences, '-m', 'chrf'],
      peer: 'always',
    },
    { label: 'BLEU, the same', args: sentences, peer: 'always' },
    { label: 'TER, the same', args: [...sentences, '-m', 'ter'], peer: 'full' },
    {
      label: 'TER, 1 system of paragraphs',
      args: [...filesOf('wmt24.en-de', 'GPT-4'), '-m', 'ter'],
      peer: 'full',
    },
    {
      label: 'TER, 1 system of Chinese',
      args: [...filesOf('wmt24.en-zh', 'GPT-4'), '-m', 'ter', '--ter-normalized', '--ter-asian-support'],
      peer: 'full',
    },
    {
      label: 'BLEU, 9 systems, 10,000 randomisations',
      args: [...sentences, '--paired-ar', '-f', 'text'],
      peer: 'always',
    },
    { label: 'BLEU, 9 systems, 1,000 resamples', args: [...sentences, '--paired-bs', '-f', 'text'], peer: 'always' },
    { label: 'BLEU, 100,000 distinct segments', args: large, peer: 'always' },
    { label: 'chrF, 100,000 distinct segments', args: [...large, '-m', 'chrf'], peer: 'full' },
    { label: 'NIST, 9 systems', args: [...sentences, '-m', 'nist'] },
    { label: 'meteor-nltk, 9 systems', args: [...sentences, '-m', 'meteor-nltk'] },
    ...['meteor', 'wer', 'character', 'rouge-w'].map((metric) => ({
      label: `${metric}, 9 systems`,
      args: [...sentences, '-m', metric],
    })),
  ];

  console.log(`${'Node’s own start-up'.padEnd(42)}${shown(measure([process.execPath, '-e', '0'], 5))}`);
  for (const { label, args, peer } of work) {
    const ours = measure([process.execPath, CLI, 'score', ...args], peer ? 5 : 3);
    const runsPeer = hasPeer && (peer === 'always' || (peer === 'full' && process.env.BENCH_FULL));
    const theirs = runsPeer && measure(['sacrebleu', ...args], peer === 'always' ? 3 : 1);
    console.log(
      `${label.padEnd(42)}${shown(ours)}${theirs ? `   peer ${shown(theirs)} ${(theirs.seconds / ours.seconds).toFixed(1).padStart(7)}x` : ''}`,
    );
  }
});

test('the Metrics screen’s operations', async () => {
  const large = distinctSegments(100_000, ['Online-A', 'Online-B']);
  for (const [name, [reference, , ...systems]] of Object.entries({
    sentences: filesOf('wmt22.de-en'),
    paragraphs: filesOf('wmt24.en-de'),
    Chinese: filesOf('wmt24.en-zh'),
    '100,000 segments': large,
  })) {
    const project = join(scratchFolder(), 'bench.assay');
    expect(assay(['import', project, '--ref', reference, '--sys', ...systems, '--test-set', name]).stderr).toBe('');
    const server = await serve([project]);
    const run = (label: string, operation: string, input: object) =>
      timed(`${name}: ${label}`, () => server.call(operation, { testSet: name, ...input }));
    try {
      await run('compute and store BLEU, chrF and TER', 'metrics.compute', { metrics: ['bleu', 'chrf', 'ter'] });
      const analyse = (label: string, recipe: object) =>
        run(label, 'analyses.run', { recipe: { testSet: name, ...recipe } });
      const [{ rows }] = (await analyse('system scores', { analysis: 'metrics' })).tables;
      const pair = { analysis: 'compare', metrics: ['bleu'], baseline: rows[0].system, systems: [rows.at(-1).system] };
      await analyse('with intervals and tests', { analysis: 'metrics', test: 'bootstrap', resamples: 1000 });
      await analyse('breakdown by length', { analysis: 'metrics', show: 'breakdown', metrics: ['bleu'], by: 'length' });
      await analyse('a page of a comparison', { ...pair, show: 'segments' });
      await analyse('n-grams gained and lost', { ...pair, show: 'ngrams' });
      await analyse('corpus statistics', { analysis: 'corpus' });
    } finally {
      await server.stop();
    }
  }
});
