import type { ContentModel } from '../model/content.js';
import { policiesOf, type ServerModel } from '../model/server.js';
import type { RunnableModel, ToolModel } from '../model/tool.js';
import { type Code, call, code, indent, quote } from './printer/code.js';
import type { Module } from './printer/module.js';

const entry = 'inkwire/runtime/policy';

export const ownerTypeNames = ['State', 'Env', 'Tools', 'Content', 'Setup', 'Audit', 'Route'];

/** The features behind `audit`, `rate`, `middleware`, `cache` and `routes`, in the order in which a call meets them. */
export function emitPolicyFeatures(model: ServerModel, module: Module): Code[] {
  const policies = policiesOf(model);
  const load = (file: string): Code => module.loader(file);
  const typed = (name: string, type: string): string => `${module.runtime(entry, name)}<${type}>`;
  const features: Code[] = [];
  if (model.audit === true) features.push(call(module.runtime(entry, 'audit')));
  else if (model.audit) features.push(call(typed('audit', 'State, Env'), load(model.audit)));
  if (policies.some(({ rate }) => rate)) {
    features.push(
      code(module.runtime(entry, 'rateLimits')),
      code(module.runtime('inkwire/runtime/node/counters', 'sharedCounters')),
    );
  }
  if ([model, ...policies].some(({ middleware }) => middleware?.length)) {
    features.push(call(typed('middleware', 'Middleware'), (model.middleware ?? []).map(load)));
  }
  if (policies.some(({ cacheMs }) => cacheMs)) features.push(code(module.runtime(entry, 'cache')));
  if (model.routes?.length) {
    features.push(
      call(
        typed('routes', 'State, Env'),
        model.routes.map(({ file, ...route }) => ({ ...route, load: load(file) })),
      ),
    );
  }
  return features;
}

/** The types of the owner's own files. */
export function declareOwnerTypes(
  { setup, env, auth, middleware }: ServerModel,
  toolModules: ReadonlyMap<ToolModel, Module>,
  module: Module,
): void {
  const type = (name: string): string => module.runtimeType('inkwire/runtime', name, `${name}Of`);
  const state = setup ? `Awaited<ReturnType<typeof import(${quote(module.specifier(setup))}).default>>` : type('State');
  const members = [...toolModules].map(
    ([{ name }, { path }]) => `${quote(name)}: typeof ${module.project(path, 'tool', `${name}_tool`)};`,
  );
  const variables = Object.keys(env)
    .filter((name) => typeof auth !== 'object' || name !== auth.keys)
    .map((name) => `readonly ${quote(name)}: string;`);
  module.add(`/** What handlers get as \`ctx.state\`. */\nexport type State = ${state};`);
  module.add(`/** What handlers get as \`ctx.env\`. */\nexport type Env = ${objectType(variables)};`);
  module.add(`export type Tools = ${objectType(members)};`);
  module.add(`export type Setup = ${type('Setup')}<Env>;
export type Middleware = ${module.runtimeType('inkwire/runtime', 'ServerMiddleware')}<Tools, State, Env${middleware?.length ? ', Content' : ''}>;
export type Audit = ${type('Audit')}<State, Env>;
export type Route = ${type('Route')}<State, Env>;`);
}

/** What the server's middleware sees of prompts and resources. `modules` has the generated file of each that has one. */
export function declareContentType(
  { prompts, resources, resourceTemplates, files }: ContentModel & Pick<ServerModel, 'files'>,
  modules: ReadonlyMap<RunnableModel, Module>,
  module: Module,
): void {
  function membersOf(kind: string, items: { name: string; runnable?: RunnableModel }[]): string[] {
    const member = (name: string, input: string): string => `| { kind: '${kind}'; name: ${name}; input: ${input} }`;
    const typed: string[] = [];
    const plain: string[] = [];
    for (const { name, runnable } of items) {
      const path = runnable && modules.get(runnable)?.path;
      if (path) typed.push(member(quote(name), `import(${quote(module.specifier(path))}).Input`));
      else plain.push(quote(name));
    }
    if (typed.length === 0) return [member('string', 'unknown')];
    return plain.length > 0 ? [...typed, member(plain.join(' | '), 'unknown')] : typed;
  }
  const members = [
    ...membersOf('prompt', prompts),
    ...membersOf('resource', [...resources, ...resourceTemplates, ...(files ? [{ name: 'file' }] : [])]),
  ];
  module.add(`type Content =\n${indent(members.join('\n'))};`);
}

function objectType(members: string[]): string {
  return members.length > 0 ? `{\n${indent(members.join('\n'))}\n}` : 'Record<never, never>';
}
