// The library beside each peer, both in process, with their values compared. ASSAY_PYTHON names a Python
// with the packages that peers.py imports; a peer that it lacks is skipped. BENCH_FULL=1 adds the slowest rows.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { describe, expect, test, type TestContext } from 'vitest';
import { assay, CLI, scratchFolder } from '../support/cli';
import { dataPath, readData } from '../support/reference-data';
import { crowd, spliced } from './shapes';

const { score, analyse } = createRequire(import.meta.url)(join(CLI, '../library.cjs'));
const isFull = Boolean(process.env.BENCH_FULL);

/** As for the peers: the best of five runs, or of as many as a second allows. */
async function ours(work: () => Promise<number[]>) {
  const walls: number[] = [];
  const cpus: number[] = [];
  let values: number[] = [];
  while (walls.length < 5 && walls.reduce((sum, time) => sum + time, 0) < 1) {
    const [start, before] = [performance.now(), process.cpuUsage()];
    values = await work();
    const { user, system } = process.cpuUsage(before);
    walls.push((performance.now() - start) / 1000);
    cpus.push((user + system) / 1e6);
  }
  return { wall: Math.min(...walls), cpu: Math.min(...cpus), values };
}

async function race({ skip, task }: TestContext, peer: string, job: object, work: () => Promise<number[]>) {
  const args = [join(import.meta.dirname, 'peers.py'), ...peer.split(' ')];
  const options = { input: JSON.stringify(job), encoding: 'utf8', maxBuffer: 2 ** 28 } as const;
  const { status, stdout, stderr } = spawnSync(process.env.ASSAY_PYTHON ?? 'python3', args, options);
  skip(stderr?.includes('ModuleNotFoundError') ?? true, `${peer} is not installed`);
  expect(status, stderr).toBe(0);
  const [theirs, own] = [JSON.parse(stdout), await ours(work)];
  const figures = (['wall', 'cpu'] as const).map(
    (clock) =>
      `${clock} ${own[clock].toFixed(3)} s, peer ${theirs[clock].toFixed(3)} s, ${(theirs[clock] / own[clock]).toFixed(1)}x`,
  );
  console.log([task.suite?.name, task.name].filter(Boolean).join(': ').padEnd(64) + figures.join('; '));
  expect(own.values).toHaveLength(theirs.values.length);
  expect(own.values.filter((value, at) => !(Math.abs(value - theirs.values[at]) < 1e-4))).toEqual([]);
}

const linesOf = (...path: string[]) =>
  readData(...path)
    .replace(/\n$/, '')
    .split('\n');

function outputsOf(set: string, count: number) {
  const names = readdirSync(dataPath('wmt-outputs', set, 'systems'))
    .sort()
    .slice(0, count);
  return {
    references: linesOf('wmt-outputs', set, 'references/refA.txt'),
    systems: Object.fromEntries(names.map((name) => [name, linesOf('wmt-outputs', set, 'systems', name)])),
  };
}

function distinctOutputs(count: number) {
  const { references, systems } = outputsOf('wmt22.de-en', 1);
  return { references: spliced(references, count), systems: { spliced: spliced(Object.values(systems)[0], count) } };
}

const UNTOKENISED = { tokenize: 'none' };
const ROUGE = { metric: 'rouge-l', options: { tokenize: 'rouge' } };
const NATIVE_PEERS = [
  { metric: 'bleu', peer: 'bleuscore' },
  { metric: 'bleu', peer: 'sacrebleu_mojo bleu' },
  { metric: 'chrf', peer: 'fastchrf', segments: true },
  { metric: 'chrf', peer: 'sacrebleu_mojo chrf' },
  { metric: 'wer', peer: 'wer jiwer', options: UNTOKENISED },
  { metric: 'wer', peer: 'wer werx', options: UNTOKENISED },
  { ...ROUGE, peer: 'rouge_score_rs' },
];
const CHARACTER = { metric: 'character', peer: 'cer', segments: true };
const METEOR = {
  metric: 'meteor-nltk',
  peer: 'nltk',
  segments: true,
  options: { ...UNTOKENISED, meteorModules: 'exact,stem' },
};
const SACREBLEU = ['bleu', 'chrf'].map((metric) => ({ metric, peer: `sacrebleu ${metric.toUpperCase()}` }));
const SLOW_PEERS = [
  { metric: 'ter', peer: 'sacrebleu TER' },
  { ...ROUGE, peer: 'rouge_score', segments: true },
];

