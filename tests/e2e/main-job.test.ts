// The job that the editor exists for, from end to end, on a game that it did not write.
import { afterAll, expect, test } from 'vitest';
import { jsonLines, runCli } from '../support/cli.ts';
import { drag, exit, links, middleOf } from './canvas-driver.ts';
import { openDebugger } from './debugger-support.ts';
import { closeAll } from './harness.ts';

afterAll(closeAll);

const [DEAD, ENDING] = ['Judgement/dead/1', 'Chat/ending/1'];

test('an ImaGetCha game is opened, rewired, stepped through, played to its end, saved and exported', async () => {
  const { page, dir, dock, stage, card, control, reach, press, read, save } = await openDebugger({
    game: 'tests/fixtures/flows/inn/game',
  });
  const before = { modules: read('modules.json'), prompt: read('prompt/input.json') };

  // The story now asks once and ends, whatever the dice say.
  for (const [from, to] of [
    [DEAD, ENDING],
    ['Judgement/ask/1', 'Interact/choose/1'],
  ] as const)
    await drag(page, await middleOf(exit(page, from, 'false')), await middleOf(card(to)));
  await expect.poll(() => links(page)).not.toContain(`${DEAD}>Judgement/ask/1`);
  expect(await links(page)).not.toContain('Judgement/ask/1>Chat/event/1');

  await control('Step');
  await reach('paused', '1 / 1');
  await dock.getByText('请写一段武侠风格的故事背景。').waitFor();
  await control('Step');
  await reach('paused', '2 / 2');
  await press('Type a reply…');
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText('有人敲门。');
  await press('Use this reply');
  await stage.getByText('有人敲门。').waitFor();
  await control('Continue');
  await reach('waiting', '3 / 3');
  await stage.locator('.choice').first().click();
  await reach('finished', '8 / 8');
  await stage.getByRole('button', { name: 'Play again' }).waitFor();
  expect(read('modules.json')).toBe(before.modules);

  await save();
  const ignoringLinks = (text: string): string =>
    text.replace(/"if_false_next":\s*\{[^}]*\}/g, '"if_false_next"');
  expect(read('modules.json')).not.toBe(before.modules);
  expect(ignoringLinks(read('modules.json'))).toBe(ignoringLinks(before.modules));
  expect(read('prompt/input.json')).toBe(before.prompt);

  await press('Export');
  await page.getByRole('dialog').getByRole('button', { name: 'Export' }).click();
  await page.getByText(`Exported to ${dir}-imagetcha`).waitFor();
  const played = await runCli(['run', `${dir}-imagetcha`, '--choose', '1', '--json']);
  expect(jsonLines(played.stdout).slice(-3)).toMatchObject([
    { node: DEAD },
    { node: ENDING },
    { status: 'finished', steps: 8 },
  ]);
});
