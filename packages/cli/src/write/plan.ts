import { join } from 'node:path';
import type { Place, Report } from '@inkwire/compiler/diagnostics';
import { lockPath } from '@inkwire/compiler/project';
import { isBelow, readText } from '../files/files.js';
import { hasBanner, isReformatted, isUnedited } from './hand-edits.js';
import { generatedFolder, type Ownership } from './ownership.js';

/** What it takes to make generated/ equal to a compilation's files. */
export interface Plan {
  write: string[];
  remove: string[];
  /** Those of `write` that are up to date, but for what a formatter has done to them. */
  reformatted: string[];
  /** Something would be lost, and has been reported. */
  refused: boolean;
}

interface Request {
  root: string;
  files: ReadonlyMap<string, string>;
  ownership: Ownership;
  force: boolean;
  report: Report;
}

const reasons = {
  sound: 'was edited by hand, or was not written by Inkwire',
  newer: 'was written by a newer Inkwire',
  missing: 'may have been edited by hand: `generated/lock.json`, which would tell, is missing',
  damaged: 'matches no side of `generated/lock.json`, which has a merge conflict or is damaged',
};

export function planChanges({ root, files, ownership, force, report }: Request): Plan {
  const plan: Plan = { write: [], remove: [], reformatted: [], refused: false };
  if (ownership.lock === 'newer' && !force) {
    const remedy = 'Upgrade Inkwire, or run `inkwire generate --force` to go back to this version.';
    report('newer-lock', placeIn(root, lockPath), `\`${lockPath}\` ${reasons.newer}.`, remedy);
    return { ...plan, refused: true };
  }
  const refuse = (path: string, wanted?: string): void => {
    plan.refused = true;
    const remedy =
      'Move anything that you want to keep to a document or a handler, then run `inkwire generate --force`.';
    report('hand-edited', placeIn(root, path, wanted), `\`${path}\` ${reasons[ownership.lock]}.`, remedy);
  };

  for (const path of ownership.digests.keys()) {
    const text = files.has(path) ? undefined : readText(join(root, path));
    if (text === undefined || !isBelow(join(root, generatedFolder), join(root, path))) continue;
    if (isUnedited(ownership, path, text)) plan.remove.push(path);
    // Whatever a lock says, a file without our banner is someone else's.
    else if (!hasBanner(text)) continue;
    else if (force) plan.remove.push(path);
    else refuse(path);
  }

  // Where case does not count, a file that is renamed in case alone is still there under its old name.
  const leaving = new Map(plan.remove.map((path) => [path.toLowerCase(), path]));
  for (const [path, wanted] of files) {
    const location = join(root, path);
    const text = readText(location);
    const oldName = leaving.get(path.toLowerCase());
    if (!oldName && (text === wanted || text?.replaceAll('\r\n', '\n') === wanted)) continue;
    const ours = text === undefined || path === lockPath || isUnedited(ownership, oldName ?? path, text, wanted);
    if (ours || force) plan.write.push(path);
    else refuse(path, wanted);
    if (!oldName && text !== undefined && isReformatted(ownership, path, text, wanted)) plan.reformatted.push(path);
  }
  return plan;
}

/** The first line of a file that differs from `wanted`. */
export function placeIn(root: string, path: string, wanted = ''): Place {
  const text = readText(join(root, path))?.replaceAll('\r\n', '\n') ?? '';
  let start = 0;
  while (start < text.length - 1 && text[start] === wanted[start]) start++;
  return { file: { path, text }, start, end: start + 1 };
}
