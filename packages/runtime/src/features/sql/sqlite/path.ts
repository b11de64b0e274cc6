import { existsSync, mkdirSync } from 'node:fs';
import { dirname, isAbsolute, join, normalize, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { App } from '../../../core/app.js';
import { stateFolder } from '../../../node/platform/state-folder.js';

/** `inkwire pack` leaves this file in the project's folder of a bundle. */
export const packedMarker = 'generated/packed.json';

/** The path in a `database` setting, which may be relative or `:memory:`. */
export function sqliteName(database: string): string {
  const [, scheme, path = ''] = /^(file:|sqlite:(?:\/\/)?)([^?]*)/i.exec(database) ?? [];
  if (!scheme) return database;
  if (/^file:/i.test(scheme)) return path.startsWith('//') ? fileURLToPath(database) : path;
  if (!scheme.endsWith('//') || !path.startsWith('/')) return path;
  // To SQLAlchemy `sqlite:///app.db` is relative and a fourth slash makes it absolute. To others three are enough.
  const folder = dirname(normalize(path));
  return dirname(folder) !== folder && existsSync(folder) ? normalize(path) : path.slice(1);
}

/** An update replaces a bundle's whole folder, so a database that it did not bring lives with the server's state. */
export function sqlitePath(database: string, app: App): string {
  const name = sqliteName(database);
  if (name === ':memory:' || isAbsolute(name)) return name;
  const inProject = resolve(app.root, name);
  const isPacked = app.shared(packedMarker, () => existsSync(join(app.root, packedMarker)));
  if (!isPacked || existsSync(inProject)) return inProject;
  const inState = join(stateFolder(app), 'databases', join('/', name));
  mkdirSync(dirname(inState), { recursive: true, mode: 0o700 });
  return inState;
}
