import { FileNames } from '../base/unique-names.js';
import type { Compilation } from '../model/compilation.js';
import type { ServerModel } from '../model/server.js';
import { answersPath, sqlActionsOf } from '../model/sql.js';
import type { SdkFacts } from '../sdk/features.js';
import type { ImportStyle } from '../sdk/import-style.js';
import { type Lock, lockEntryOf, lockPath, lockVersion } from '../sdk/lock.js';
import { packageName } from '../sdk/packages.js';
import { printAnswers } from '../sql/answers.js';
import { emitMounts } from './actions/mounted.js';
import { emitApiSchemas } from './api-schemas.js';
import { emitContent } from './content.js';
import { emitHookStubs, emitHooks } from './hooks.js';
import { ownerTypeNames } from './owner-code.js';
import { emitOnce, Module } from './printer/module.js';
import { emitSdk } from './sdk.js';
import { emitHttpHandler, emitMain, emitServer, serverPath } from './server.js';
import { emitStubs } from './stub.js';
import { emitTests } from './tests.js';
import { emitTool } from './tool.js';
import { emitTripwire } from './tripwire.js';
import { emitViews } from './views.js';

type EmittedProject = Pick<Compilation, 'files' | 'stubs' | 'packages'>;

/** The whole of `generated/`, as a map from path to text. */
export function emitProject(model: ServerModel, sdk: SdkFacts, imports: ImportStyle): EmittedProject {
  const fileNames = new FileNames();
  const toolModules = new Map(
    model.tools.map((tool) => {
      const path = `generated/tools/${fileNames.claim(tool.name)}.ts`;
      return [tool, emitOnce(tool, path, () => emitTool(tool, path))];
    }),
  );
  const server = new Module(serverPath);
  for (const declared of ['definition', 'createServer', ...ownerTypeNames]) server.identifiers.claim(declared);
  const views = emitViews(toolModules, server);
  const content = emitContent(model, sdk, server, views.resources);
  emitServer(model, sdk, { toolModules, contentFeatures: content.features }, server);

  const modules = [
    server,
    emitSdk(),
    emitMain(),
    emitHttpHandler(),
    emitTripwire(sdk),
    ...emitApiSchemas(model.tools),
    ...emitMounts(model),
    ...emitTests(model, sdk, toolModules),
  ].concat([...toolModules.values()], content.modules, views.modules, emitHooks(model.hooks));
  modules.sort((a, b) => (a.path < b.path ? -1 : 1));

  const lock: Lock = { version: lockVersion, server: model.name, sdk, files: {} };
  const files = new Map<string, string>();
  for (const module of modules) {
    const { text, digests } = printOnce(module, imports);
    files.set(module.path, text);
    lock.files[module.path] = digests;
  }
  const answers = sqlActionsOf(model).flatMap(({ answer }) => (answer && !answer.syncedFrom ? answer : []));
  if (answers.length > 0) {
    const text = printAnswers(answers);
    files.set(answersPath, text);
    lock.files[answersPath] = lockEntryOf(text);
  }
  files.set(lockPath, `${JSON.stringify(lock, null, 2)}\n`);

  const stubs = [
    ...emitHookStubs(model.hooks),
    ...[...toolModules].flatMap(([tool, module]) => emitStubs(tool, module)),
    ...content.handlers.flatMap(({ runnable, module }) => emitStubs(runnable, module)),
  ];
  // Of the steps that share a handler, the first sees least, so its type suits the others too.
  return {
    files,
    stubs: new Map(stubs.toReversed()),
    packages: packageNames(modules.flatMap((module) => [...module.packages])),
  };
}

// An unchanged document's module is the same object on a recompile.
const printed = new WeakMap<Module, Printed>();

interface Printed {
  imports: ImportStyle;
  text: string;
  digests: string;
}

function printOnce(module: Module, imports: ImportStyle): Printed {
  const known = printed.get(module);
  if (known?.imports === imports) return known;
  const text = module.toString(imports);
  const fresh = { imports, text, digests: lockEntryOf(text) };
  printed.set(module, fresh);
  return fresh;
}

function packageNames(specifiers: string[]): string[] {
  const external = specifiers.filter((specifier) => !specifier.startsWith('node:'));
  return [...new Set(external.map(packageName))].sort();
}
