import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, expectAccessible, test, visit } from './fixtures';
import { expectFinished, expectTask, isStrong, press, shownOutputs, startJudging } from './judging';

test('an organiser designs a campaign, watches it, checks its annotators and settles a dispute', async ({
  page,
  server,
}) => {
  await server.call('projects.openSample');
  await visit(page, server, 'campaigns');
  await page.getByRole('button', { name: 'New campaign' }).click();

  await page.getByRole('radio', { name: /Direct assessment/ }).check();
  await page.getByRole('checkbox', { name: 'Dogwood' }).uncheck();
  await page.getByLabel(/^Segments \(of/).fill('10');
  await page.getByLabel('Judges for each item').fill('2');
  await expect(page.getByText('2 judges for each item need at least 2 annotators.')).toBeVisible();
  await page.getByLabel('Annotators', { exact: true }).fill('careful\ncareless');
  await page.getByText('Controls and assignment').click();
  await page.getByLabel('Degraded outputs, %').fill('30');
  await page.getByLabel('Campaign name').fill('Pilot');
  await expect(page.getByText(/tasks will be hidden controls/)).toBeVisible();
  await expect(page.getByText('10 segments will have more than one judge')).toBeVisible();
  await expect(page.getByRole('group', { name: 'Preview of a task' })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('heading', { name: 'Campaigns / Pilot' })).toBeVisible();

  const campaign = (await server.call('campaigns.list')).find(({ name }) => name === 'Pilot').key;
  const real = ['Alder', 'Birch', 'Cedar'].flatMap((name) =>
    readFileSync(`resources/sample/systems/${name}.txt`, 'utf8').split('\n'),
  );
  for (const annotator of ['careful', 'careless']) {
    let { task } = await server.call('tasks.open', { campaign, annotator });
    while (task) {
      const scores = task.outputs.map((text) => (annotator === 'careless' ? 50 : real.includes(text) ? 90 : 10));
      const flag = task.number === 1 && annotator === 'careful' ? { brokenSource: true, comment: 'Cut off' } : {};
      ({ task } = await server.call('tasks.submit', {
        campaign,
        annotator,
        task: task.id,
        id: randomUUID(),
        payload: { scores },
        activeMs: 9000,
        ...flag,
      }));
    }
  }
  await expect(page.getByText(/Complete: all \d+ judgments are in/)).toBeVisible();
  await expectAccessible(page);

  await page.keyboard.press('s');
  await page.getByRole('checkbox', { name: 'Dogwood' }).check();
  await page.getByRole('button', { name: 'Add', exact: true }).click();
  await expect(page.getByText(/new items went to those who judge the same segments/)).toBeVisible();

  await page.getByRole('tab', { name: 'Disagreements' }).click();
  await expect(page.getByText('40% of the scale apart').first()).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Adjudicate', exact: true }).first().click();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('slider')).toBeVisible();
  await press(page, 'Alt+q');
  await page.getByRole('button', { name: 'Show more' }).click();
  await page.getByText('waiting for Adjudicator').click();
  await expect(page.getByText('Annotators differed here.')).toBeVisible();
  await press(page, 'Alt+1');
  await expect(page.getByRole('slider')).toHaveValue(/^[59]0$/);
  await press(page, 'Enter');
  await expectFinished(page);
  await press(page, 'Escape');
  await page.getByRole('button', { name: 'Show more' }).click();
  await expect(page.getByText('settled by Adjudicator')).toBeVisible();
  await expect(page.getByRole('heading', { name: 'Adjudicator final' })).toBeVisible();

  await page.getByRole('tab', { name: 'Time and quality' }).click();
  await expect(page.getByText('careless failed the test on degraded outputs, and 1 passed.')).toBeVisible();
  const habits = page.getByRole('table', { name: 'Habits and controls' });
  await expect(habits.getByRole('row', { name: /^careful/ })).toContainText('passed');
  await expect(habits.getByRole('row', { name: /^careless/ })).toContainText('failed');
  await page.getByText('Method', { exact: true }).click();
  await page.getByLabel('Test on degraded outputs').selectOption('appraise');
  await expect(page.getByText(/By Appraise’s recipe/)).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Exclude careless' }).click();
  await page.getByLabel('Reason').fill('Failed the controls');
  await page.keyboard.press('Enter');
  await expect(habits).toContainText('excluded: Failed the controls');

  await page.getByRole('tab', { name: 'Comments and flags' }).click();
  await expect(page.getByText('Broken source · Cut off')).toBeVisible();
  await page.getByRole('button', { name: 'Confirm as broken' }).click();
  await expect(page.getByRole('button', { name: 'Dropped: bring it back' })).toBeVisible();

  await page.getByRole('button', { name: 'See results' }).click();
  await page.getByLabel('Show annotators’ names').check();
  await expect(page.getByText(/careless.*Failed the controls/).first()).toBeVisible();
  await expect(page.getByRole('row', { name: /Alder/ }).first()).toContainText('90.0');

  await page.goBack();
  await page.getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByRole('dialog')).toContainText(/It has \d+ judgments/);
  await page.getByRole('button', { name: 'Delete the campaign' }).click();
  await page.getByRole('button', { name: 'Restore Pilot' }).click();
  await expect(page.getByRole('heading', { name: 'Campaigns / Pilot' })).toBeVisible();
});

