import { chromium } from '@playwright/test';
import { expect, test } from 'vitest';
import { findBrowser } from '../../scripts/find-browser.js';
import { serve } from '../support/server';
import { ANNOTATORS, largeProject } from './large-project';
import { timed } from './timing';

test('a project of 1,000,000 judgments and outputs, as its organiser sees it', async () => {
  const path = largeProject();
  const browser = await chromium.launch({ executablePath: findBrowser() });
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const server = await timed('Start the host and open the project', () => serve([path]));
  const show = (label: string, route: string, text: RegExp) =>
    timed(label, async () => {
      await page.goto(route ? `${server.address}#/${route}` : server.link);
      await page.waitForFunction((source) => new RegExp(source).test(document.body.innerText), text.source, {
        polling: 10,
      });
    });
  try {
    await show('First screen, with segments showing', '', /word\d+ word\d+/);
    const showing = (text: string) =>
      page.waitForFunction((wanted) => document.body.innerText.includes(wanted), text, { polling: 5 });
    await timed('Scroll to the last segment', async () => {
      await page
        .getByRole('group', { name: 'List of segments' })
        .evaluate((list) => list.scrollTo(0, list.scrollHeight));
      await showing('doc5000');
    });
    await timed('Filter by domain, first matches', async () => {
      await page.getByLabel('Domain').selectOption('domain1');
      await showing('of 100,000 segments');
    });
    await showing('25,000 of 100,000 segments');
    await timed('Search, first matches', async () => {
      await page.getByLabel('Search').fill('word4711');
      await page.waitForFunction(() => !document.body.innerText.includes('25,000 of'), undefined, { polling: 5 });
    });
    await timed('Search, all matches', () =>
      page.waitForFunction(() => !document.body.innerText.includes('earching'), undefined, { polling: 20 }),
    );
    await show('Campaigns', 'campaigns', /1,000,000 of/);
    await show('Time and quality of 200 annotators', 'campaigns?campaign=1&tab=quality', /Active hours in/);
    await show('Disagreements', 'campaigns?campaign=1&tab=disputes', /No disagreements/);
    await show('Comments and flags', 'campaigns?campaign=1&tab=remarks', /No comments or flags/);
    await show('Results: the ranking with its intervals', 'results', /is ahead|cannot be told apart/);
    await page.getByText('Method:').click();
    for (const method of ['mean', 'z']) {
      await timed(`Results: a change of method, to ${method}`, async () => {
        const before = await page.getByRole('table').first().innerText();
        await page.getByLabel('System score', { exact: true }).selectOption(method);
        await page.waitForFunction(
          (old) => ![old, undefined].includes(document.querySelector('table')?.innerText),
          before,
          { polling: 10 },
        );
      });
    }
    await page.close();

    await timed('HTTP: progress of every annotator', () => server.call('campaigns.list'));
    for (const sampleSize of [100, 10_000]) {
      const request = {
        testSet: 'de-en',
        name: `Of ${sampleSize}`,
        protocol: 'ranking',
        design: { sampleSize },
        annotators: ANNOTATORS.slice(0, 20),
      };
      const preview = await timed(`HTTP: preview a ranking of ${sampleSize} segments`, () =>
        server.call('campaigns.preview', request),
      );
      expect(preview.segments).toBe(sampleSize);
      await timed('HTTP: create it', () => server.call('campaigns.create', request));
    }
  } finally {
    await browser.close();
    await server.stop();
  }
});
