// npm test [-- arguments of vitest]
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { runNode, setUp } from './set-up.mjs';

setUp('--package');

const { findBrowser } = await import('./find-browser.mjs');
if (!findBrowser()) {
  console.error("No Chrome, Chromium or Edge was found. Fetching Playwright's Chromium…");
  spawnSync(process.execPath, ['node_modules/playwright-core/cli.js', 'install', 'chromium', '--no-shell'], {
    stdio: 'inherit',
  });
}
// A bare container, where that download is often out of reach.
if (!findBrowser() && process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
  console.error("Installing Debian's Chromium…");
  const command =
    'apt-get update -qq && apt-get install -qq -y --no-install-recommends chromium fonts-noto-cjk';
  spawnSync(command, {
    shell: true,
    stdio: 'inherit',
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}
if (!findBrowser())
  console.error('The browser tests will fail. Install Chrome, Chromium or Edge, or name one in CHROME_PATH.');

runNode(['node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2)]);
