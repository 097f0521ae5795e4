// Whom the controls flag, among 200 workers who come through one link and whose scores are as noisy as people's.
import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { Random } from '@shared/statistics/random';
import { writeDataset } from '../../electron/store/dataset-writer';
import { connect } from '../../electron/store/file/connection';
import { letMinutesPass, workThrough, type Manner } from '../support/crowd';
import { newProject } from '../support/project';
import { serve } from '../support/server';

const [PLACES, SEGMENTS, SYSTEMS, JUDGES] = [200, 400, 4, 3];
const testSet = 'de-en';
/** No two outputs share a word, so a degraded one can be told. */
const outputOf = (name: string) => Array.from('abcdef', (letter) => `${letter}${name}`).join(' ');
const isWhole = (text: string) => text === outputOf(text.split(' ')[0].slice(1));

const random = new Random(1);
const normal = () => random.normal();
const careful: Manner = ({ outputs: [text] }) => ({
  scores: [Math.max(0, Math.min(100, Math.round((isWhole(text) ? 70 : 50) + 15 * normal())))],
});
const KINDS: Record<string, { count: number; manner: Manner; stopsAfter?: number }> = {
  careful: { count: 130, manner: careful },
  guessing: { count: 30, manner: () => ({ scores: [random.below(101)] }) },
  constant: { count: 10, manner: () => ({ scores: [50] }) },
  leaving: { count: 20, manner: careful, stopsAfter: 12 },
  returning: { count: 10, manner: careful, stopsAfter: 12 },
};

test('200 workers through one link', async () => {
  const project = newProject();
  await writeDataset(project.db, (add) => {
    for (let line = 1; line <= SEGMENTS; line++) {
      const segment = String(line);
      add({ type: 'segment', testSet, id: segment, source: `Satz ${line}` });
      for (let system = 1; system <= SYSTEMS; system++)
        add({ type: 'text', testSet, system: `system-${system}`, segment, text: outputOf(`${line}x${system}`) });
    }
  });
  const design = { judgesPerItem: JUDGES, controlsByPower: true, crowd: { places: PLACES, joinsPerMinute: 1000 } };
  const { campaign } = await project.call('campaigns.create', { testSet, name: 'Crowd', protocol: 'direct', design });
  project.db.close();
  const server = await serve([project.path, '--host', '127.0.0.1']);
  const db = connect(project.path);
  try {
    const joinKey = await server.call('crowds.link', { campaign });
    const overview = () => server.call('crowds.overview', { campaign });
    const needs = async () => (await server.call('campaigns.list'))[0].needs;
    let [arrivals, answers] = [0, 0];
    async function arrive(kind: string) {
      const claim = { id: `${kind}-${++arrivals}`, ticket: randomUUID(), consents: true, answers: [] };
      const key = await server.call('crowds.join', claim, joinKey);
      const call = (operation: string, input = {}) => server.call(operation, { campaign, ...input }, key);
      async function work(most?: number) {
        const given = await workThrough(call, KINDS[kind].manner, most);
        answers += given.length;
      }
      await work(KINDS[kind].stopsAfter);
      return { kind, work };
    }

    const kinds = Object.entries(KINDS).flatMap(([kind, { count }]) => Array<string>(count).fill(kind));
    const workers = await Promise.all(random.shuffled(kinds).map(arrive));
    letMinutesPass(db, 31);
    await Promise.all(workers.filter(({ kind }) => kind === 'returning').map(({ work }) => work()));
    const flagged = (await overview()).workers.filter(({ reason }) => reason === 'Failed the controls');
    for (const [kind, { count }] of Object.entries(KINDS))
      console.log(`${kind}: ${flagged.filter(({ id }) => id.startsWith(kind)).length} of ${count} flagged`);

    for (const { id } of flagged) await server.call('campaigns.exclude', { campaign, annotator: id, reason: 'Failed' });
    const wanted = SEGMENTS * SYSTEMS * JUDGES;
    while ((await needs()).usable < wanted && arrivals < 2 * PLACES) {
      if ((await overview()).obstacle) await server.call('campaigns.fillGaps', { campaign, annotators: [] });
      await arrive('careful');
    }
    expect(await needs()).toEqual({ wanted, usable: wanted, assigned: 0, waiting: 0, unassigned: 0 });
    expect(db.prepare('SELECT count(*) FROM judgments').pluck().get()).toBe(answers);
    const table = await server.call('results.human', { testSet, human: 'direct' });
    expect(table.filterCounts.at(-1).judgments).toBe(wanted);
    console.log(`${arrivals - PLACES} more workers filled the gaps: ${wanted} judgments count, of ${answers} answers`);
  } finally {
    db.close();
    await server.stop();
  }
});
