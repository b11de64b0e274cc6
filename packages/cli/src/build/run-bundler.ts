import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Diagnostic } from '@inkwire/compiler/diagnostics';
import { createReporter } from '@inkwire/compiler/diagnostics';
import {
  type InputOptions,
  type OutputOptions,
  type Plugin,
  type RolldownLog,
  type RolldownOutput,
  rolldown,
} from 'rolldown';
import { checkHandlers } from './handlers.js';
import { reportLog } from './logs.js';

export interface BundlerJob {
  /** A real path: the bundler follows links, so no other contains the files that it names. */
  root: string;
  /** Each must have a default export. */
  handlers?: string[];
  input: InputOptions['input'];
  plugins: Plugin[];
  output: OutputOptions;
  transform?: InputOptions['transform'];
  /** Conditions of packages' `exports`, in place of Node's. */
  conditions?: string[];
}

export interface Bundled {
  /** Absent if a diagnostic is an error. */
  output?: RolldownOutput['output'];
  diagnostics: Diagnostic[];
  /** The files that were read, or looked for. */
  files: string[];
}

/** The files that would satisfy an import of `path`. */
function placesFor(path: string): string[] {
  const stem = path.replace(/\.[cm]?js$/, '');
  return [path, ...['.ts', '.tsx', '.mts', '.cts', '.js', '.json'].map((extension) => stem + extension)];
}

/** Runs the bundler in memory, and turns what it finds into diagnostics. */
export async function runBundler({
  root,
  handlers = [],
  input,
  plugins,
  output,
  transform,
  conditions,
}: BundlerJob): Promise<Bundled> {
  const errors: RolldownLog[] = [];
  const warnings: RolldownLog[] = [];
  const bundler = await rolldown({
    cwd: root,
    input,
    platform: 'node',
    // By default, V8 is told to compile at the start each module that is loaded on demand, such as every handler.
    optimization: { pifeForModuleWrappers: false },
    resolve: { conditionNames: conditions },
    // A bare folder must not take the settings of whatever project it lies in.
    tsconfig: ['tsconfig.json', 'package.json'].some((name) => existsSync(join(root, name))),
    transform: { ...transform, target: 'node20.19' },
    plugins: [...plugins, checkHandlers(root, handlers, errors)],
    onLog: (level, log) => void (level === 'warn' && warnings.push(log)),
  });
  const result = await bundler.generate({ comments: false, ...output }).catch((error: { errors?: RolldownLog[] }) => {
    if (!error.errors) throw error;
    errors.push(...error.errors);
  });
  const missing = [...errors, ...warnings].flatMap(({ code, id, exporter }) =>
    code === 'UNRESOLVED_IMPORT' && id && exporter?.startsWith('.') ? placesFor(resolve(id, '..', exporter)) : [],
  );
  const files = [...(await bundler.watchFiles), ...missing];
  await bundler.close();

  const { report, diagnostics, isSound } = createReporter();
  for (const log of errors) await reportLog(root, log, true, report);
  for (const log of warnings) await reportLog(root, log, false, report);
  return { output: isSound() ? result?.output : undefined, diagnostics: diagnostics(), files };
}
