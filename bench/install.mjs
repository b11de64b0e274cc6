import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeFiles } from './workload.mjs';

export const checkout = fileURLToPath(new URL('..', import.meta.url));

// Outside the checkout, so that no server can pick up its packages.
const workFolder = process.env.BENCH_DIR ?? join(tmpdir(), 'inkwire-bench');
// Only the installer speaks TLS. Extra certificates would be parsed by each timed program, alike, and hide the ratios.
export const installerEnv = { ...process.env };
delete process.env.NODE_EXTRA_CA_CERTS;

const scratchFolders = new Set();

process.on('SIGINT', () => process.exit(130));
process.on('exit', () => {
  for (const folder of scratchFolders) {
    if (process.env.BENCH_KEEP) console.error(`Kept ${folder}`);
    else rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
});

/** A folder below `parent` that is this run's alone. */
export function scratchFolder(parent = workFolder) {
  const folder = join(parent, `run-${process.pid}`);
  mkdirSync(folder, { recursive: true });
  scratchFolders.add(folder);
  return folder;
}

/** A folder with `packages` installed. It is kept between runs. */
export function install(name, packages) {
  const folder = join(workFolder, name);
  const stamp = join(folder, 'installed.txt');
  if (packages.length === 0 || (existsSync(stamp) && readFileSync(stamp, 'utf8') === packages.join())) return folder;
  console.error(`Installing ${name}`);
  writeFiles(folder, { 'package.json': { private: true, type: 'module' } });
  execFileSync('npm', ['install', '--no-audit', '--no-fund', '--loglevel=error', ...packages], {
    cwd: folder,
    env: installerEnv,
  });
  writeFiles(folder, { 'installed.txt': packages.join() });
  return folder;
}

/** The path of a program from conda-forge, which is kept between runs. Nothing without micromamba. */
export function condaProgram(name, spec, program) {
  const prefix = join(workFolder, name);
  const path = join(prefix, 'bin', program);
  if (!existsSync(path))
    spawnSync('micromamba', ['create', '-y', '-p', prefix, '-c', 'conda-forge', spec], { env: installerEnv });
  return existsSync(path) ? path : undefined;
}

/** A new project of `files`, two folders below a peer's install. */
export function project(peer, name, files) {
  const folder = join(scratchFolder(install(peer.folder, peer.packages)), name);
  rmSync(folder, { recursive: true, force: true });
  writeFiles(folder, files);
  return folder;
}

/** Gives a project the checkout's packages, in place of an install. */
export function withPackages(folder) {
  writeFiles(folder, { 'package.json': { private: true, type: 'module' } });
  const [installed, linked] = [checkout, folder].map((parent) => join(parent, 'node_modules'));
  mkdirSync(linked);
  for (const name of readdirSync(installed)) symlinkSync(join(installed, name), join(linked, name));
  symlinkSync(checkout, join(linked, 'inkwire'));
  return folder;
}
