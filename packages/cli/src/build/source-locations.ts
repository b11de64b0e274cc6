// Where bundled code sees itself (`import.meta`, `__dirname`), and where its source map says that it came from.
import { join, resolve, sep } from 'node:path';
import { packageRoot, runtimeFolder } from '@inkwire/compiler/project';
import type { InputOptions, Plugin } from 'rolldown';
import { relativePath } from '../files/files.js';
import { folderParameter } from './script.js';

const helperId = 'inkwire:locate';
const helper = `
import { dirname, resolve as resolvePath } from 'node:path';
import { pathToFileURL } from 'node:url';

export function locate(path) {
  const filename = resolvePath(${folderParameter}, path);
  const url = pathToFileURL(filename).href;
  const resolve = (specifier) =>
    /^[./]|:/.test(specifier)
      ? new URL(specifier, url).href
      : pathToFileURL(process.getBuiltinModule('node:module').createRequire(url).resolve(specifier)).href;
  return { url, filename, dirname: dirname(filename), resolve };
}

/* @__NO_SIDE_EFFECTS__ */
export function locateUrl(path) {
  return locate(path).url;
}`;

/** Makes a module see itself at `file`. The path is written relative to `outDir`, so that a project can be moved. */
function locatedAt(outDir: string, file: string): Record<string, string> {
  const path = JSON.stringify(relativePath(outDir, file));
  const meta = `__inkwireLocate(${path})`;
  return {
    'import.meta': meta,
    // Reading a property counts as a side effect, which would keep unused code that has this as an argument.
    'import.meta.url': `__inkwireLocateUrl(${path})`,
    __filename: `${meta}.filename`,
    __dirname: `${meta}.dirname`,
  };
}

/** Generated code and packages see themselves at dist/server.js, also under `dev`, which runs them from elsewhere. */
export function serverLocation(root: string, outDir: string): InputOptions['transform'] {
  return {
    define: locatedAt(outDir, join(root, 'dist/server.js')),
    inject: { __inkwireLocate: [helperId, 'locate'], __inkwireLocateUrl: [helperId, 'locateUrl'] },
  };
}

/** A user's file sees itself where its source is, so that a path relative to it means the same as in its tests. */
export function sourceLocations(root: string, outDir: string): Plugin {
  const generated = join(root, 'generated', sep);
  return {
    name: 'inkwire:locations',
    resolveId: { filter: { id: /^inkwire:locate$/ }, handler: (id) => `\0${id}` },
    load: { filter: { id: /^.inkwire:locate$/ }, handler: () => helper },
    transform: {
      filter: {
        id: { include: /\.[cm]?[jt]sx?$/, exclude: /[\\/]node_modules[\\/]/ },
        code: /import\.meta|__dirname|__filename/,
      },
      async handler(source, id) {
        if (id.startsWith('\0') || id.startsWith(runtimeFolder) || id.startsWith(generated)) return null;
        const { transformSync } = await import('rolldown/utils');
        const { code, map, errors } = transformSync(id, source, { define: locatedAt(outDir, id), sourcemap: true });
        // The bundler reports a syntax error itself.
        return errors.length > 0 ? null : { code, map, moduleType: 'js' };
      },
    },
  };
}

/** A path of the source map. Packages from outside the project get a name that does not depend on this machine. */
export function portableSource(root: string, outDir: string, source: string): string {
  const file = resolve(outDir, source);
  if (file.startsWith(root + sep)) return source;
  const inPackages = file.startsWith(runtimeFolder)
    ? join('inkwire', relativePath(packageRoot, file))
    : /.*[\\/]node_modules[\\/](.*)/.exec(file)?.[1];
  return inPackages ? relativePath(outDir, join(root, 'node_modules', inPackages)) : source;
}
