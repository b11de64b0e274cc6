import { lstatSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Compilation } from '@inkwire/compiler';
import { lockPath } from '@inkwire/compiler/project';
import { moveOver, removeBelow, writeAtomically } from '../files/files.js';
import { type FolderLock, removeAll } from './folder-lock.js';
import { generatedFolder, intentName } from './ownership.js';
import type { Plan } from './plan.js';

/**
 * Carries a plan out. The new lock is set down first as an intent and moved into place last, so at every moment each
 * file matches the lock or an intent, and the next run knows it for ours.
 */
export function applyPlan(
  root: string,
  files: Compilation['files'],
  plan: Plan,
  { scratch, temporary, abandoned }: FolderLock,
): void {
  const intent = join(scratch, intentName);
  if (plan.write.length > 0) writeFileSync(intent, files.get(lockPath) ?? '');
  for (const path of plan.remove) removeBelow(join(root, generatedFolder), join(root, path));
  for (const path of plan.write) {
    if (path !== lockPath) writeAtomically(join(root, path), files.get(path) ?? '', { temporary });
  }
  if (plan.write.includes(lockPath)) moveOver(intent, join(root, lockPath));
  removeAll(abandoned);
}

/** Writes the stubs whose files are still absent, and returns their paths. */
export function writeStubs(root: string, stubs: Compilation['stubs'], { temporary }: FolderLock): string[] {
  const absent = [...stubs].filter(([path]) => !lstatSync(join(root, path), { throwIfNoEntry: false }));
  for (const [path, text] of absent) writeAtomically(join(root, path), text, { temporary });
  return absent.map(([path]) => path);
}
