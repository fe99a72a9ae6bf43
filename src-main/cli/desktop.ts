import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../host/paths.ts';

/** Electron's binary in a checkout, found without loading its module, which would start a download. */
export function electronBinary(root = packageRoot()): string | undefined {
  const dir = join(root, 'node_modules/electron');
  if (!existsSync(join(dir, 'path.txt'))) return undefined;
  const binary = join(dir, 'dist', readFileSync(join(dir, 'path.txt'), 'utf8').trim());
  return existsSync(binary) ? binary : undefined;
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** A window that fails sooner than this never opened. */
const START_UP_MS = 10_000;

/** Runs the desktop app until it quits. Gives the reason if it could not open. */
export async function launchDesktop(
  dir: string | undefined,
  root = packageRoot(),
): Promise<string | undefined> {
  const { ELECTRON_RUN_AS_NODE: _, PLAYGRAPH_NO_DESKTOP, ...env } = process.env;
  if (PLAYGRAPH_NO_DESKTOP) return PLAYGRAPH_NO_DESKTOP;
  if (!hasDisplay()) return 'there is no display';
  const binary = electronBinary(root);
  if (!binary) return 'Electron is not installed';

  const started = Date.now();
  const args = [join(root, 'dist/node/desktop.js'), ...(dir ? [dir] : [])];
  const child = spawn(binary, args, { env, stdio: ['ignore', 'inherit', 'pipe'] });
  let complaint = '';
  child.stderr.on('data', (text: Buffer) => (complaint = (complaint + String(text)).slice(-2000)));
  return new Promise((settle) => {
    child.on('error', (error) => settle(error.message));
    child.on('close', (status, signal) => {
      const cause =
        complaint.trim().split('\n').at(-1) || `Electron ended with ${signal ?? `status ${status}`}`;
      if (status !== 0 && Date.now() - started < START_UP_MS) return settle(cause);
      if (status !== 0) process.exitCode = 1;
      settle(undefined);
    });
  });
}
