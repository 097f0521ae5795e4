// The everyday work, through each interface, on a study of a usual size, and then with ten times as much of each thing in turn.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { test } from 'vitest';
import { findBrowser } from '../../scripts/find-browser.js';
import { CLI, scratchFolder } from '../support/cli';
import { readData } from '../support/reference-data';
import { serve } from '../support/server';
import { study, type Dimensions } from './shapes';
import { timeCommand, timed } from './timing';

const { analyse } = createRequire(import.meta.url)(join(CLI, '../library.cjs'));

/** Each with its tab in Results. */
const ANALYSES = { rank: 'systems', agreement: 'agreement', correlate: 'correlation' };

const USUAL: Dimensions = { testSets: 1, segments: 1000, sentences: 1, systems: 10, annotators: 20, metrics: 5 };

test.each(['nothing', ...Object.keys(USUAL)])('ten times %s', async (dimension) => {
  const [references, outputs] = ['references/refA.txt', 'systems/Online-A.txt'].map((name) =>
    readData('wmt-outputs', 'wmt22.de-en', name).trimEnd().split('\n'),
  );
  const size = dimension in USUAL ? { ...USUAL, [dimension]: 10 * USUAL[dimension] } : USUAL;
  const folder = scratchFolder();
  const tables = Object.entries(study(size, { references, outputs })).map(([name, table]) => {
    writeFileSync(join(folder, `${name}.csv`), table);
    return join(folder, `${name}.csv`);
  });
  const project = join(folder, 'wide.assay');
  const commands = [
    ['import', project, ...tables],
    ['rank', project],
    ['agreement', project],
    ['correlate', project],
    ['report', project, '-o', join(folder, 'report.html')],
    ['export', project, '-o', join(folder, 'dataset.jsonl')],
    ['score', '--project', project, '-m', 'bleu', 'chrf', 'ter'],
  ];
  for (const command of commands) timeCommand(`ten times ${dimension}: ${command[0]}`, command);

  const label = (what: string) => `ten times ${dimension}: ${what}`;
  for (const name of Object.keys(ANALYSES)) await timed(label(`library ${name}`), () => analyse(name, project));
  const server = await serve([project]);
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    for (const [analysis, tab] of Object.entries(ANALYSES)) {
      await timed(label(`HTTP ${analysis}`), () => server.call('analyses.run', { recipe: { analysis } }));
      const page = await browser.newPage();
      await page.goto(server.link);
      await page.getByRole('navigation').waitFor();
      await timed(label(`app ${analysis}`), async () => {
        await page.goto(`${server.address}#/results?tab=${tab}`);
        await page.waitForFunction(
          () => document.querySelector('table') && !document.querySelector('[aria-busy=true]'),
          undefined,
          { polling: 10, timeout: 120_000 },
        );
      });
      await page.close();
    }
  } finally {
    await browser.close();
    await server.stop();
  }
});
