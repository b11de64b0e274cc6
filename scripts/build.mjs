// Bundles the workspace into dist/. With --types it also writes the API's declarations.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { buildViews } from './build-views.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

/** Each becomes dist/<name>.js. */
const entries = {
  cli: 'packages/cli/src/bin.ts',
  index: 'packages/compiler/src/index.ts',
  vite: 'packages/plugin/src/vite.ts',
  rollup: 'packages/plugin/src/rollup.ts',
  rolldown: 'packages/plugin/src/rolldown.ts',
  esbuild: 'packages/plugin/src/esbuild.ts',
  webpack: 'packages/plugin/src/webpack.ts',
  rspack: 'packages/plugin/src/rspack.ts',
};

function tsc(config) {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', config], { stdio: 'inherit' });
}

rmSync('dist', { recursive: true, force: true });
await build({
  input: entries,
  platform: 'node',
  external: Object.keys(dependencies).map((name) => new RegExp(`^${name}(/|$)`)),
  // Some packages offer a UMD file as `main`, which hides its imports from a bundler.
  resolve: { mainFields: ['module', 'main'] },
  output: { dir: 'dist', comments: { legal: true, jsdoc: false, annotation: false } },
});
for (const name of ['launcher', 'standby']) {
  await build({
    input: `packages/cli/src/launcher/${name}.ts`,
    platform: 'node',
    treeshake: { moduleSideEffects: false },
    output: { file: `dist/${name}.cjs`, format: 'cjs', comments: false },
  });
}
await build({
  input: 'packages/runtime/src/features/hooks/claude-command-main.ts',
  platform: 'node',
  output: { file: 'dist/claude-hook.cjs', format: 'cjs', comments: false },
});
chmodSync('dist/cli.js', 0o755);
// For `inkwire docs`.
cpSync('docs', 'dist/docs', { recursive: true, filter: (path) => !path.endsWith('architecture.md') });
// One module for each source file, so that a bundler takes only what a project uses.
tsc('scripts/tsconfig.runtime.json');
await buildViews();
tsc('scripts/tsconfig.view.json');
// By this a compiler knows whether a project has installed the runtime that it emits code for.
const runtimeHash = createHash('sha256');
for (const name of readdirSync('dist/runtime', { recursive: true }).sort()) {
  if (name.endsWith('.js')) runtimeHash.update(readFileSync(`dist/runtime/${name}`));
}
writeFileSync('dist/runtime/digest.txt', runtimeHash.digest('hex'));

// What the shipped SDK can do, so that no project that uses it has to read its declarations.
const { compile, frontMatterSchemas } = await import('../dist/index.js');
writeFileSync('dist/sdk-facts.json', JSON.stringify({ sdk: (await compile({ root: resolve('scripts') })).sdk }));

mkdirSync('dist/schemas');
for (const [kind, schema] of Object.entries(await frontMatterSchemas())) {
  writeFileSync(`dist/schemas/${kind}.json`, `${JSON.stringify(schema, undefined, 2)}\n`);
}

if (process.argv.includes('--types')) {
  tsc('scripts/tsconfig.types.json');
  // The workspace's names mean nothing in the published package.
  for (const name of readdirSync('dist/types', { recursive: true }).filter((path) => path.endsWith('.d.ts'))) {
    const file = `dist/types/${name}`;
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll("from '@inkwire/runtime/", "from 'inkwire/runtime/"));
  }
}
