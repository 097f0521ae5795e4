import type { Page, Route } from '@playwright/test';
import { expect, expectAccessible, test, visit } from './fixtures';

const SCREENS = ['home', 'data', 'campaigns', 'annotate', 'metrics', 'results', 'export'];
const ROUTES = [...SCREENS, 'campaigns?campaign=1', 'campaigns?new=1', 'annotate?campaign=1'];

async function expectPresentable(page: Page, place: string) {
  await expect(page.getByRole('heading', { level: 1 }), place).toBeVisible();
  await expectAccessible(page);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect(overflow, place).toBeLessThanOrEqual(0);
}

async function expectReady(page: Page, place: string) {
  await expect(page.getByRole('heading', { level: 1 }), place).toBeVisible();
  await expect(page.getByRole('status').filter({ hasText: /…$/ }), place).toHaveCount(0);
  await expect(page.getByRole('alert'), place).toHaveCount(0);
  await expectPresentable(page, place);
}

/** Takes over every operation but the one that opens the window. */
function intercept(page: Page, answer: (route: Route) => unknown) {
  return page.route(/\/api\/(?!app\.state)/, answer);
}

for (const [colorScheme, width] of [
  ['dark', 1024],
  ['light', 1920],
] as const) {
  test.describe(`${colorScheme} at ${width} pixels, every screen is accessible and fits`, () => {
    test.use({ colorScheme, viewport: { width, height: 900 } });

    test('with the sample, on each tab', async ({ page, server }) => {
      test.slow();
      await server.call('projects.openSample');
      for (const route of ROUTES) {
        await visit(page, server, route);
        await expectReady(page, route);
        const tabs = await page.getByRole('tablist').first().getByRole('tab').all();
        const tops = await Promise.all(tabs.map(async (tab) => (await tab.boundingBox())!.y));
        expect(new Set(tops).size, `rows of tabs on ${route}`).toBeLessThanOrEqual(1);
        for (const tab of tabs.slice(1)) {
          await tab.click();
          await expectReady(page, `${route}, ${await tab.innerText()}`);
        }
      }
    });

    test('when empty, and offers a next step', async ({ page, server }) => {
      await server.call('projects.create', { name: 'Empty' });
      for (const screen of SCREENS) {
        await visit(page, server, screen);
        await expectReady(page, screen);
        await expect(page.getByRole('main').getByRole('button', { disabled: false }).first(), screen).toBeVisible();
      }
    });

    test('while loading', async ({ page, server }) => {
      await server.call('projects.openSample');
      await intercept(page, () => {});
      for (const route of ROUTES) {
        await visit(page, server, route);
        await expect(page.getByRole('status').filter({ hasText: /…$/ }).first(), route).toBeVisible();
        await expectPresentable(page, route);
      }
    });

    test('when its reads fail, and offers to try again', async ({ page, server }) => {
      await server.call('projects.openSample');
      const failure = { kind: 'storage', message: 'The disk is gone.' };
      await intercept(page, (route) => route.fulfill({ status: 500, json: { failure } }));
      for (const route of ROUTES) {
        await visit(page, server, route);
        await expect(page.getByRole('alert').first(), route).toContainText(failure.message);
        await expect(page.getByRole('button', { name: 'Try again' }).first(), route).toBeVisible();
        await expectPresentable(page, route);
      }
    });
  });
}

test('on a phone, a new campaign’s plan stands below its form', async ({ page, server }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await server.call('projects.openSample');
  await visit(page, server, 'campaigns?new=1');
  await expectReady(page, 'the designer');
  const [annotators, name] = await Promise.all(
    ['Annotators', 'Campaign name'].map((label) => page.getByLabel(label, { exact: true }).boundingBox()),
  );
  expect(name!.y).toBeGreaterThan(annotators!.y);
  expect(annotators!.width).toBeGreaterThan(300);
});
