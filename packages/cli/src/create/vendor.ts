import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { packageRoot } from '@inkwire/compiler/project';
import { createTar } from 'nanotar';
import { relativePath, writeAtomically } from '../files/files.js';
import { releaseOf } from '../project/installed-runtime.js';
import { ownManifest } from '../project/packages.js';

interface TarEntry {
  name: string;
  data: Buffer;
}

/**
 * Packs this copy of Inkwire into a project, and returns the dependency that names it. A path to the copy would not
 * do: `npx` clears its folder, and a colleague or a CI machine never had it.
 */
export function vendorInkwire(root: string): string {
  const release = releaseOf(packageRoot);
  const files = ownFiles();
  // Package managers take two tarballs with one name or version for the same, and keep the older one's files.
  const hash = createHash('sha256');
  for (const { name, data } of [manifestAs(release), ...files]) hash.update(name).update(data);
  const version = `${release}${release.includes('-') ? '.' : '-'}sha-${hash.digest('hex').slice(0, 12)}`;
  const path = `vendor/inkwire-${version}.tgz`;
  writeAtomically(join(root, path), packInkwire(version, files));
  return `file:${path}`;
}

/** This copy of Inkwire as a package's tarball. */
export function packInkwire(version: string, files: TarEntry[] = ownFiles()): Buffer {
  return gzipSync(createTar([manifestAs(version), ...files], { attrs: { mtime: Date.UTC(2000, 0), mode: '644' } }));
}

function manifestAs(version: string): TarEntry {
  // Without its scripts and tools, installing the package builds nothing.
  const { scripts: _scripts, devDependencies: _tools, ...manifest } = ownManifest();
  return { name: 'package/package.json', data: Buffer.from(JSON.stringify({ ...manifest, version }, undefined, 2)) };
}

function ownFiles(): TarEntry[] {
  return ['dist', 'templates']
    .flatMap((folder) => {
      const names = readdirSync(join(packageRoot, folder), { recursive: true, encoding: 'utf8' });
      return names.map((name) => join(packageRoot, folder, name));
    })
    .concat(join(packageRoot, 'LICENSE'))
    .filter((path) => statSync(path).isFile())
    .sort()
    .map((path) => ({ name: `package/${relativePath(packageRoot, path)}`, data: readFileSync(path) }));
}
