import { join } from 'node:path';
import type { Compilation } from '@inkwire/compiler';
import { compile, type createCache } from '@inkwire/compiler';
import type { Diagnostic } from '@inkwire/compiler/diagnostics';
import { createReporter } from '@inkwire/compiler/diagnostics';
import type { Settle } from '../files/watch.js';
import { applyPlan, writeStubs } from '../write/apply.js';
import { claimsIn, withFolderLock } from '../write/folder-lock.js';
import { generatedFolder, readOwnership } from '../write/ownership.js';
import { type Plan, planChanges } from '../write/plan.js';
import { saveFingerprint } from './fingerprint.js';
import { checkRuntime } from './installed-runtime.js';
import { checkPackages } from './missing-packages.js';
import { reportStale } from './stale-output.js';

export interface GenerateOptions {
  /** Writes nothing, and reports each file that would change as an error. */
  check?: boolean;
  /** Overwrites files that were edited by hand. */
  force?: boolean;
  /** Kept between the runs of a watcher. */
  cache?: ReturnType<typeof createCache>;
  /** From a watcher. Nothing is written from a half-finished save or checkout. */
  settle?: Settle;
}

/** Paths are relative to the project's folder. */
export interface Changes {
  written: string[];
  removed: string[];
  stubs: string[];
}

export interface Generated extends Changes {
  ok: boolean;
  /** The compiler's, and those about the disk. */
  diagnostics: Diagnostic[];
  compilation: Compilation;
}

/** Compiles the project in `root`, an absolute path, and brings generated/ up to date. It prints nothing. */
export async function generate(root: string, options: GenerateOptions = {}): Promise<Generated> {
  const { check = false, force = false, cache, settle } = options;
  const startedAt = Date.now();
  let compilation = await compile({ root, cache });
  while (await settle?.()) compilation = await compile({ root, cache });
  const { files } = compilation;
  const { report, diagnostics: found } = createReporter();
  const outcome = (changes?: Changes): Generated => {
    const diagnostics = [...compilation.diagnostics, ...found()];
    const ok = diagnostics.every(({ severity }) => severity !== 'error');
    return { ok, diagnostics, compilation, written: [], removed: [], stubs: [], ...changes };
  };
  if (!compilation.ok) return outcome();
  if (!checkRuntime(root, report)) return outcome();
  await checkPackages(root, compilation.packages, report);

  const folder = join(root, generatedFolder);
  const planWith = (claims: string[]): Plan =>
    planChanges({ root, files, ownership: readOwnership(root, claims), force, report });
  if (check) {
    reportStale(root, compilation, planWith(claimsIn(folder)), report);
    return outcome();
  }
  return withFolderLock(folder, (folderLock) => {
    const plan = planWith(folderLock.abandoned);
    if (plan.refused) return outcome();
    applyPlan(root, files, plan, folderLock);
    const stubs = writeStubs(root, compilation.stubs, folderLock);
    const result = outcome({ written: plan.write, removed: plan.remove, stubs });
    if (!cache) saveFingerprint(root, compilation, result.diagnostics, startedAt);
    return result;
  });
}
