import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

// The headless shell is the same engine at a third of the cost.
const COMMANDS = [
  'chromium-headless-shell',
  'google-chrome',
  'google-chrome-stable',
  'chromium',
  'chromium-browser',
  'microsoft-edge',
];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const WINDOWS_PROGRAMS = [
  'Google/Chrome/Application/chrome.exe',
  'Chromium/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];

/** The browser for tests: the one in CHROME_PATH, an installed Chrome, Chromium or Edge, or Playwright's own. */
export function findBrowser(env = process.env) {
  const windowsRoots = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA].filter(Boolean);
  return [
    env.CHROME_PATH,
    ...COMMANDS.flatMap((name) => (env.PATH ?? '').split(delimiter).map((dir) => join(dir, name))),
    ...MAC_APPS.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
    ...WINDOWS_PROGRAMS.flatMap((program) => windowsRoots.map((root) => join(root, program))),
    chromium.executablePath(),
  ].find((path) => path && existsSync(path));
}
