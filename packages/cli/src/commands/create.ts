import { mkdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { getUserAgent } from 'package-manager-detector';
import { addCatalogIfCostly } from '../create/catalog.js';
import { choose, projectTemplates, suggestedFolder } from '../create/choices.js';
import { scaffold } from '../create/scaffold.js';
import { joinWorkspace } from '../create/workspace.js';
import { writeAtomically } from '../files/files.js';
import { listed } from '../pack/texts.js';
import { generate } from '../project/generate.js';
import { commandFor, install, packageManagerOf } from '../project/package-manager.js';
import { nodeLinker } from '../project/plug-and-play.js';
import { describeServer } from '../project/summary.js';
import { defineCommand } from '../ui/command.js';
import { columns, isInteractive, plain, shellWord } from '../ui/print.js';
import { conclude } from '../ui/report.js';

export default defineCommand({
  args: ['[dir]'],
  flags: {
    template: { short: 't', value: 'name', description: 'Start from a template' },
    from: { value: 'path', description: 'Start from an OpenAPI file, or a folder of documents' },
    'no-install': { description: 'Do not install packages' },
    yes: { short: 'y', description: 'Ask nothing, and take the defaults' },
  },
  details: `Templates:\n${columns(Object.entries(projectTemplates))}`,
  async run({ root, json, args, flags }) {
    const named = args[0] ?? (flags.yes ? suggestedFolder : undefined);
    const given = { ...flags, folder: named, install: flags['no-install'] ? false : undefined };
    const choices = await choose(root, given, isInteractive() && !flags.yes && !json);
    const { folder } = choices;
    const workspace = joinWorkspace(folder);
    mkdirSync(folder, { recursive: true });
    if (workspace?.edited) console.error(`Added the project to ${workspace.edited}.`);
    const agent = workspace ? await packageManagerOf(workspace.folder) : (getUserAgent() ?? 'npm');
    const commands = {
      install: commandFor(agent, 'install').join(' '),
      run: commandFor(agent, 'run').join(' '),
      inkwire: commandFor(agent, 'execute-local', ['inkwire']).join(' '),
    };
    const left = scaffold(choices, commands);
    if (left.length > 0) console.error(plain(`Not copied, since they may be private: ${listed(left)}.`));
    if (!workspace && agent.startsWith('yarn')) writeAtomically(join(folder, '.yarnrc.yml'), `${nodeLinker}\n`);

    const installed = choices.install && install(agent, workspace?.folder ?? folder);
    // `yarn create` runs under Plug'n'Play, where the only SDK that the compiler can read is the project's.
    const canCompile = installed || !process.versions.pnp;
    if (canCompile && choices.api) await addCatalogIfCostly(folder);
    const generated = canCompile ? await generate(folder) : undefined;
    const { ok = true, diagnostics = [] } = generated ?? {};

    const shown = relative(process.cwd(), folder);
    const steps = [
      ...(shown ? [`cd ${shellWord(shown)}`] : []),
      ...(installed ? [] : [commands.install]),
      ...(generated ? [] : [`${commands.run} generate`]),
      `${commands.run} test`,
      `${commands.inkwire} list`,
      `${commands.inkwire} dev --http`,
    ];
    const holding = generated ? ` with ${describeServer(generated.compilation.model)}` : '';
    const summary = `Created ${shown || '.'}${holding}. Next:\n\n  ${steps.join('\n  ')}`;
    const failedInstall = choices.install && !installed;
    const outcome = { ok: ok && !failedInstall, diagnostics, folder, packageManager: agent, installed };
    const code = conclude(json, outcome, summary);
    if (failedInstall)
      console.error(`The project is in ${folder}, but \`${commands.install}\` failed. Run it again there.`);
    if (!ok)
      console.error(`The project is in ${folder}. Correct the above, then run \`${commands.run} generate\` there.`);
    return code;
  },
});
