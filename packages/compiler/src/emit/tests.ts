import { contentExamplesOf, handlersOf, type ServerModel } from '../model/server.js';
import { seededSchemasOf } from '../model/sql.js';
import { testExampleOf } from '../model/tool.js';
import {
  clientPackage,
  type SdkExport,
  type SdkExportId,
  type SdkFacts,
  sdkExports,
  serverPackage,
  specifierOf,
} from '../sdk/features.js';
import { type Code, call, code, literal } from './printer/code.js';
import { Module } from './printer/module.js';
import { importedObject } from './sdk.js';
import { type ServerParts, serverPath, servesTasks } from './server.js';
import { emitToolCase } from './test-cases.js';

const testing = 'inkwire/runtime/testing';

/** `generated/tests/`: what the documents promise, as data. The runtime has the suites that try it. */
export function emitTests(model: ServerModel, sdk: SdkFacts, toolModules: ServerParts['toolModules']): Module[] {
  return [emitServerTest(model, sdk, toolModules), emitSentinel(sdk)];
}

function emitServerTest(model: ServerModel, sdk: SdkFacts, toolModules: ServerParts['toolModules']): Module {
  const module = new Module('generated/tests/server.test.ts');
  const imports: [string, string][] = [
    [clientPackage, 'Client'],
    [serverPackage, 'InMemoryTransport'],
    [`${serverPackage}/stdio`, 'serveStdio'],
  ];
  if (servesTasks(model, sdk)) imports.push([`${clientPackage}/ext/tasks`, 'TasksClientExtension']);
  const catalogued = [...toolModules].filter(([tool]) => tool.catalogued && tool.examples.length > 0);
  const lists = {
    tools: model.tools.filter((tool) => !tool.catalogued).map(emitToolCase),
    catalogued: catalogued.map(([tool, { path }]) => ({
      tool: code(module.project(path, 'tool', `${tool.name}_tool`)),
      toolCase: emitToolCase(tool),
    })),
    prompts: model.prompts.map((prompt) => prompt.name),
    resources: model.resources.map((resource) => resource.uri),
    resourceTemplates: model.resourceTemplates.map((template) => template.uriTemplate),
    content: contentExamplesOf(model).map((item) => ({
      name: item.name,
      examples: item.examples.map((example) => ({ ...testExampleOf(item, example), uri: example.uri })),
    })),
    handlers: handlersOf(model).map((file) => ({ file, load: module.loader(file) })),
  };
  const project = {
    vitest: code(module.packageNamespace('vitest', 'vitest')),
    sdk: importedObject(imports, module),
    definition: code(module.project(serverPath, 'definition')),
    seeds: emitSeeds(model, module),
    here: code('import.meta.url'),
    ...Object.fromEntries(Object.entries(lists).filter(([, items]) => items.length > 0)),
  };
  module.add(`${call(module.runtime(testing, 'testProject'), project).text};`);
  return module;
}

/** Only a project with a `seed` loads the databases' engines in its tests. */
function emitSeeds(model: ServerModel, module: Module): Code | undefined {
  const schemas = seededSchemasOf(model);
  return schemas && call(module.runtime(`${testing}/seeds`, 'seeds'), schemas);
}

function emitSentinel(sdk: SdkFacts): Module {
  const module = new Module('generated/tests/sentinel.test.ts');
  const pinned = Object.entries<SdkExport>(sdkExports)
    .filter(([, wanted]) => !wanted.typeOnly)
    .map(([id, wanted]) => {
      const { meaning, name } = wanted;
      return { meaning, specifier: specifierOf(wanted), name, present: sdk.exports[id as SdkExportId] };
    });
  const vitest = module.packageNamespace('vitest', 'vitest');
  module.add(`const pinned = ${literal(pinned)};`);
  module.add(`${module.runtime(testing, 'testSentinel')}(${vitest}, pinned, import.meta.url);`);
  return module;
}
