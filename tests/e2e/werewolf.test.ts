import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { afterAll, afterEach, describe, expect, it } from 'vitest';
import { replayLog } from '../../shared/games/werewolf/log/replay.ts';
import { logLines, playOut, village } from '../shared/games/werewolf/support.ts';
import { axe, closeAll, closeEditors, compose, openEditor } from './harness.ts';
import { button, openLog, passUntil, startVillage } from './werewolf-page.ts';

afterEach(closeEditors);
afterAll(closeAll);

const knownRoles = (page: Page) => page.locator('.village-tag[data-team]');

describe('the village stage', () => {
  it('lets a person play a whole game from menus, and save its log', async () => {
    const { page } = await startVillage(5, [{ player: 'person', role: 'SEER' }], { own_words: true });
    await page.getByText('You are Robin, the seer').waitFor();
    await page.getByText(/about \d+ model calls/).waitFor();
    expect(await knownRoles(page).count()).toBe(1);
    await button(page, 'Begin').click();

    await page.getByLabel('What to say').selectOption('Guess a role');
    await page.locator('[data-agent="3"] button').click();
    await page.getByLabel('Role', { exact: true }).selectOption('possessed');
    await page.getByLabel('Add your own words').focus();
    await compose(page, '<b>怪しい</b>', ['Enter']);
    expect(await page.locator('q').innerText()).toBe('I think Bram is the possessed.');
    expect(await axe(page)).toEqual([]);
    await page.keyboard.press('Enter');
    const mine = page.locator('.village-speech[data-mine]');
    await expect
      .poll(() => mine.first().innerText())
      .toMatch(/I think Bram is the possessed.\s+<b>怪しい<\/b>/);

    await page.getByLabel('What to say').selectOption('Disagree');
    await page.getByLabel('Which line').selectOption('Robin: I think Bram is the possessed.');
    await button(page, 'Say').click();
    await mine.locator('.village-quote').click();
    expect(await mine.first().evaluate((line) => line === document.activeElement)).toBe(true);

    await passUntil(page, '.village-form[data-phase=divine]');
    expect(await page.locator('.village-square').getAttribute('data-time')).toBe('night');
    await page.locator('[data-agent="2"] button').click();
    await button(page, 'Divine Mika').click();
    await button(page, /^I divined Mika/).click();
    await mine.getByText(/^I divined Mika/).waitFor();
    await button(page, 'I am the seer.').click();
    await page.locator('[data-agent="1"] [data-claim]').waitFor();

    await passUntil(page, '.village-reveal');
    expect(await knownRoles(page).count()).toBe(5);
    await button(page, 'Show as arrows').first().click();
    expect(await page.locator('.village-arrows[data-kind=cast] [data-vote]').count()).toBe(5);
    expect(await page.locator('.village-seat[data-fate=executed]').count()).toBeGreaterThan(0);
    expect(await axe(page)).toEqual([]);
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Save the log').click(),
    ]);
    expect(replayLog(readFileSync(await download.path(), 'utf8')).roles[1]).toBe('SEER');

    // A look behind the scenes after the end does not carry over into the next game.
    await page.locator('.village-viewer').selectOption('all');
    await button(page, 'Play again').click();
    await page.getByText('You are Robin, the seer').waitFor();
    expect(await knownRoles(page).count()).toBe(1);
  }, 300_000);

  it('asks before it spoils a game that a person plays', async () => {
    const { page } = await startVillage(5, [{ player: 'person', role: 'SEER' }], {}, { theme: 'dark' });
    await passUntil(page, '.village-form[data-phase=divine]');
    const whispers = page.locator('.village-conversation [data-phase=whisper]');
    await page.getByLabel('Watch as').selectOption('all');
    await button(page, 'Cancel').click();
    expect([await knownRoles(page).count(), await whispers.count()]).toEqual([1, 0]);
    await page.getByLabel('Watch as').selectOption('all');
    await button(page, 'Show spoilers').click();
    await expect.poll(() => knownRoles(page).count()).toBe(5);
    expect(await whispers.count()).toBeGreaterThan(0);
    expect(await axe(page)).toEqual([]);
    await page.getByLabel('Watch as').selectOption('2');
    await button(page, /back to your seat/).click();
    await page.locator('.village-form[data-phase=divine]').waitFor();
  });

  it('covers the screen between two people', async () => {
    const { page } = await startVillage(5, [{ player: 'person' }, { player: 'person' }]);
    for (const name of ['Robin', 'Mika']) {
      await page.getByText(`Pass the screen to ${name}`).waitFor();
      expect(await knownRoles(page).count()).toBe(0);
      await button(page, `I am ${name}`).click();
      await page.getByText(`You are ${name},`).waitFor();
      await button(page, 'Begin').click();
    }
  });

  it('keeps eighteen faces apart and the controls in view on a phone', async () => {
    const { page } = await startVillage(18, [{ player: 'person' }]);
    await passUntil(page, '.village-form[data-phase=talk]');
    await page.setViewportSize({ width: 375, height: 667 });
    const misplaced = () =>
      page.locator('.village-token, .village-form .button').evaluateAll((all) => {
        const boxes = all.map((element) => element.getBoundingClientRect());
        const overlap = (a: DOMRect, b: DOMRect) =>
          a !== b &&
          a.left < b.right - 2 &&
          b.left < a.right - 2 &&
          a.top < b.bottom - 2 &&
          b.top < a.bottom - 2;
        return boxes.filter(
          (box) =>
            box.left < 0 ||
            box.right > innerWidth ||
            box.bottom > innerHeight ||
            boxes.some((other) => overlap(box, other)),
        ).length;
      });
    await expect.poll(misplaced).toBe(0);
  });
});

