import { FileNames } from '../base/unique-names.js';
import type { ToolModel } from '../model/tool.js';
import { type Code, call, code, indent, literal, quote } from './printer/code.js';
import { emitOnce, Module } from './printer/module.js';
import { declareType } from './types.js';

const entry = 'inkwire/runtime/views';

export interface EmittedViews {
  modules: Module[];
  /** The list of their resources, in the server's module. */
  resources?: Code;
}

/** `generated/views.ts`, a module for each view's document, and the types that custom views get. */
export function emitViews(toolModules: ReadonlyMap<ToolModel, Module>, server: Module): EmittedViews {
  const index = new Module('generated/views.ts');
  const modules = [index];
  const fileNames = new FileNames();
  const resources = [...toolModules.keys()].flatMap(({ name, place, roles, public: open, view }) => {
    if (!view) return [];
    const page = emitOnce(view, `generated/views/${fileNames.claim(name)}.ts`, (path) => {
      const module = new Module(path, view.file ?? place.file.path);
      module.add(`export default ${quote(view.document)};`);
      return module;
    });
    modules.push(page);
    const scripts = view.scripts.map((script) => code(`() => import(${quote(`${entry}/${script}`)})`));
    const document = index.loader(page.path);
    const listed = { uri: view.uri, name: `${name}_view`, roles, public: open, ui: view.ui, document, scripts };
    return [call(index.runtime(entry, 'viewResource'), listed)];
  });
  if (resources.length === 0) return { modules: [] };
  index.add(`export const viewList = ${literal(resources)};`);
  if ([...toolModules.keys()].some(({ view }) => view?.file)) modules.push(emitViewTypes(toolModules));
  return { modules, resources: code(server.project(index.path, 'viewList')) };
}

function emitViewTypes(toolModules: ReadonlyMap<ToolModel, Module>): Module {
  const module = new Module('generated/view-types.ts');
  const json = module.package('inkwire/view', 'Json', { typeOnly: true });
  const members = [...toolModules].flatMap(([tool, { path }]) => {
    if (tool.catalogued) return [];
    const input = module.identifiers.claim(`Arguments of ${tool.name}`);
    // As an output, since whoever calls may leave out a field that has a default.
    declareType(input, tool.input.json, 'output', module);
    const isSent = tool.view?.file || tool.appOnly || (tool.output && (tool.structured || !tool.body));
    const output =
      isSent && !tool.handoff
        ? `${json}<${module.projectType(path, 'Output', `Output of ${tool.name}`)}>`
        : 'undefined';
    return [`${quote(tool.name)}: { input: ${input}; output: ${output} };`];
  });
  module.add(`declare module 'inkwire/view' {\n${indent(`interface Tools {\n${indent(members.join('\n'))}\n}`)}\n}`);
  return module;
}
