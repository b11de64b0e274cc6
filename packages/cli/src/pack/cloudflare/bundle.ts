import { isBuiltin } from 'node:module';
import { join, sep } from 'node:path';
import { handlersOf, type ServerModel } from '@inkwire/compiler/model';
import { runtimeFolder } from '@inkwire/compiler/project';
import type { Plugin } from 'rolldown';
import { pureSchemas } from '../../build/pure-schemas.js';
import { resolvePackages } from '../../build/resolve-packages.js';
import { type Bundled, runBundler } from '../../build/run-bundler.js';
import { isInPackage } from '../../files/files.js';

/** Modules that workerd lets a Worker import, but whose functions throw, or see none of the project's files. */
const hollowModules = /^node:(child_process|cluster|dgram|fs|fs\/promises|sqlite|vm|worker_threads)$/;
const noDriver = '\0inkwire:no-driver';

const entry = `
import { createWorker } from 'inkwire/runtime/cloudflare';
import { definition } from './server.ts';

const worker = createWorker(definition);
export const McpCaller = worker.McpCaller;
export default worker.handler;`;

/** Bundles the server as one module for workerd. `native` gets the packages that it would need a compiled add-on of. */
export function bundleWorker(root: string, model: ServerModel, native: Map<string, string>): Promise<Bundled> {
  const input = join(root, 'generated/worker.js');
  return runBundler({
    root,
    handlers: handlersOf(model),
    input,
    plugins: [forWorkerd(input), resolvePackages(native), pureSchemas()],
    conditions: ['workerd', 'worker', 'default'],
    // workerd gives a module no URL, and `createRequire` wants one.
    transform: { define: { 'import.meta.url': JSON.stringify('file:///bundle/worker.js') } },
    output: { format: 'esm', codeSplitting: false, minify: { compress: false, mangle: false, codegen: false } },
  });
}

function forWorkerd(input: string): Plugin {
  return {
    name: 'inkwire:workerd',
    resolveId(specifier, importer = '') {
      if (specifier === input) return input;
      if (specifier.startsWith('cloudflare:')) return { id: specifier, external: true };
      // A database that only a variable names could be of any kind, so the generated code imports every driver.
      if (/^inkwire\/runtime\/sql\/(sqlite|mysql)$/.test(specifier)) return noDriver;
      if (!isBuiltin(specifier) && !specifier.startsWith('node:')) return null;
      const id = specifier.replace(/^(node:)?/, 'node:');
      if (hollowModules.test(id) && !isInPackage(importer) && !importer.startsWith(runtimeFolder + sep)) {
        this.warn({ id: importer, exporter: specifier, pluginCode: 'NOT_ON_WORKERS', message: specifier });
      }
      return { id, external: true, moduleSideEffects: false };
    },
    load(id) {
      if (id === input) return entry;
      return id === noDriver ? "throw new Error('On a Worker, `sql` reaches PostgreSQL alone.');" : null;
    },
  };
}
