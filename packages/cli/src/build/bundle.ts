import { join } from 'node:path';
import type { Plugin } from 'rolldown';
import { type Dist, layOut } from './lay-out.js';
import { pureSchemas } from './pure-schemas.js';
import { resolvePackages } from './resolve-packages.js';
import { type Bundled, runBundler } from './run-bundler.js';
import { scriptOutput } from './script.js';
import { portableSource, serverLocation, sourceLocations } from './source-locations.js';
import { viewDocuments } from './view-documents.js';

/**
 * Bundles generated/main.ts in memory, to be run from `outDir`. Both folders are real paths. There is no `dist` if a
 * diagnostic is an error. `main` is code to take in place of that file's.
 */
export async function bundle(
  root: string,
  handlers: string[],
  outDir = join(root, 'dist'),
  main?: string,
): Promise<Omit<Bundled, 'output'> & { dist?: Dist }> {
  const native = new Map<string, string>();
  const input = join(root, 'generated/main.ts');
  const ownMain: Plugin[] = main ? [{ name: 'inkwire:main', load: (id) => (id === input ? main : null) }] : [];
  const { output, ...outcome } = await runBundler({
    root,
    handlers,
    input,
    plugins: [resolvePackages(native), ...ownMain, pureSchemas(), viewDocuments(root), sourceLocations(root, outDir)],
    transform: serverLocation(root, outDir),
    output: {
      ...scriptOutput,
      dir: outDir,
      assetFileNames: '[name]-[hash][extname]',
      // Compressing saves a twentieth of the size and none of the start, and on deeply nested schemas it takes seconds.
      // V8 reads ASCII faster than other text, and holds it in half the memory.
      minify: { compress: false, codegen: { asciiOnly: true } },
      keepNames: true,
      sourcemap: 'hidden',
      sourcemapExcludeSources: true,
    },
  });
  const placeSource = (source: string): string => portableSource(root, outDir, source);
  return { ...outcome, dist: output && (await layOut(output, native, placeSource)) };
}
