import { openEditor } from '../../tests/e2e/harness.ts';

export default async function (): Promise<void> {
  const { page, command } = await openEditor({ game: 'examples/adventure', size: [1280, 860] });
  await page.getByRole('button', { name: /inspector/i }).click();
  await command('Run playtest');
  await page.locator('.playtest-results[aria-busy=false]').waitFor({ timeout: 120_000 });
  await page.locator('.canvas[aria-busy=false]').waitFor();
  await page.screenshot({ path: 'docs/images/playtest.png' });
}
