import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, posix, resolve, win32 } from 'node:path';
import { gitIgnored, linkFault, walk } from '@inkwire/compiler/project';
import picomatch from 'picomatch';
import { relativePath } from '../files/files.js';
import { readDotEnv } from './dot-env.js';
import { readManifest } from './packages.js';

export interface PackedFile {
  data: Uint8Array;
  executable?: boolean;
}

/** By path in the bundle, with forward slashes. */
export type PackedFiles = Map<string, PackedFile>;

/** Settings and keys. Hosts keep a user's own settings in `*.local.*`. */
export const secretFile = /(^|\/)(\.[^/]|id_(rsa|ecdsa|ed25519)$)|\.(env|key|p12|pfx)$|\.local\.[^/]+$/i;
/** What a running server leaves behind. */
const stateFile = /(^|\/)(tasks|handoffs|grants|acceptances)\.db$|\.log$|-(wal|shm|journal)$/i;
const databaseName = /\.(db|sqlite3?|duckdb)$/i;
const builtFolder = /^(dist|generated|node_modules)(\/|$)/;

/** The project's files, as far as a bundle may have them. Paths are from the project's folder. */
export class ProjectFiles {
  readonly root: string;
  readonly #out: string;
  readonly #state: string | undefined;
  readonly #isIgnored: (path: string) => boolean;
  /** What `files` in package.json names. */
  readonly listed: Set<string>;

  /** `out` is the folder that the files go to, which must not get into itself. */
  constructor(root: string, out: string) {
    this.root = root;
    this.#out = `${out}/`;
    this.#isIgnored = gitIgnored(root);
    const state = readDotEnv(root).MCP_STATE_DIR;
    this.#state = state && `${relativePath(root, resolve(root, state))}/`;
    this.listed = new Set(this.#listedFiles());
  }

  kindOf(path: string): 'file' | 'folder' | undefined {
    try {
      const stats = statSync(join(this.root, path));
      return stats.isDirectory() ? 'folder' : stats.isFile() ? 'file' : undefined;
    } catch {
      // A word of a command need not be a name that the system allows.
      return undefined;
    }
  }

  /** Without dotfiles, litter and links that lead out. */
  filesIn(folder: string): string[] {
    return walk(this.root, folder, () => {}).files.filter((path) => !path.startsWith(this.#out));
  }

  /** Without those that `filesIn` leaves out, and without packages and output. */
  allFiles(): string[] {
    return readdirSync(this.root)
      .filter((name) => !name.startsWith('.') && !builtFolder.test(name))
      .flatMap((name) => (this.kindOf(name) === 'file' ? name : this.filesIn(name)))
      .sort();
  }

  /** Why no bundle may have this file or folder, which exists. */
  whyBanned(path: string): string | undefined {
    if (isOutside(path)) return 'lies outside the project';
    if (builtFolder.test(path)) return 'is installed or built, not part of the project';
    if (this.mayBePrivate(path)) return 'may hold secrets or state';
    const fault = linkFault(this.root, realpathSync(join(this.root, path)));
    return fault && `is a link that ${fault}`;
  }

  /** Whether its name is that of secrets or state. */
  mayBePrivate(path: string): boolean {
    return secretFile.test(path) || stateFile.test(path) || (!!this.#state && `${path}/`.startsWith(this.#state));
  }

  /** Why a file is taken for local data. `files` settles that, and so for a database does a document that only reads it. */
  whyLocal(path: string, isReadOnly = false): string | undefined {
    if (this.listed.has(path)) return undefined;
    if (this.#isIgnored(path)) return 'is in .gitignore';
    return !isReadOnly && databaseName.test(path) ? 'is a database' : undefined;
  }

  read(path: string): PackedFile {
    return packedFile(join(this.root, path));
  }

  licences(): PackedFiles {
    const names = readdirSync(this.root).filter((name) => /^(licen[cs]e|notice)(\.(md|txt))?$/i.test(name));
    return new Map(
      names
        .filter((name) => this.kindOf(name) === 'file' && !this.whyBanned(name))
        .map((name) => [name, this.read(name)]),
    );
  }

  #listedFiles(): string[] {
    const { files } = readManifest(this.root) ?? {};
    const entries = Array.isArray(files) ? files.filter((entry) => typeof entry === 'string') : [];
    const globs = (negated: boolean): string[] =>
      entries
        .filter((entry) => entry.startsWith('!') === negated)
        .map((entry) => entry.replace(/^!?(\.?\/)?|\/$/g, ''))
        .flatMap((entry) => (entry ? [entry, `${entry}/**`] : []));
    if (globs(false).length === 0) return [];
    const matches = picomatch(globs(false), { ignore: globs(true) });
    return this.allFiles().filter((path) => matches(path));
  }
}

export function isAbsolute(path: string): boolean {
  return win32.isAbsolute(path);
}

export function isOutside(path: string): boolean {
  return isAbsolute(path) || posix.normalize(path).split('/')[0] === '..';
}

export function packedFile(file: string): PackedFile {
  const data = readFileSync(file);
  // Windows keeps no such bit, so there a script is known by its first line.
  const executable =
    process.platform === 'win32' ? data.toString('latin1', 0, 2) === '#!' : (statSync(file).mode & 0o100) > 0;
  return { data, executable };
}
