import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { newPage, openEditor } from '../../tests/e2e/harness.ts';
import { runCli, tempDir } from '../../tests/support/cli.ts';

export default async function (): Promise<void> {
  const { page, dir } = await openEditor({ game: 'examples/adventure', size: [1000, 720] });
  await page.keyboard.press('ControlOrMeta+e');
  await page.getByLabel('Save to').fill('~/Games/adventure-imagetcha');
  await page.getByLabel('Save to').blur();
  await page.getByRole('dialog').screenshot({ path: 'docs/images/export-dialog.png' });

  const out = join(tempDir(), 'adventure.html');
  await runCli(['export', dir, '--format', 'html', '--out', out]);
  const phone = await newPage({ size: [360, 640] });
  await phone.goto(pathToFileURL(out).href);
  await phone.getByRole('button', { name: 'Play', exact: true }).waitFor();
  await phone.screenshot({ path: 'docs/images/export-player.png' });
}
