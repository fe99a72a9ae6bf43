// Plays the werewolf template in the editor, for its tests and its pictures.
import type { Locator, Page } from 'playwright-core';
import { NAMES } from '../../src-renderer/setup/werewolf/seats.ts';
import { openEditor, type Editor, type PageOptions } from './harness.ts';

export function button(page: Page, name: string | RegExp): Locator {
  return page.getByRole('button', { name, exact: true });
}

/** Starts a rehearsal in play mode, with no pauses. Seats are models unless `seats` says otherwise. */
export async function startVillage(
  players: number,
  seats: object[],
  settings: object = {},
  options: PageOptions = {},
): Promise<Editor> {
  const all = NAMES.slice(0, players).map((name, index) => ({ name, player: 'model', ...seats[index] }));
  const files = { 'village.json': { version: 1, ...settings, seats: all } };
  const editor = await openEditor({ game: 'examples/werewolf', files, ...options });
  await editor.page.emulateMedia({ reducedMotion: 'reduce' });
  await editor.page.keyboard.press('ControlOrMeta+p');
  await editor.page.locator('.village, .village-curtain').or(button(editor.page, 'Run')).first().waitFor();
  if (await button(editor.page, 'Run').first().isVisible()) await button(editor.page, 'Run').first().click();
  return editor;
}

/** Says nothing and names the first target, turn after turn, until `selector` shows. */
export async function passUntil(page: Page, selector: string): Promise<void> {
  const form = page.locator('.village-form');
  for (;;) {
    await form.or(page.locator(selector)).first().waitFor();
    if (await page.locator(selector).first().isVisible()) return;
    const asked = await form.elementHandle();
    const phase = await form.getAttribute('data-phase');
    if (phase === 'talk' || phase === 'whisper') await button(page, 'Nothing more').click();
    else {
      if (phase !== 'ready') await form.locator('.village-targets button').first().click();
      await form.locator('[data-variant=primary]').click();
    }
    await asked?.waitForElementState('hidden');
  }
}

export async function openLog(page: Page, text: string): Promise<void> {
  await page
    .locator('.log-viewer input[type=file]')
    .setInputFiles({ name: 'game.log', mimeType: 'text/plain', buffer: Buffer.from(text) });
  await page.locator('.log-controls').waitFor();
}
