// npm run bench -- <name> [arguments] runs tests/bench/<name>.ts against the current build.
import { existsSync, readdirSync } from 'node:fs';
import { runBundled } from './run-bundled.mjs';

const [name, ...args] = process.argv.slice(2);
const entry = `tests/bench/${name}.ts`;
if (!existsSync(entry)) {
  const names = readdirSync('tests/bench').flatMap((file) => /^(\w+)\.ts$/.exec(file)?.[1] ?? []);
  console.error(`Name a benchmark: npm run bench -- ${names.join(' | ')}`);
  process.exit(2);
}
process.exit(await runBundled(`bench-${name}`, { entryPoints: [entry] }, args));
