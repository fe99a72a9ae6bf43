// Runs a TypeScript file on any supported Node, by bundling it into .cache/ first.
import { spawnSync } from 'node:child_process';
import { build } from 'esbuild';
import { NODE_BUNDLE } from './node-bundle.mjs';

/** Gives the exit status. `source` is esbuild's `entryPoints` or `stdin`. */
export async function runBundled(name, source, args = []) {
  const outfile = `.cache/bundled/${name}.mjs`;
  await build({
    ...NODE_BUNDLE,
    ...source,
    outfile,
    external: ['playwright-core', 'esbuild', 'electron', 'vitest'],
  });
  return spawnSync(process.execPath, [outfile, ...args], { stdio: 'inherit' }).status ?? 1;
}
