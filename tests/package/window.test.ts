import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { expect, test } from 'vitest';
import { electronBinary, hasDisplay } from '../../src-main/cli/desktop.ts';
import { copyGame, ROOT, tempDir } from '../support/cli.ts';

const binary = electronBinary();
// Where the workflow has fetched the binary, a missing one must fail and not be skipped.
const wanted = Boolean(process.env.PLAYGRAPH_TEST_WINDOW) || (binary !== undefined && hasDisplay());

test.runIf(wanted)(
  'the true window opens a game, with the bridge and menus but no Node in the page',
  async () => {
    expect(binary, "Electron's binary: run npx install-electron").toBeDefined();
    const app = await _electron.launch({
      executablePath: binary,
      args: [
        join(ROOT, 'dist/node/desktop.js'),
        copyGame('examples/adventure'),
        `--user-data-dir=${tempDir()}`,
      ],
      env: { ...(process.env as Record<string, string>), PLAYGRAPH_HOME: tempDir() },
    });
    try {
      const page = await app.firstWindow();
      await page.locator('[data-node]').first().waitFor();
      expect(await page.evaluate('[typeof playgraphDesktop, typeof require]')).toEqual([
        'object',
        'undefined',
      ]);
      await expect
        .poll(() =>
          app.evaluate(({ Menu }) => Boolean(Menu.getApplicationMenu()?.getMenuItemById('game.save'))),
        )
        .toBe(true);
    } finally {
      await app.close();
    }
  },
);
