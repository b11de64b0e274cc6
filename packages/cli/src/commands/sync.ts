import { join } from 'node:path';
import type { Diagnostic } from '@inkwire/compiler/diagnostics';
import { suggest } from '@inkwire/compiler/diagnostics';
import { readJson, writeAtomically } from '../files/files.js';
import { readDotEnv } from '../project/dot-env.js';
import { syncDatabases } from '../sync/databases.js';
import { syncMounts } from '../sync/mounts.js';
import type { SyncSource } from '../sync/source.js';
import { defineCommand, UsageError } from '../ui/command.js';
import { conclude } from '../ui/report.js';

/** In this order, and each sees the files that those before it wrote. */
const sources: SyncSource[] = [syncMounts, syncDatabases];

/** A formatter may have laid the file out anew. */
function isCurrent(path: string, text: string): boolean {
  return JSON.stringify(readJson(path)) === JSON.stringify(JSON.parse(text));
}

export default defineCommand({
  args: ['[name]'],
  flags: {
    check: { description: 'Write nothing, and fail if a saved file is out of date' },
    url: { value: 'url', description: 'Ask this address in place of the one in server.md' },
    header: { value: 'Name: value', description: 'Send this header to the mounted server that is named' },
  },
  details:
    'A database only prepares queries, and a mounted server only lists its tools. Commit the files that are written.',
  async run({ root, json, args: [name], flags }) {
    const flag = (['url', 'header'] as const).find((key) => flags[key] !== undefined);
    if (flag && name === undefined)
      throw new UsageError(`\`--${flag}\` needs a name: \`inkwire sync <name> --${flag} …\`.`);
    const [, headerName, headerValue = ''] = /^([\w-]+):\s*(.*)$/.exec(flags.header ?? '') ?? [];
    if (flags.header !== undefined && !headerName) throw new UsageError('Write `--header "Name: value"`.');
    const headers = headerName ? { [headerName.toLowerCase()]: headerValue } : {};
    const request = { root, variables: { ...readDotEnv(root), ...process.env }, name, url: flags.url, headers };
    const [names, current, changed]: [string[], string[], string[]] = [[], [], []];
    const diagnostics: Diagnostic[] = [];
    for (const source of sources) {
      const result = await source(request);
      names.push(...result.names);
      diagnostics.push(...result.diagnostics);
      if (result.diagnostics.some(({ severity }) => severity === 'error')) break;
      for (const [path, text] of result.files) {
        const isChanged = !isCurrent(join(root, path), text);
        (isChanged ? changed : current).push(path);
        if (isChanged && !flags.check) writeAtomically(join(root, path), text);
      }
    }
    const isSound = diagnostics.every(({ severity }) => severity !== 'error');
    if (isSound && name !== undefined && !names.includes(name)) {
      throw new UsageError(
        `\`server.md\` has nothing named \`${name}\` to ask. ${names.length > 0 ? suggest(name, names) : ''}`.trim(),
      );
    }
    const [written, stale] = flags.check ? [[], changed] : [changed, []];
    if (!json)
      for (const path of stale) console.error(`${path} is out of date. Run \`inkwire sync\`, and commit the result.`);
    const lines = [...written.map((path) => `Wrote ${path}.`), ...current.map((path) => `${path} is up to date.`)];
    const outcome = { ok: isSound && stale.length === 0, diagnostics, written, stale };
    return conclude(json, outcome, lines.join('\n') || 'Nothing needs asking.');
  },
});
