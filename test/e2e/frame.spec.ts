import { expect, test, visit } from './fixtures';

test('copying a table is confirmed', async ({ page, context, server }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await server.call('projects.openSample');
  await visit(page, server, 'results');
  await page.getByRole('button', { name: 'Copy or save' }).first().click();
  await page.getByRole('menuitem', { name: 'Copy as LaTeX' }).click();
  await expect(page.getByRole('status').filter({ hasText: 'Copied as LaTeX.' })).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('\\begin{tabular}');
});

test('a failure that no screen reports is shown until dismissed', async ({ page, server }) => {
  await server.call('projects.openSample');
  await visit(page, server, 'results');
  await page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error('The clipboard is closed.'));
    // Keeps the provoked failure out of the console, where any error fails the test.
    addEventListener('unhandledrejection', (event) => event.preventDefault());
  });
  await page.getByRole('button', { name: 'Copy or save' }).first().click();
  await page.getByRole('menuitem', { name: 'Copy as CSV' }).click();
  await expect(page.getByRole('alert')).toContainText('The clipboard is closed.');
  await page.getByRole('button', { name: 'Dismiss' }).click();
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('the theme follows the system until the user chooses', async ({ page, server }) => {
  await page.goto(server.link);
  await page.getByRole('button', { name: 'Dark theme' }).waitFor();
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await page.getByRole('button', { name: 'Light theme' }).click();
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'light');
});
