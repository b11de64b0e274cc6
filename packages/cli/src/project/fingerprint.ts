// Remembers that a project's output is current, so that `generate` with nothing changed never loads the compiler.
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Compilation } from '@inkwire/compiler';
import type { Diagnostic } from '@inkwire/compiler/diagnostics';
import { cacheFile } from '../files/cache-file.js';
import { readJson, writeAtomically } from '../files/files.js';
import { changedSince, stampOf } from '../files/stamps.js';

const version = 1;

/** What a caller that skips the compiler still needs of it. */
type LastOutcome = Pick<Compilation, 'diagnostics' | 'inputs'>;

interface Fingerprint extends LastOutcome {
  version: typeof version;
  root: string;
  inkwire: string;
  stamps: [path: string, stamp: string][];
}

/** Every build or install of Inkwire writes this file anew. */
function ownStamp(): string {
  return stampOf(fileURLToPath(import.meta.url));
}

/** Call it right after writing. A file saved since `startedAt` may have been read too early, and nothing is kept. */
export function saveFingerprint(
  root: string,
  compilation: Compilation,
  diagnostics: Diagnostic[],
  startedAt: number,
): void {
  const stamped = (path: string): [string, string] => {
    const absolute = resolve(root, path);
    return [absolute, stampOf(absolute)];
  };
  try {
    const inputs = [...compilation.inputs, 'package.json', 'node_modules'].map(stamped);
    if (inputs.some(([, stamp]) => changedSince(stamp, startedAt))) return;
    const stamps = [...inputs, ...[...compilation.files.keys()].map(stamped)];
    const fingerprint: Fingerprint = {
      version,
      root,
      inkwire: ownStamp(),
      stamps,
      diagnostics,
      inputs: compilation.inputs,
    };
    writeAtomically(cacheFile('generate', root), JSON.stringify(fingerprint));
  } catch {
    // Without a cache, as under a read-only home folder, the next run is only slower.
  }
}

/** The outcome of the last `generate`, if nothing that it read or wrote has changed since. */
export function unchangedOutcome(root: string): LastOutcome | undefined {
  try {
    const last = readJson<Fingerprint>(cacheFile('generate', root));
    if (last?.version !== version || last.root !== root || last.inkwire !== ownStamp()) return undefined;
    return last.stamps.every(([path, stamp]) => stampOf(path) === stamp) ? last : undefined;
  } catch {
    return undefined;
  }
}
