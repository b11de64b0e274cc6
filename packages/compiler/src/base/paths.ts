import { dirname, posix, relative, sep } from 'node:path';

/** With forward slashes, as diagnostics and imports have it. */
export function relativePath(from: string, to: string): string {
  return relative(from, to).replaceAll(sep, '/');
}

/** Where a path leads that was written in `folder`, perhaps with the backslashes of Windows. */
export function writtenPath(folder: string, written: string): string {
  return posix.join(folder, written.replaceAll('\\', '/'));
}

/** A folder and each of those above it, nearest first. */
export function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}
