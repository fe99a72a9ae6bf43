#!/usr/bin/env node
// The `playgraph` bin. Compiling the bundle would be most of a short command's time, so V8's compiled code is
// kept beside it, as Python keeps its bytecode. A build or an install replaces the folder, and these files too.
import type * as Files from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';

const load = createRequire(import.meta.url);
// An `import` of node:fs would load its streams and promises as well.
const fs = load('node:fs') as typeof Files;

const bundle = fileURLToPath(new URL('cli.cjs', import.meta.url));
// Anything else there is a game's folder or a flag. Each command has its own file, of the code that it uses.
const command = /^[a-z]{1,10}$/.exec(process.argv[2] ?? '')?.[0] ?? 'main';
const cache = `${bundle}.${command}-${process.version}-${process.arch}.cache`;

function cachedCode(): Buffer | undefined {
  try {
    return fs.readFileSync(cache);
  } catch {
    return undefined;
  }
}

function keepCode(script: Script): void {
  const temporary = `${bundle}.${process.pid}.cache`;
  try {
    fs.accessSync(bundle, fs.constants.W_OK);
    fs.writeFileSync(temporary, script.createCachedData(), { flush: true });
    fs.renameSync(temporary, cache);
  } catch {
    // An installation that can't be written to only starts more slowly.
  }
}

const cachedData = cachedCode();
const source = `(function (require, bundleUrl) {${fs.readFileSync(bundle, 'utf8')}\n})`;
const script = new Script(source, { filename: bundle, cachedData });
if (!cachedData || script.cachedDataRejected)
  process.once('exit', (status) => status === 0 && keepCode(script));
script.runInThisContext()(load, import.meta.url);
