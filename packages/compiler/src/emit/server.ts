import { runtimeVersion } from '@inkwire/runtime/internal/core';
import { actionsOf, runnablesOf, type ServerModel } from '../model/server.js';
import type { ToolModel } from '../model/tool.js';
import { asks } from '../model/tool.js';
import type { SdkFacts } from '../sdk/features.js';
import { emitAuth, emitSignInFeatures } from './auth.js';
import { declareOwnerTypes, emitPolicyFeatures } from './owner-code.js';
import { type Code, call, code, literal, unlessEmpty } from './printer/code.js';
import { Module } from './printer/module.js';
import { emitSdkSubpath, sdkPath } from './sdk.js';

export const serverPath = 'generated/server.ts';

export function servesTasks(model: ServerModel, sdk: SdkFacts): boolean {
  return sdk.features.tasks && model.tools.some((tool) => tool.task);
}

/** Whether the runtime itself sends HTTP requests. Handlers have the global `fetch`. */
function sendsRequests(model: ServerModel): boolean {
  const { auth, connections, mounts = [] } = model;
  if (connections || (typeof auth === 'object' && (auth.oauth || auth.login))) return true;
  return (
    mounts.some(({ address }) => 'url' in address) || actionsOf(model).some(({ action }) => action.kind === 'http')
  );
}

export interface ServerParts {
  toolModules: ReadonlyMap<ToolModel, Module>;
  contentFeatures: Code[];
}

/** Fills `generated/server.ts`: everything that the documents say, and `createServer`. */
export function emitServer(model: ServerModel, sdk: SdkFacts, parts: ServerParts, module: Module): void {
  const serverFactory = module.runtime('inkwire/runtime/node', 'serverFactory');
  const features = [
    ...emitPolicyFeatures(model, module),
    ...emitSignInFeatures(model, module),
    ...parts.contentFeatures,
  ];
  if (model.tools.some((tool) => tool.updates?.length)) {
    features.push(code(module.runtime('inkwire/runtime/content', 'subscriptions')));
  }
  // Before `tasks`, which stores what it notes of the client.
  if (model.tools.some(({ view, appOnly }) => view || appOnly)) {
    features.push(code(module.runtime('inkwire/runtime/views', 'views')));
  }
  const catalogued = toolList(parts.toolModules, (tool) => tool.catalogued, module);
  // Where one listing is abridged, the model may ask about any operation.
  const hasCatalog = model.tools.some((tool) => tool.catalogued || tool.abridged);
  const described = toolList(
    parts.toolModules,
    (tool) => hasCatalog && !tool.catalogued && (tool.abridged || tool.input.shared),
    module,
  );
  if (hasCatalog) features.push(call(module.runtime('inkwire/runtime/catalog', 'catalog'), catalogued, described));
  if (runnablesOf(model).some(asks) || model.connections || model.mounts)
    features.push(code(module.runtime('inkwire/runtime/node/state', 'acceptances')));
  if (servesTasks(model, sdk))
    features.push(call(module.runtime('inkwire/runtime/tasks', 'tasks'), emitSdkSubpath('ext/tasks', module)));
  if (model.tools.some((tool) => tool.handoff))
    features.push(code(module.runtime('inkwire/runtime/handoffs', 'handoffs')));

  const sdkName = module.projectNamespace(sdkPath, 'sdk');
  const { name, version, title, description, instructions } = model;
  const definition = {
    runtimeVersion,
    sdk: code(sdkName),
    info: { name, version, title, description },
    instructions,
    env: unlessEmpty(model.env),
    limits: unlessEmpty(model.limits),
    auth: model.auth && emitAuth(model.auth, module),
    ignoreArguments: model.ignoreArguments,
    callerHeaders: unlessEmpty(model.callerHeaders),
    openTelemetry: sdk.features.openTelemetry || undefined,
    createHttpClient: sendsRequests(model)
      ? code(module.runtime('inkwire/runtime/node/fetch', 'proxiedClient'))
      : undefined,
    setup: model.setup && { file: model.setup, load: module.loader(model.setup) },
    tools: toolList(parts.toolModules, (tool) => !tool.catalogued, module),
    features: unlessEmpty(features),
  };
  declareOwnerTypes(model, parts.toolModules, module);
  module.add(
    `export const definition: ${module.runtimeType('inkwire/runtime', 'ServerDefinition')}<State, Tools, Env> = ${literal(definition)};`,
  );
  module.add(`/** A factory of SDK servers, as \`serveStdio\` and \`createMcpHandler\` take it. */
export const createServer = ${serverFactory}<${sdkName}.McpServer>(definition, import.meta.url);`);
}

function toolList(
  toolModules: ServerParts['toolModules'],
  isWanted: (tool: ToolModel) => unknown,
  module: Module,
): Code[] {
  return [...toolModules]
    .filter(([tool]) => isWanted(tool))
    .map(([tool, { path }]) => code(module.project(path, 'tool', `${tool.name}_tool`)));
}

/** `generated/main.ts`, which `inkwire build` bundles. */
export function emitMain(): Module {
  const module = new Module('generated/main.ts');
  module.add('// In a CommonJS package, a bundler takes a file with no export for CommonJS.\nexport {};');
  const args = [
    code(module.project(serverPath, 'definition')),
    emitSdkSubpath('stdio', module),
    code('import.meta.url'),
  ];
  module.add(`${call(module.runtime('inkwire/runtime/node', 'main'), ...args).text};`);
  return module;
}

/** `generated/handler.ts`. It is apart from `server.ts` so that a stdio server loads no HTTP code. */
export function emitHttpHandler(): Module {
  const module = new Module('generated/handler.ts');
  const factory = module.runtime('inkwire/runtime/node/handler', 'handlerFactory');
  module.add(`/** Makes the HTTP handler to mount in an app of your own. */
export const createHandler = ${factory}(${module.project(serverPath, 'definition')}, import.meta.url);`);
  return module;
}