describe('the village form', () => {
  it('edits seats, shows faults, and saves village.json', async () => {
    const { page, read, save } = await openEditor({ game: 'examples/werewolf' });
    await button(page, 'Edit the village').first().click();
    const seat = page.getByRole('group', { name: 'Agent[07]' });
    await page.getByLabel('Players', { exact: true }).selectOption('7');
    await seat.getByLabel('Name').fill('mika');
    await page.getByRole('alert').getByText('repeats mika').waitFor();
    await seat.getByLabel('Name').fill('美咲');
    await seat.getByLabel('Played by').selectOption('Model');
    await seat.getByLabel('Persona').fill('Suspicious of everybody.');
    await seat.getByLabel('Face').click();
    await button(page, 'Face 12').click();
    await page.getByLabel('Seats may add their own words').check();
    await page.getByText(/about \d+ model calls/).waitFor();
    expect(await axe(page)).toEqual([]);
    await page.getByRole('group', { name: 'Agent[02]' }).getByLabel('Remove this seat').click();
    await button(page, 'Done').click();
    await save();
    const saved = JSON.parse(read('village.json'));
    expect(saved).toMatchObject({ version: 1, own_words: true });
    expect(saved.seats.slice(4)).toEqual([
      { name: 'Zuri', player: 'bot', face: 6, persona: '' },
      { name: '美咲', player: 'model', face: 12, persona: 'Suspicious of everybody.' },
    ]);
  });
});

describe('the log viewer', () => {
  it('steps through a log as any seat, and stops at a line that breaks a rule', async () => {
    const editor = await openEditor({ game: 'examples/werewolf' });
    const { page } = editor;
    const lines = logLines(playOut(village(9), 2));
    await editor.command('View a werewolf log');
    await openLog(page, lines.join('\r\n'));
    await button(page, 'Step forward').click();
    await page.getByText(`Line 10: ${lines[9]}`).waitFor();
    await button(page, 'Next day').click();
    await button(page, 'Next day').click();
    await page.getByRole('heading', { name: 'Day 2 · Talk' }).waitFor();
    expect([await knownRoles(page).count(), await page.locator('[data-vote]').count()]).toEqual([9, 9]);
    await page.getByLabel('Watch as').selectOption('player');
    expect(await knownRoles(page).count()).toBe(0);
    await page.getByLabel('Position in the log').press('End');
    await page.locator('.village-reveal').waitFor();
    expect(await axe(page)).toEqual([]);

    await openLog(page, lines.with(20, '0,vote,1,1').join('\n'));
    await page.getByRole('alert').getByText('Line 21:').waitFor();
    await button(page, 'Play').last().click();
    await page.getByText(`Line 20: ${lines[19]}`).waitFor();
  });
});
