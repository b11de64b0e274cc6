import { mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { threadId } from 'node:worker_threads';
import { isRunning } from '../files/processes.js';

/** The sole right to write in a folder. */
export interface FolderLock {
  /** A folder of this writer's own. If the process is killed, the next writer finds it among `abandoned`. */
  scratch: string;
  /** A file in it, to write before renaming. */
  temporary: string;
  /** Scratch folders of writers that died. Remove them once nothing in them is needed. */
  abandoned: string[];
}

const claimName = /^\.writing-(\d+)-(\d+)-\w+$/;

/** A process id can be reused, or belong to another container. No writer is idle for this long. */
const longestHoldMs = 20_000;

/** The scratch folders in `folder`, of living writers and dead ones. */
export function claimsIn(folder: string): string[] {
  const names = statSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder) : [];
  return names.filter((name) => claimName.test(name)).map((name) => join(folder, name));
}

function isHeld(claim: string): boolean {
  const [pid, thread] = claim.split('-').slice(-3, -1).map(Number);
  // The work under a lock is synchronous, so this thread cannot be holding another.
  if (!pid || (pid === process.pid && thread === threadId)) return false;
  const stats = statSync(claim, { throwIfNoEntry: false });
  if (!stats || Math.abs(Date.now() - stats.mtimeMs) > longestHoldMs) return false;
  return isRunning(pid);
}

/**
 * Runs `work` while no other process writes in `folder`. Each writer makes a claim of its own and then looks for
 * others, so nobody ever has to break a dead writer's lock.
 */
export async function withFolderLock<Result>(
  folder: string,
  work: (folderLock: FolderLock) => Result,
): Promise<Result> {
  for (;;) {
    const scratch = join(folder, `.writing-${process.pid}-${threadId}-${Math.random().toString(36).slice(2)}`);
    mkdirSync(scratch, { recursive: true });
    const others = claimsIn(folder).filter((claim) => claim !== scratch);
    const free = !others.some(isHeld);
    // After an exception the claim stays, as after a kill: it says what was half done.
    const result = free ? work({ scratch, temporary: join(scratch, 'next'), abandoned: others }) : undefined;
    removeAll([scratch]);
    if (free) return result as Result;
    await sleep(10 + Math.random() * 40);
  }
}

export function removeAll(paths: readonly string[]): void {
  for (const path of paths) rmSync(path, { recursive: true, force: true });
}