describe.each([
  ['sentences', () => outputsOf('wmt22.de-en', 9), [CHARACTER, METEOR, ...SACREBLEU, ...(isFull ? SLOW_PEERS : [])]],
  ['paragraphs', () => outputsOf('wmt24.en-de', 2), isFull ? [CHARACTER] : []],
  ['100,000 segments', () => distinctOutputs(100_000), []],
])('%s', (_, load, otherPeers) => {
  test.for([...NATIVE_PEERS, ...otherPeers])('$metric beside $peer', async ({ metric, peer, ...request }, context) => {
    const { references, systems } = load();
    await race(context, peer, { references, systems: Object.values(systems) }, async () => {
      const { rows } = await score({ references: [references], systems, metrics: [metric], ...request });
      return rows.map((row) => row.score);
    });
  });
});

function projectOf(input: string) {
  const project = join(scratchFolder(), 'peers.assay');
  expect(assay(['import', project, input]).status).toBe(0);
  return project;
}

test('interval alpha of 10,000 ratings beside krippendorff', async (context) => {
  const table = join(scratchFolder(), 'crowd.csv');
  writeFileSync(table, crowd(500));
  const project = projectOf(table);
  const ratings = Array.from({ length: 500 }, () => Array<number | null>(5000).fill(null));
  for (const line of crowd(500).trimEnd().split('\n').slice(1)) {
    const [segment, system, worker, value] = line.match(/\d+/g)!.map(Number);
    ratings[worker][10 * (segment - 1) + system] = value;
  }
  await race(context, 'krippendorff', { ratings }, async () => {
    const { rows } = await analyse('agreement', project, { coefficients: ['alpha-interval'] });
    return [rows[0].value];
  });
});

test('the test of calibrated accuracy, one pair, beside mt-metrics-eval', async (context) => {
  const folder = ['judgments', 'wmt23-metrics-en-de', 'wmt23'];
  const metrics = ['BLEURT-20-refA', 'COMET-refA'];
  const files = ['human-scores/en-de.mqm', ...metrics.map((metric) => `metric-scores/en-de/${metric}`)];
  const rows = files.map((file) => linesOf(...folder, `${file}.seg.score`).map((line) => line.split(/\s+/)));
  const systems = [...new Set(rows[0].map(([system]) => system))].filter((name) => !/ref/.test(name));
  const [gold, ...scores] = rows.map((own) =>
    systems.flatMap((name) =>
      own.filter(([system]) => system === name).map(([, value]) => (value === 'None' ? null : Number(value))),
    ),
  );
  const project = projectOf(dataPath(...folder));
  const task = { levels: ['segment'], groupings: ['item'], statistics: ['acc23-calibrated'] };
  await race(context, 'mt_metrics_eval', { systemCount: systems.length, gold, metrics: scores }, async () => {
    const result = await analyse('correlate', project, { show: 'significance', human: 'mqm', metrics, ...task });
    return [result.rows[0].difference];
  });
});

// ASSAY_WMT_TRUESKILL is the command that runs infer_TS.py of keisks/wmt-trueskill, which needs Python 2.
test('TrueSkill on WMT13 fr-en beside WMT’s script', async ({ skip }) => {
  const [program, ...args] = process.env.ASSAY_WMT_TRUESKILL?.split(' ') ?? [];
  skip(!program, 'WMT’s script is not named');
  const rankings = dataPath('judgments', 'wmt13-ranking-fr-en', 'sample-fr-en-train.csv');
  const prefix = join(scratchFolder(), 'run');
  const start = performance.now();
  const { status } = spawnSync(program, [...args, prefix, '-n', '2', '-d', '0'], { input: readFileSync(rankings) });
  const theirRun = (performance.now() - start) / 1000;
  expect(status).toBe(0);
  const { data_points: _, ...theirs } = JSON.parse(readFileSync(`${prefix}_mu_sigma.json`, 'utf8'));
  const { wall, values } = await ours(async () => {
    const { rows } = await analyse('rank', rankings, { method: 'trueskill', runs: 1000 });
    return rows.map(({ system, score: rating }) => Math.abs(rating - theirs[system][0]));
  });
  console.log(
    `1,000 runs ${wall.toFixed(1)} s, one of the peer ${theirRun.toFixed(1)} s, ${((1000 * theirRun) / wall).toFixed(0)}x`,
  );
  // One run lies within about 0.05 of the mean of many.
  expect(Math.max(...values)).toBeLessThan(0.1);
});
