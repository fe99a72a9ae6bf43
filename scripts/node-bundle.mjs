/** esbuild's options for code that runs on Node. */
export const NODE_BUNDLE = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'esm',
  mainFields: ['module', 'main'],
  external: ['electron'],
  logLevel: 'warning',
  // Bundled CommonJS packages still call require() for Node's own modules, and one hashes its __filename.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  define: { __filename: 'import.meta.url' },
};
