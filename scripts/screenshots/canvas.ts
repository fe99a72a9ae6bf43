import { card, openCanvas } from '../../tests/e2e/canvas-driver.ts';

export default async function (): Promise<void> {
  const { page } = await openCanvas({ game: 'examples/adventure', size: [1440, 820] });
  await page.keyboard.press('F5');
  await page.locator('.run-bar[data-phase=waiting]').waitFor();
  await page.locator('.live-stage [aria-keyshortcuts="1"]').click();
  await page.locator('[data-node="Interact/action/1"][data-state=waiting]').waitFor();
  await card(page, 'Chat/scene/1').click();
  await page.screenshot({ path: 'docs/images/editor-window.png' });
}
