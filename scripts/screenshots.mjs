// npm run screenshots [-- area ...] redraws docs/images/ with the functions in scripts/screenshots/.
import { readdirSync } from 'node:fs';
import { runBundled } from './run-bundled.mjs';

const all = readdirSync('scripts/screenshots').map((file) => file.replace(/\.ts$/, ''));
for (const area of process.argv.length > 2 ? process.argv.slice(2) : all) {
  console.log(`Drawing ${area}`);
  const contents = `
    import draw from './scripts/screenshots/${area}.ts';
    import { closeAll } from './tests/e2e/harness.ts';
    try { await draw(); } finally { await closeAll(); }`;
  if (await runBundled(`screenshots-${area}`, { stdin: { contents, resolveDir: '.' } })) process.exitCode = 1;
}
