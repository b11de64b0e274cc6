import type { Compilation } from '@inkwire/compiler';
import { unnamed } from '@inkwire/compiler/model';
import { lockPath } from '@inkwire/compiler/project';
import { packedMarker } from '@inkwire/runtime/internal/node';
import type { Dist } from '../build/lay-out.js';
import { readManifest } from '../project/packages.js';
import { isPlugin, pluginFolder } from '../project/plugin-folder.js';
import { ProjectFiles, packedFile } from '../project/project-files.js';
import { Failure } from '../ui/command.js';
import { aboutOf } from './about.js';
import { nativeOf } from './native.js';
import { neededFiles } from './needed-files.js';
import { type Need, needsOf } from './needs.js';
import { refuseSecrets, refuseWrittenSecrets } from './secrets.js';
import { type Bundle, jsonFile, type PackedFiles, serverFolder, type Target, textFile } from './target.js';
import { bundleTexts } from './texts.js';
import { variablesOf } from './variables.js';

export interface Assembled extends Bundle {
  /** The project's own files that the server takes along. */
  carried: string[];
  notes: string[];
}

/** By the lock the server knows the folder above dist/ for its project's, so relative paths mean what they did. */
function builtFiles({ launcher, files, copies }: Dist, compilation: Compilation): PackedFiles {
  const built: PackedFiles = new Map([
    ['dist/server.js', { ...textFile(launcher), executable: true }],
    ['dist/package.json', jsonFile({ type: 'commonjs' })],
    [lockPath, textFile(compilation.files.get(lockPath) ?? '')],
    [packedMarker, jsonFile({ version: 1 })],
  ]);
  for (const [path, content] of files) built.set(`dist/${path}`, { data: Buffer.from(content) });
  for (const [path, file] of copies) built.set(`dist/${path}`, packedFile(file));
  return built;
}

/** Makes a bundle in memory. `out` is where it will go, from the project's folder. */
export function assemble(target: Target, root: string, out: string, compilation: Compilation, dist: Dist): Assembled {
  const { model } = compilation;
  refuseWrittenSecrets(model);
  const notes = new Set<string>();
  const note = (text: string): void => void notes.add(text);
  const project = new ProjectFiles(root, out);
  const needs = [
    ...[...project.listed].map((path): Need => ({ kind: 'word', path, by: 'package.json' })),
    ...needsOf(model),
  ];
  const about = aboutOf(root, model);
  if (model.name === unnamed) {
    const advice = 'A bundle finds its state again after an update by its name. Give the server a `name` in server.md.';
    if (needs.some(({ kind }) => kind === 'written-database')) throw new Failure(advice);
    if (about.name === unnamed) note(`The bundle is named \`${unnamed}\`. ${advice}`);
  }
  const carried = neededFiles(project, needs, note, isPlugin(root) ? pluginFolder(root, project).kept : []);
  // Node decides by it whether a script is an ES module.
  const manifest = jsonFile({ type: readManifest(root)?.type });
  const own = new Map([['package.json', manifest], ...carried, ...builtFiles(dist, compilation)]);
  refuseSecrets(root, model, own);

  const server = new Map([...own].map(([path, file]) => [`${serverFolder}/${path}`, file]));
  const source = {
    root,
    model,
    about,
    project,
    server,
    variables: variablesOf(model, 'stdio'),
    native: nativeOf(dist),
    note,
  };
  const bundle = { variables: source.variables, ...target(source) };
  const files = new Map([
    ...project.licences(),
    // A plugin's own README takes the place of this one.
    ...bundleTexts('base', { ...about, usage: bundle.steps, ...bundle }),
    ...bundle.files,
  ]);
  const checked = new Set(own.values());
  refuseSecrets(root, model, new Map([...files].filter(([, file]) => !checked.has(file))));
  // Packages have too many files to list.
  const shown = new Set([...carried.keys()].map((path) => path.replace(/(?<=(^|\/)node_modules\/).*/, '')));
  return { ...bundle, files, carried: [...shown].sort(), notes: [...notes] };
}
