import { join, resolve } from 'node:path';
import type { HookModel } from '@inkwire/compiler/model';
import { readText } from '../files/files.js';
import { codexTrust, isHookHost } from '../hooks/host-config.js';
import { listed } from '../pack/texts.js';
import { count, shellWord } from '../ui/print.js';
import type { Entry } from './entry.js';
import { withHooks } from './hook-entries.js';
import type { Host, System } from './hosts.js';
import { writeConfig } from './write-config.js';

interface Installation {
  id: string;
  host: Host;
  system: System;
  entry: Entry;
  /** Into the user's configuration, and not the project's. */
  isUser: boolean;
  /** Of a file that is new. */
  mode: number;
}

/** PowerShell takes a path in quotes for text, not for a command. */
const nodeCommand = (path: string): string => (process.platform === 'win32' ? 'node' : shellWord(path));

/** Makes a host's configuration hold the project's hooks. Returns their file, and what to tell the user. */
export async function installHooks(
  { id, host, system, entry, isUser, mode }: Installation,
  hooks: HookModel[],
): Promise<{ hookFile?: string; lines: string[] }> {
  const { name, root } = entry;
  if (!host.hooks || !isHookHost(id)) {
    const paths = listed(hooks.map(({ place }) => place.file.path));
    return { lines: paths ? [`Not installed, since Inkwire writes no hooks for ${host.title}: ${paths}.`] : [] };
  }

  const { folder = '.' } = host.hooks;
  const shown = isUser ? join(...host.hooks.user(system, name)) : host.hooks.project(name);
  const hookFile = resolve(root, shown);
  const commandFor = (script: string): string =>
    isUser
      ? `${nodeCommand(entry.command)} ${shellWord(join(root, 'dist', script))}`
      : `node "${folder}/dist/${script}"`;
  const write = (): Promise<boolean> =>
    writeConfig(hookFile, mode, name, (text) => withHooks(text, { host: id, owner: name, hooks, commandFor }));

  if (hooks.length === 0) {
    const hadHooks = readText(hookFile)?.includes(`${id} ${name}`);
    return { lines: hadHooks && (await write()) ? [`Took its hooks out of ${shown}.`] : [] };
  }
  const lines = (await write()) ? [`Put ${count(hooks.length, 'hook')} in ${shown}.`] : [];
  return { hookFile, lines: id === 'codex' ? [...lines, codexTrust] : lines };
}
