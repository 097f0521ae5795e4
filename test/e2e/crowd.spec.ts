import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { serve } from '../support/server';
import { expect, expectAccessible, test, visit } from './fixtures';
import { createCampaign, expectFinished, expectTask, press, shownOutputs, TEXTS } from './judging';

const WORKER = '5f8e1c2a9b7d4e0012ab34cd';

async function score(page: Page, number: number, keys: string) {
  await expectTask(page, number);
  await press(page, `${keys} Enter`);
}

test('a worker goes from the join link to their code, and a colleague sees only results', async ({ page, browser }) => {
  const server = await serve(['--host', '127.0.0.1']);
  await createCampaign(server, { protocol: 'direct' }, 'Ana');
  const organiser = await (await browser.newContext()).newPage();
  await visit(organiser, server, 'campaigns?new=1&protocol=direct');
  await organiser.getByLabel('A crowd, through one link').check();
  await expect(organiser.getByText('The sample is too small for 10 places')).toBeVisible();
  await organiser.getByLabel('Places').fill('1');
  await organiser
    .getByLabel('Consent text')
    .fill('We keep your judgments for research.\n\n- You may stop at any time.');
  await organiser.getByText('Questionnaire', { exact: true }).click();
  await organiser.getByRole('button', { name: 'Add a question' }).click();
  await organiser.getByLabel('Question 1', { exact: true }).fill('What is your first language?');
  await organiser.getByLabel('Choices for question 1').fill('English\nGerman\n');
  await organiser.getByText('Payment, codes and limits').click();
  await organiser.getByLabel('Fee for a place').fill('4.5');
  await organiser.getByLabel('Reward on Prolific').fill('3');
  await expectAccessible(organiser);
  await organiser.getByRole('button', { name: 'Create campaign' }).click();
  await organiser.getByRole('button', { name: 'Make the join link' }).click();
  const link = (await organiser.getByRole('textbox', { name: 'Join link' }).inputValue()).replace(
    '{{%PROLIFIC_PID%}}',
    WORKER,
  );
  const code = await organiser.getByLabel('Code: completed').inputValue();

  await page.setViewportSize({ width: 390, height: 760 });
  await page.goto(link);
  await page.getByRole('button', { name: 'I do not agree' }).click();
  await expect(page.getByText('Nothing about you was stored')).toBeVisible();
  expect(await page.evaluate(() => localStorage.getItem('crowd.ticket'))).toBeNull();
  await page.getByRole('button', { name: 'Go back' }).click();
  await page.getByLabel('German').check();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'I agree' }).click();
  const personalLink = await page.getByLabel('Your personal link').inputValue();
  await page.getByRole('button', { name: 'Start' }).click();
  await score(page, 1, '5 0');
  await score(page, 2, '5 0');
  await expect(page.getByText('Test, attempt 2 of 2.')).toBeVisible();
  await score(page, 3, '9 5');
  await score(page, 4, '5');
  await expectTask(page, 5);

  // The platform's link finds them again in their own browser, and in another only with their personal link.
  const stranger = await (await browser.newContext({ viewport: { width: 390, height: 760 } })).newPage();
  await stranger.goto(link);
  await expect(stranger.getByText('This id has joined already')).toBeVisible();
  await stranger.getByLabel('Your personal link').fill(personalLink);
  await stranger.getByRole('button', { name: 'Continue' }).click();
  await expect(stranger.getByText('Welcome back')).toBeVisible();
  await page.goto(link);
  await page.getByRole('button', { name: 'Continue' }).click();
  await expectTask(page, 5);
  const total = Number((await page.getByText(/^Task 5 of/).textContent()).split(' ').at(-1));
  for (let number = 5; number <= total; number++) {
    await expectTask(page, number);
    const [output] = await shownOutputs(page);
    await score(page, number, TEXTS.Strong.includes(output) ? '9 0' : TEXTS.Weak.includes(output) ? '4 0' : '5');
  }
  await expectFinished(page);
  await expect(page.getByLabel('Your completion code')).toHaveValue(code);
  await expect(page.getByRole('button', { name: 'Return to app.prolific.com' })).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await organiser.reload();
  await organiser.getByRole('tab', { name: 'Workers' }).click();
  await expect(organiser.getByRole('row', { name: WORKER })).toContainText(/Completed0 of 2, then 2 of 2/);
  await organiser.getByRole('tab', { name: 'Questionnaire' }).click();
  await expect(organiser.getByRole('row', { name: WORKER })).toContainText('German');
  await organiser.getByRole('tab', { name: 'Payment' }).click();
  const saved = organiser.waitForEvent('download');
  await organiser.getByRole('button', { name: 'Save the bonus list' }).click();
  expect(readFileSync(await (await saved).path(), 'utf8')).toBe(`${WORKER},1.50\n`);
  await expectAccessible(organiser);

  await organiser.getByRole('tab', { name: 'Share' }).click();
  await organiser.getByRole('button', { name: 'Make a read-only link' }).click();
  const refused: string[] = [];
  page.on('response', (response) => {
    if (response.status() === 403) refused.push(response.url());
  });
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto('about:blank');
  await page.goto(await organiser.getByRole('textbox', { name: 'Read-only link' }).inputValue());
  await expect(page.getByRole('table').first()).toContainText('Strong');
  for (const tab of await page.getByRole('tablist', { name: 'Results' }).getByRole('tab').all()) {
    await tab.click();
    await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  }
  expect(refused).toEqual([]);
  await expect(page.getByRole('navigation')).toHaveCount(0);
  await server.stop();
});

test('the page for Mechanical Turk leads to the join link with the worker’s id, once the task is accepted', async ({
  page,
  context,
}) => {
  const server = await serve(['--host', '127.0.0.1']);
  await createCampaign(server, { protocol: 'direct' }, 'Ana');
  const design = { crowd: { places: 1, platform: 'mturk' } };
  const { campaign } = await server.call('campaigns.create', {
    testSet: 'de-en',
    name: 'Crowd',
    protocol: 'direct',
    design,
  });
  const joinKey = await server.call('crowds.link', { campaign });
  await visit(page, server, `campaigns?campaign=${campaign}`);
  const saved = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save the page for Mechanical Turk' }).click();
  const body = readFileSync(await (await saved).path(), 'utf8');

  // A stand-in for the platform, with the parameters that its guide lists.
  const task = await context.newPage();
  await task.route('**/*', (route) =>
    route.request().isNavigationRequest() ? route.fulfill({ body, contentType: 'text/html' }) : route.abort(),
  );
  await task.goto(`${server.address}task?hitId=1&assignmentId=ASSIGNMENT_ID_NOT_AVAILABLE`);
  await expect(task.getByText('Accept this task')).not.toHaveAttribute('href');
  await task.goto(`${server.address}task?hitId=1&assignmentId=2&workerId=A1B2C3`);
  await expect(task.getByRole('link')).toHaveAttribute('href', `${server.address}?join=${joinKey}&workerId=A1B2C3`);

  // An organiser's own script may add the id after a second question mark.
  await page.goto(`${server.address}?join=${joinKey}?workerId=A1B2C3`);
  await expect(page.getByText('under your id, A1B2C3')).toBeVisible();
  await server.stop();
});
