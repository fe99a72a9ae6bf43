// Runs a TypeScript file on any supported Node, by bundling it into .cache/ first.
import { spawnSync } from 'node:child_process';
import { build } from 'esbuild';

/** Gives the exit status. `source` is esbuild's `entryPoints` or `stdin`. */
export async function runBundled(name, source, args = []) {
  const outfile = `.cache/bundled/${name}.mjs`;
  await build({
    ...source,
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    mainFields: ['module', 'main'],
    external: ['playwright-core', 'esbuild', 'electron', 'vitest'],
    logLevel: 'warning',
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  });
  return spawnSync(process.execPath, [outfile, ...args], { stdio: 'inherit' }).status ?? 1;
}
