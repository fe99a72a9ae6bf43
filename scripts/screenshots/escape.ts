import { closeEditors, openEditor } from '../../tests/e2e/harness.ts';

async function graph(template: string, path: string): Promise<void> {
  const { page } = await openEditor({ game: `examples/${template}`, size: [1300, 780] });
  await page.locator('.canvas[aria-busy=false] [data-link]').first().waitFor({ state: 'attached' });
  await page.locator('.canvas').screenshot({ path });
  await closeEditors();
}

export default async function (): Promise<void> {
  await graph('escape-room', 'docs/images/escape-graph.png');
  await graph('escape-unite', 'docs/images/unite-graph.png');

  const { page } = await openEditor({ game: 'examples/escape-room', size: [1200, 780] });
  await page.locator('.topbar').getByRole('button', { name: 'Edit the room' }).click();
  await page.getByRole('button', { name: /^sleeping cat.*events/ }).click();
  await page.locator('.room-way').waitFor();
  await page.getByRole('dialog').screenshot({ path: 'docs/images/escape-editor.png' });
  await page.keyboard.press('Escape');

  await page.locator('.run-bar').getByRole('button', { name: 'Run', exact: true }).click();
  await page.keyboard.press('ControlOrMeta+p');
  await page.getByLabel('Speed').selectOption('4×');
  await page.getByText(/Turn (8|9|1\d) of/).waitFor();
  await page.getByLabel('Speed').selectOption('1×');
  await page.locator('.escape-character[data-phase=walking]').waitFor();
  await page.locator('.escape-character[data-phase=reading]').waitFor();
  await page.locator('.escape-stage').screenshot({ path: 'docs/images/escape-stage.png' });
}
