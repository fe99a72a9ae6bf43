// What a keystroke in the inspector costs, and the check that follows a pause: npm run bench -- typing [100 2000]
import { gameOf, longStory } from '../e2e/canvas-games.ts';
import { openDesigner } from '../e2e/designer.ts';
import { closeAll, closeEditors } from '../e2e/harness.ts';

const sizes = process.argv.slice(2).map(Number).filter(Boolean);
const TEXT = ' and then the door opens by itself';
/** Longer than any wait before a check. */
const PAUSE_MS = 4000;

async function measure(size: number): Promise<string[]> {
  const { designer, page } = await openDesigner({ files: gameOf(longStory(size)) });
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const scriptMs = async (): Promise<number> => {
    const { metrics } = await session.send('Performance.getMetrics');
    return 1000 * metrics.find(({ name }) => name === 'ScriptDuration')!.value;
  };

  async function row(label: string, start: string): Promise<string> {
    await designer.box(label).fill(start);
    await page.waitForTimeout(PAUSE_MS);
    const before = await scriptMs();
    await page.keyboard.type(TEXT);
    const typed = await scriptMs();
    await page.waitForTimeout(PAUSE_MS);
    const checked = await scriptMs();
    if ((await designer.box(label).textContent()) !== start + TEXT) throw new Error('The typing was lost.');
    return `| ${size} | ${label} | ${((typed - before) / TEXT.length).toFixed(1)} | ${(checked - typed).toFixed(1)} |`;
  }

  const rows = [await row('Status line', '{scene1}')];
  await page.keyboard.press('ControlOrMeta+f');
  await page.keyboard.insertText('Chat/scene1/1');
  await page.keyboard.press('Enter');
  rows.push(await row('User message', 'Go on'));
  await designer.unfold('What the player sees');
  rows.push(await row('Text shown', '{scene0}'));
  await closeEditors();
  return rows;
}

try {
  console.log("Milliseconds of CPU in the page's scripts.\n");
  console.log('| Nodes | Field | A keystroke | The check after a pause |\n| --- | --- | --- | --- |');
  for (const size of sizes.length > 0 ? sizes : [100, 2000]) console.log((await measure(size)).join('\n'));
} finally {
  await closeAll();
}
