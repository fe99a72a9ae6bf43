// npm start [-- arguments of `playgraph open`]
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { setUp } from './set-up.mjs';

const DOWNLOAD_TIMEOUT_MS = 10 * 60_000;

/** Electron fetches its binary on first use. Gives the reason if that fails. */
function fetchElectron() {
  if (!existsSync('node_modules/electron/path.txt')) console.error('Fetching Electron…');
  const { status } = spawnSync(process.execPath, ['node_modules/electron/install.js'], {
    stdio: 'ignore',
    timeout: DOWNLOAD_TIMEOUT_MS,
  });
  if (status === 0) return undefined;
  const tooOld = process.versions.node.localeCompare('22.12', 'en', { numeric: true }) < 0;
  return `Electron could not be downloaded${tooOld ? '; its installer asks for Node 22.12 or later' : ''}`;
}

setUp();

const args = process.argv.slice(2);
const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
const wantsWindow = !args.some((argument) => argument.startsWith('-')) && !process.env.PLAYGRAPH_NO_DESKTOP;
const obstacle = hasDisplay && wantsWindow && fetchElectron();
if (obstacle) process.env.PLAYGRAPH_NO_DESKTOP = obstacle;

// A folder named on the command line is relative to where npm was called.
process.chdir(process.env.INIT_CWD ?? '.');
process.argv.splice(2, 0, 'open');
await import('../dist/node/playgraph.js');