test('the commented answers of one campaign become the tutorial of the next', async ({ page, server }) => {
  await startJudging(page, server, { protocol: 'preference' });
  const choose = async (strong: boolean) => press(page, isStrong((await shownOutputs(page))[0]) === strong ? 'a' : 'b');
  const chooseTutorial = async () => {
    await visit(page, server, 'campaigns?new=1&protocol=preference');
    await page.getByLabel('Tutorial').selectOption({ label: 'Commented answers of Trial' });
  };
  await choose(true);
  await press(page, 'Enter');
  await expectTask(page, 2);
  await chooseTutorial();
  await expect(page.getByText('No answer in "Trial" has a comment.')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Create campaign' })).toBeDisabled();

  await visit(page, server, 'annotate?campaign=1&annotator=first');
  await expectTask(page, 2);
  await choose(true);
  await press(page, 'Alt+c');
  await page.getByLabel('For the organiser').fill('The other one makes no sense.');
  await press(page, 'ControlOrMeta+Enter Enter');
  await expectFinished(page);
  await chooseTutorial();
  await expect(page.getByText('2 tasks on 1 segment')).toBeVisible();
  await expect(page.getByText('Each annotator starts with 1 practice task.')).toBeVisible();
  await page.getByRole('button', { name: 'Create campaign' }).click();
  await page.getByRole('button', { name: 'Judge as Annotator 1' }).click();

  await expectTask(page, 1);
  await expect(page.getByRole('region', { name: 'Translation A' }).locator('[lang=en]')).toBeVisible();
  await choose(false);
  await press(page, 'Enter');
  await page.reload();
  await expect(page.getByText('Not quite. The other one makes no sense.')).toBeVisible();
});

test('work is handed to a newcomer and back, and each item is judged once', async ({ page, server }) => {
  const { campaign, stored } = await startJudging(page, server, { protocol: 'direct' });
  await press(page, '1 0 Enter');
  await expectTask(page, 2);
  await visit(page, server, `campaigns?campaign=${campaign}`);
  await page.getByRole('button', { name: 'Mark as left: first' }).click();
  await expect(page.getByText('Nobody is going to make 3 judgments')).toBeVisible();
  await page.getByRole('button', { name: 'Fill the gaps' }).click();
  await expectAccessible(page);
  await page.getByLabel('Newcomers').fill('second');
  await press(page, 'ControlOrMeta+Enter');
  await expect(page.getByText('Gave out 3 items.')).toBeVisible();
  await expect(page.getByRole('row', { name: /^first/ })).toContainText('Has left');
  await page.getByRole('button', { name: 'Judge as first' }).click();
  await expect(page.getByRole('heading', { name: 'Your work has ended' })).toBeVisible();
  await visit(page, server, `campaigns?campaign=${campaign}`);

  await page.getByRole('button', { name: 'Judge as second' }).click();
  await expect(page.getByText('Task 1 of 3')).toBeVisible();
  await press(page, '2 0 Enter');
  await expectTask(page, 2);
  await visit(page, server, `campaigns?campaign=${campaign}`);
  await page.getByRole('button', { name: 'Mark as left: second' }).click();
  await expect(page.getByText('Nobody is going to make 2 judgments')).toBeVisible();
  await page.getByRole('button', { name: 'Mark as back: first' }).click();
  await expect(page.getByText(/Nobody is going to make/)).toBeHidden();

  await page.getByRole('button', { name: 'Judge as first' }).click();
  for (const number of [2, 3]) {
    await expectTask(page, number);
    await press(page, '3 0 Enter');
  }
  await expectFinished(page);
  const judgments = stored();
  expect(judgments.map(({ annotator }) => annotator === judgments[0].annotator)).toEqual([true, false, true, true]);
  expect(new Set(judgments.map(({ segment, shown }) => `${segment} ${shown[0].systems}`)).size).toBe(4);
});

test('corrected guidelines reach an annotator who is at work', async ({ page, context, server }) => {
  const { campaign } = await startJudging(page, server, { protocol: 'direct', design: { guidelines: 'Raed it all.' } });
  const organiser = await context.newPage();
  await visit(organiser, server, `campaigns?campaign=${campaign}`);
  await organiser.getByRole('button', { name: 'Guidelines' }).click();
  const field = organiser.getByRole('textbox', { name: 'Guidelines' });
  await expect(field).toHaveValue('Raed it all.');
  await field.fill('Read it all.');
  await press(organiser, 'ControlOrMeta+Enter');
  await expect(organiser.getByText('The guidelines are saved.')).toBeVisible();
  await press(page, 'F1');
  await expect(page.getByRole('dialog')).toContainText('Read it all.');
});

test('an empty output can be adjudicated', async ({ page, server }) => {
  const texts = { source: ['Der Hund schläft.', 'Es regnet.'], Silent: ['', 'It rains.'] };
  const { campaign } = await startJudging(page, server, { protocol: 'direct', texts });
  await server.call('campaigns.fillGaps', { campaign, annotators: ['second'], moreSegments: 50 });
  for (const [score, annotator] of ['first', 'second'].entries()) {
    const tasks = await server.call('tasks.ahead', { campaign, annotator, count: 2 });
    const task = tasks.find(({ outputs }) => outputs[0] === '').id;
    const payload = { scores: [50 * score] };
    await server.call('tasks.submit', { campaign, annotator, task, id: randomUUID(), payload, activeMs: 1 });
  }
  await visit(page, server, `campaigns?campaign=${campaign}&tab=disputes`);
  await page.getByRole('button', { name: 'Adjudicate' }).click();
  await press(page, 'Enter');
  await expectTask(page, 1);
});

test('a refresh that fails keeps the page, and a first read that fails has a heading', async ({ page, server }) => {
  await startJudging(page, server, { protocol: 'direct' });
  await page.route('**/campaigns.list', (route) => route.abort());
  await visit(page, server, 'campaigns?campaign=1');
  await expect(page.getByRole('alert')).toBeVisible();
  await expect(page.getByRole('heading', { name: 'Campaigns' })).toBeVisible();
  await page.unroute('**/campaigns.list');
  await page.getByRole('button', { name: 'Fill the gaps' }).click();
  await page.getByLabel('Newcomers').fill('half typed');

  await page.route('**/campaigns.list', (route) => route.abort());
  await expect(page.getByText(/These figures are from/)).toBeVisible();
  await expect(page.getByText('The campaign has 0 of the 4 judgments')).toBeVisible();
  await expect(page.getByLabel('Newcomers')).toHaveValue('half typed');
  await page.unroute('**/campaigns.list');
  await expect(page.getByText(/These figures are from/)).toBeHidden();
});

test('a campaign is planned from a budget, explains a refused name, and is duplicated', async ({ page, server }) => {
  await server.call('projects.openSample');
  await visit(page, server, 'campaigns?new=1&protocol=direct');
  await page.getByLabel('Annotators', { exact: true }).fill('Ana, Ben\n');
  await page.getByLabel(/^Segments \(of/).fill('5000');
  await expect(page.getByRole('alert')).toContainText('It is still');
  await page.getByLabel('Budget').selectOption('judgments');
  await page.getByLabel('Judgments in all').fill('60');
  await page.getByText('Controls and assignment').click();
  await page.getByLabel('Let the plan choose the number of degraded outputs').check();
  await expect(page.getByText(/of the budget of 60 judgments/)).toBeVisible();
  await expect(page.getByText(/cannot be relied on to catch someone who answers at random/)).toBeVisible();
  await page.getByLabel('Campaign name').fill('x'.repeat(201));
  await page.getByRole('button', { name: 'Create campaign' }).click();
  await expect(page.getByText('"Name" must have at most 200 characters.')).toBeVisible();
  await page.getByLabel('Campaign name').fill('Pilot');
  await page.mouse.wheel(0, 600);
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('heading', { name: 'Campaigns / Pilot' })).toBeInViewport();

  await page.getByRole('button', { name: 'Duplicate' }).click();
  await expect(page.getByLabel('Judgments in all')).toHaveValue('60');
  await page.getByRole('button', { name: 'Create campaign' }).click();
  await expect(page.getByRole('heading', { name: 'Campaigns / Pilot (copy)' })).toBeVisible();
  const [first, copy] = (await server.call('campaigns.list')).filter(({ name }) => name.startsWith('Pilot'));
  expect(copy).toMatchObject({ design: first.design, annotators: [{ name: 'Ana' }, { name: 'Ben' }] });
});
