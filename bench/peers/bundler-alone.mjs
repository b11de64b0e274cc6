import { join } from 'node:path';
import { checkout } from '../install.mjs';

const packages = join(checkout, 'node_modules');
const program = `import { build } from ${JSON.stringify(import.meta.resolve('rolldown'))};
await build(${JSON.stringify({
  input: 'generated/main.ts',
  platform: 'node',
  tsconfig: false,
  transform: { target: 'node20.19' },
  resolve: {
    modules: [packages],
    alias: {
      '@modelcontextprotocol/server/_shims': join(packages, '@modelcontextprotocol/server/dist/shimsBrowser.mjs'),
    },
  },
  output: {
    dir: 'alone',
    format: 'cjs',
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name].cjs',
    minify: { compress: false },
    keepNames: true,
    comments: false,
    dynamicImportInCjs: false,
    sourcemap: 'hidden',
    sourcemapExcludeSources: true,
  },
})});`;

/** The floor of a build: Node and rolldown on code that is generated already, with the settings that Inkwire uses. */
export const bundlerAlone = {
  name: 'rolldown alone',
  build: {
    args: ['--input-type=module', '-e', program],
    outputs: ['alone'],
    env: { MIMALLOC_ARENA_EAGER_COMMIT: '0', MIMALLOC_PURGE_DELAY: '0', MIMALLOC_PAGE_FULL_RETAIN: '0' },
  },
  stdio: ['alone/main.cjs'],
};
