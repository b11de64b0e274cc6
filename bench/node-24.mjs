// The peers need Node 22 or later, for themselves and for their compile cache. All figures are from Node 24.
import { spawnSync } from 'node:child_process';
import { delimiter, dirname } from 'node:path';
import { condaProgram, installerEnv } from './install.mjs';

/** Under an older Node, runs this command again under one that micromamba installs, and exits. */
export function ensureNode24() {
  if (Number.parseInt(process.versions.node, 10) >= 24) return;
  const node = condaProgram('node-24', 'nodejs=24', 'node');
  if (!node) throw new Error('The benchmark needs Node 24, or micromamba to install it.');
  const env = { ...installerEnv, PATH: [dirname(node), process.env.PATH].join(delimiter) };
  process.exit(spawnSync(node, process.argv.slice(1), { env, stdio: 'inherit' }).status ?? 1);
}
