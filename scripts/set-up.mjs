// What `npm start` and `npm test` do first. It uses only Node's own modules, since nothing may be installed yet.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** Runs a script with this Node, and ends this process if it fails. */
export function runNode(args, options) {
  const { status } = spawnSync(process.execPath, args, { stdio: 'inherit', ...options });
  if (status !== 0) process.exit(status ?? 1);
}

function readJson(path) {
  return JSON.parse(readFileSync(path, 'utf8'));
}

function installedVersion(dir) {
  try {
    return readJson(`${dir}/package.json`).version;
  } catch {
    return undefined;
  }
}

function checkNode() {
  const wanted = readJson('package.json').engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(wanted, 'en', { numeric: true }) >= 0) return;
  console.error(`Playgraph needs Node ${wanted} or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

function installIfMissing() {
  const locked = Object.entries(readJson('package-lock.json').packages);
  if (locked.every(([dir, { version, optional }]) => !dir || optional || installedVersion(dir) === version))
    return;
  console.error('Installing packages…');
  // No package here needs its install script, and the build follows.
  const command = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error';
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

export function setUp(...buildArguments) {
  checkNode();
  installIfMissing();
  runNode(['scripts/build.mjs', ...buildArguments]);
}
