import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { suggest } from '@inkwire/compiler/diagnostics';
import { unnamed } from '@inkwire/compiler/model';
import { build } from '../build/build.js';
import { checkEnforceable } from '../hooks/check-enforceable.js';
import { isHookHost } from '../hooks/host-config.js';
import { withEntry } from '../install/entry.js';
import { hosts, userFile } from '../install/hosts.js';
import { installHooks } from '../install/install-hooks.js';
import { json as jsonFormat } from '../install/json.js';
import { nodePath } from '../install/node-path.js';
import { toml } from '../install/toml.js';
import { writeConfig } from '../install/write-config.js';
import { listed } from '../pack/texts.js';
import { variablesOf } from '../pack/variables.js';
import { readDotEnv } from '../project/dot-env.js';
import { isPlugin } from '../project/plugin-folder.js';
import { slugOf } from '../project/slug.js';
import { defineCommand, UsageError } from '../ui/command.js';
import { columns, plain } from '../ui/print.js';
import { conclude } from '../ui/report.js';

/** Projects that were given no name would take each other's entry, so their folders name them. */
function entryName(name: string, root: string): string {
  const chosen = name === unnamed ? basename(root) : name;
  return /^[a-z0-9][\w-]*$/i.test(chosen) ? chosen : slugOf(chosen);
}

function noteOnPlugin(id: string): string {
  const remedy = isHookHost(id) ? ` \`inkwire pack --for ${id}\` makes a plugin that has them.` : '';
  return `The plugin's own hooks and servers are not installed, and its commands, agents and skills are served only over MCP.${remedy}`;
}

export default defineCommand({
  args: ['<host>'],
  flags: {
    user: { description: "Edit the user's configuration, for every project" },
  },
  details:
    `Hosts, and their files in the project:\n${columns([...hosts].map(([name, { project }]) => [name, project?.file ?? 'none: always --user']))}\n\n` +
    "It builds, and points the host at dist/server.js. No value of a variable is written: the server reads the project's .env.",
  async run({ root, json, args: [name = ''], flags }) {
    const id = name === 'gemini-cli' ? 'gemini' : name;
    const host = hosts.get(id);
    if (!host) throw new UsageError(`There is no host \`${name}\`. ${suggest(name, hosts.keys())}`);
    const {
      ok,
      diagnostics,
      compilation: { model },
    } = await build(root);
    if (!ok) return conclude(json, { ok, diagnostics }, '');
    const unenforceable = await checkEnforceable(root, model.hooks, id);
    if (unenforceable.length > 0)
      return conclude(json, { ok: false, diagnostics: [...diagnostics, ...unenforceable] }, '');

    const system = { platform: process.platform, home: homedir(), env: process.env };
    const project = flags.user ? undefined : host.project;
    const file = project ? join(root, project.file) : userFile(host, system);
    const variables = variablesOf(model, 'stdio');
    const entry = {
      name: entryName(model.name, root),
      root,
      command: project ? 'node' : nodePath(),
      script: project ? `${project.folder}/dist/server.js` : join(root, 'dist', 'server.js'),
      variables: variables.map((variable) => variable.name),
    };
    // Others put tokens into a user's file.
    const mode = project ? 0o666 : 0o600;
    const format = file.endsWith('.toml') ? toml : jsonFormat;
    const changed = await writeConfig(file, mode, entry.name, (text) => withEntry(text, format, host, entry));

    const { hookFile, lines: hookLines } = await installHooks(
      { id, host, system, entry, isUser: !project, mode },
      model.hooks,
    );
    const dotEnv = readDotEnv(root);
    const missing = variables
      .filter((variable) => variable.required && !dotEnv[variable.name])
      .map((variable) => variable.name);
    const shown = project?.file ?? file;
    const lines = [
      changed
        ? `Put \`${entry.name}\` in ${shown}. Restart ${host.title} to use it.`
        : `\`${entry.name}\` is already in ${shown}.`,
      ...hookLines,
      ...(isPlugin(root) ? [noteOnPlugin(id)] : []),
      ...(project?.startsHere ? [`Start ${host.title} in the project's folder: it finds the server from there.`] : []),
      ...(missing.length > 0
        ? [`The server needs ${listed(missing)}. Add what the host does not pass on to ${join(root, '.env')}.`]
        : []),
    ];
    return conclude(
      json,
      {
        ok,
        diagnostics,
        host: name,
        file,
        name: entry.name,
        changed,
        missing,
        hookFile,
      },
      plain(lines.join('\n')),
    );
  },
});
