import { existsSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Lock, lockPath } from '@inkwire/compiler/project';
import { LOCKS } from 'package-manager-detector';
import { cacheFile } from '../files/cache-file.js';
import { ancestors, isBelow, readJson, readText, writeAtomically } from '../files/files.js';
import { applyPlan } from '../write/apply.js';
import { withFolderLock } from '../write/folder-lock.js';
import { generatedFolder, readOwnership } from '../write/ownership.js';
import { planChanges } from '../write/plan.js';

/** The files that an upgrade changes, as they were before it. */
export interface Snapshot {
  hasLockfile: boolean;
  /** Puts package.json and the package manager's lockfile back. */
  restoreManifests(): void;
  restoreGenerated(): Promise<void>;
  discard(): void;
}

interface Saved {
  root: string;
  /** Base64, by absolute path. */
  files: Record<string, string>;
}

const lockfilesIn = (folder: string): string[] => Object.keys(LOCKS).map((name) => join(folder, name));

export function takeSnapshot(root: string): Snapshot {
  const lockFolder = ancestors(root).find((folder) => lockfilesIn(folder).some((path) => existsSync(path)));
  const paths = [join(root, 'package.json'), ...lockfilesIn(lockFolder ?? root)];
  const manifests = new Map(paths.filter((path) => existsSync(path)).map((path) => [path, readFileSync(path)]));
  const files = Object.fromEntries([...manifests].map(([path, bytes]) => [path, bytes.toString('base64')]));
  writeAtomically(cacheFile('upgrade', root), JSON.stringify({ root, files } satisfies Saved), {
    mode: 0o600,
    flush: true,
  });
  const generated = readGenerated(root);
  return {
    hasLockfile: lockFolder !== undefined,
    restoreManifests() {
      for (const path of paths) {
        const bytes = manifests.get(path);
        if (bytes) writeAtomically(existsSync(path) ? realpathSync(path) : path, bytes);
        else rmSync(path, { force: true });
      }
    },
    restoreGenerated: () =>
      withFolderLock(join(root, generatedFolder), (folderLock) => {
        const ownership = readOwnership(root, folderLock.abandoned);
        applyPlan(
          root,
          generated,
          planChanges({ root, files: generated, ownership, force: false, report() {} }),
          folderLock,
        );
        if (!generated.has(lockPath)) rmSync(join(root, lockPath), { force: true });
      }),
    discard: () => rmSync(cacheFile('upgrade', root), { force: true }),
  };
}

function readGenerated(root: string): Map<string, string> {
  const listed = [...Object.keys(readJson<Lock>(join(root, lockPath))?.files ?? {}), lockPath];
  const present = listed.filter((path) => isBelow(join(root, generatedFolder), join(root, path)));
  return new Map(present.map((path) => [path, readText(join(root, path)) ?? '']));
}

/** JSON without its last brace. A file with a slip in the middle has the user's edits, and must stay. */
const endsEarly = /(^|[^}\s]|\n[ \t]+})\s*$/;

/** Package managers write in place, so one that was killed during an upgrade can leave a file cut short. */
export function mendAfterKill(root: string): void {
  const saved = readJson<Saved>(cacheFile('upgrade', root));
  if (saved?.root !== root) return;
  for (const [path, base64] of Object.entries(saved.files)) {
    const text = readText(path);
    const isBroken = text === '' || (path.endsWith('.json') && readJson(path) === undefined);
    if (text !== undefined && isBroken && endsEarly.test(text))
      writeAtomically(realpathSync(path), Buffer.from(base64, 'base64'));
  }
}
