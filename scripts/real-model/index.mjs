// Plays the adventure template with a small real model on loopback. Opt-in: it downloads about 1 GB once.
// npm run real-model -- [--model HF_REPOSITORY | --gguf FILE] [--threads N] [--minutes N] [-- RUN_OPTIONS]
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, openSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { constants, setPriority } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { CACHE, findModel, findServer } from './prepare.mjs';

const CLI = fileURLToPath(new URL('../../dist/node/playgraph.js', import.meta.url));
const BUILD = fileURLToPath(new URL('../build.mjs', import.meta.url));
const GAME = join(CACHE, 'adventure');
const LOG = join(CACHE, 'server.log');
const START_TRIES = 240;

function node(...args) {
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
}

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

async function untilReady(server, origin) {
  for (let tries = 0; tries < START_TRIES && server.exitCode === null; tries++) {
    if ((await fetch(`${origin}/health`).catch(() => undefined))?.ok) return;
    await sleep(500);
  }
  throw new Error(`llama-server did not start. See ${LOG}.`);
}

async function main() {
  const { values, positionals: runOptions } = parseArgs({
    allowPositionals: true,
    options: {
      model: { type: 'string', default: 'HuggingFaceTB/SmolLM2-360M-Instruct' },
      gguf: { type: 'string' },
      threads: { type: 'string', default: '1' },
      minutes: { type: 'string', default: '15' },
    },
  });
  if (!(Number(values.minutes) > 0)) throw new Error('--minutes takes a number above 0.');
  setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  mkdirSync(CACHE, { recursive: true });
  const program = findServer();
  const gguf = values.gguf ?? (await findModel(values.model));
  node(BUILD, 'node');
  rmSync(GAME, { recursive: true, force: true });
  node(CLI, 'new', 'adventure', GAME);

  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const log = openSync(LOG, 'w');
  const server = spawn(
    program,
    ['-m', gguf, '--host', '127.0.0.1', '--port', port, '-c', 4096, '-np', 1, '-t', values.threads].map(
      String,
    ),
    { stdio: ['ignore', log, log], env: { ...process.env, MKL_NUM_THREADS: values.threads } },
  );
  process.on('exit', () => server.kill());
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
  await untilReady(server, origin);

  const model = ['--model', basename(gguf, '.gguf'), '--base-url', `${origin}/v1`, '--max-tokens', '400'];
  const game = spawn(
    process.execPath,
    [CLI, 'run', GAME, ...model, '--choose', 'auto', '--seed', '1', ...runOptions],
    {
      stdio: 'inherit',
      timeout: Number(values.minutes) * 60_000,
    },
  );
  process.on('exit', () => game.kill());
  const [status] = await once(game, 'exit');
  if (game.killed) console.log(`Stopped after ${values.minutes} minutes.`);
  console.log(`Every prompt, reply and retry is in the run: playgraph open ${GAME}`);
  return status ?? 1;
}

process.exit(
  await main().catch((error) => {
    console.error(`error: ${error.message}`);
    return 1;
  }),
);
