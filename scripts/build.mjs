// Bundles everything that ships into dist/. Name targets to build only those: node scripts/build.mjs node
import { existsSync } from 'node:fs';
import { chmod, cp, rm } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

// Stands in for entry points that are not written yet.
const unwritten = {
  name: 'unwritten',
  setup(esbuild) {
    esbuild.onResolve({ filter: /^\..*\.tsx?$/ }, ({ path, importer, resolveDir }) => {
      if (
        !/renderer.(app|welcome).|host.app\.ts|cli.main\.ts/.test(importer) ||
        existsSync(`${resolveDir}/${path}`)
      )
        return;
      return { path, namespace: 'unwritten' };
    });
    esbuild.onLoad({ filter: /./, namespace: 'unwritten' }, ({ path }) => ({
      resolveDir: '.',
      contents: path.endsWith('.tsx')
        ? `export const ${/(\w+)\.tsx/.exec(path)[1]} = () => null;`
        : path.endsWith('store.ts')
          ? 'const none = { all: [], additions: [] }; export const useProblems = (pick) => pick(none);'
          : path.endsWith('index.ts')
            ? `import { Hono } from 'hono'; export const ${/(\w+?)s?.index/.exec(path)[1]}Routes = () => new Hono();`
            : 'export function register() {} export function play() {}',
    }));
  },
};

const common = { plugins: [unwritten], bundle: true, logLevel: 'warning', metafile: true, charset: 'utf8' };
const page = {
  ...common,
  minify: true,
  target: 'es2022',
  define: { 'process.env.NODE_ENV': '"production"' },
  loader: { '.svg': 'dataurl', '.png': 'dataurl' },
};

const targets = {
  async node() {
    await build({
      ...common,
      entryPoints: { playgraph: 'src-main/cli/main.ts' },
      outdir: 'dist/node',
      platform: 'node',
      target: 'node20',
      format: 'esm',
      mainFields: ['module', 'main'],
      // Each command loads only its own code, which keeps start-up short.
      splitting: true,
      external: ['electron'],
      // Bundled CommonJS packages still call require() for Node's own modules.
      banner: {
        js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
      },
    });
    await chmod('dist/node/playgraph.js', 0o755);
  },
  async editor() {
    await build({
      ...page,
      entryPoints: {
        editor: 'src-renderer/main.tsx',
        'layout-worker': 'src-renderer/canvas/layout/worker.ts',
      },
      outdir: 'dist/editor',
      format: 'esm',
      splitting: true,
    });
    for (const file of ['index.html', 'icon.svg']) await cp(`src-renderer/${file}`, `dist/editor/${file}`);
  },
  // One script and one style sheet, which the HTML export puts inside its page.
  async player() {
    if (!existsSync('shared/runtime/shapes/index.ts')) return;
    await build({
      ...page,
      entryPoints: { player: 'src-renderer/player/main.tsx' },
      outdir: 'dist/player',
      format: 'iife',
    });
  },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(targets);
await Promise.all(
  names.map(async (name) => {
    await rm(`dist/${name}`, { recursive: true, force: true });
    await targets[name]();
  }),
);
