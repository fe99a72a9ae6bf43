// `npm start` in a miniature checkout, where npm, the build and Electron's downloader are stand-ins that keep a log.
import { chmodSync, cpSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../e2e/harness.ts';
import { ROOT, startCli, tempDir } from '../support/cli.ts';

async function start(installed: string | undefined, ...args: string[]) {
  const dir = tempDir();
  for (const file of ['package.json', 'scripts/start.mjs', 'scripts/set-up.mjs'])
    cpSync(join(ROOT, file), join(dir, file));
  symlinkSync(join(ROOT, 'dist'), join(dir, 'dist'));
  writeFiles(dir, {
    'package-lock.json': {
      packages: {
        '': {},
        'node_modules/needed': { version: '2.0.0' },
        'node_modules/elsewhere': { version: '1.0.0', optional: true },
      },
    },
    ...(installed && { 'node_modules/needed/package.json': { version: installed } }),
    'bin/npm': '#!/bin/sh\necho "npm $1" >> log\n',
    'scripts/build.mjs': "(await import('node:fs')).appendFileSync('log', 'build\\n');",
    'node_modules/electron/install.js':
      "require('node:fs').appendFileSync('log', 'download\\n'); process.exit(1);",
  });
  chmodSync(join(dir, 'bin/npm'), 0o755);
  const env = {
    PATH: join(dir, 'bin') + delimiter + process.env.PATH,
    DISPLAY: ':test',
    BROWSER: 'true',
    XDG_CURRENT_DESKTOP: 'X-Generic',
    XDG_DATA_DIRS: dir,
    HOME: dir,
  };
  const started = startCli(args, { script: join(dir, 'scripts/start.mjs'), env });
  await started.waitFor(/http:/);
  const { stderr } = await started.stop();
  return { stderr, steps: readFileSync(join(dir, 'log'), 'utf8').trim().split('\n') };
}

describe.runIf(process.platform === 'linux')('npm start', () => {
  test.each([undefined, '1.0.0'])('installs when a locked package is at %s', async (installed) => {
    expect((await start(installed, '--browser', '--no-open')).steps).toEqual(['npm ci', 'build']);
  });

  test("installs nothing that is there, and says why the window can't open", async () => {
    const { steps, stderr } = await start('2.0.0');
    expect(steps).toEqual(['build', 'download']);
    expect(stderr).toMatch(
      /^The desktop window can't open \(Electron could not be downloaded.*\), so the editor opens in your browser\.$/m,
    );
  });
});
