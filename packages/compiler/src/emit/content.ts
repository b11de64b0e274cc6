import { FileNames } from '../base/unique-names.js';
import type {
  ArgumentModel,
  ContentModel,
  PromptModel,
  ResourceListing,
  ResourceModel,
  ResourceTemplateModel,
} from '../model/content.js';
import type { PolicyModel } from '../model/policy.js';
import type { ServerModel } from '../model/server.js';
import type { RunnableModel } from '../model/tool.js';
import type { SdkFacts } from '../sdk/features.js';
import { emitBorrowed, emitFile } from './content-files.js';
import { declareContentType } from './owner-code.js';
import { emitPolicy } from './policy.js';
import { type Code, call, code, literal } from './printer/code.js';
import { emitOnce, Module } from './printer/module.js';
import { declareMiddlewareType, emitRunnable } from './runnable.js';
import { emitSdkSubpath } from './sdk.js';

export interface EmittedContent {
  modules: Module[];
  features: Code[];
  handlers: { runnable: RunnableModel; module: Module }[];
}

/** One listing, such as `generated/prompts.ts`, and the folder of modules that it loads on first use. */
class Listing {
  readonly index: Module;
  readonly #folder: string;
  readonly #emitted: EmittedContent;
  readonly #server: Module;
  readonly #fileNames = new FileNames();

  constructor(folder: string, emitted: EmittedContent, server: Module) {
    this.#server = server;
    this.index = new Module(`generated/${folder}.ts`);
    this.#folder = folder;
    this.#emitted = emitted;
    emitted.modules.push(this.index);
  }

  /** Adds the module that `emit` makes of `model`, and returns the function that loads it. */
  lazily(name: string, model: object, emit: (path: string) => Module): Code {
    return this.index.loader(this.#add(name, model, emit).path);
  }

  runnable({ runnable, middleware }: { runnable: RunnableModel } & PolicyModel): Code {
    const module = this.#add(runnable.name, runnable, (path) =>
      emitRunnableModule(runnable, middleware !== undefined, path),
    );
    this.#emitted.handlers.push({ runnable, module });
    return this.index.loader(module.path);
  }

  #add(name: string, model: object, emit: (path: string) => Module): Module {
    const module = emitOnce(model, `generated/${this.#folder}/${this.#fileNames.claim(name)}.ts`, emit);
    this.#emitted.modules.push(module);
    return module;
  }

  /** Exports a list, and returns its name in the server's module. */
  export(name: string, type: string, items: unknown[]): Code | undefined {
    if (items.length === 0) return undefined;
    this.index.add(
      `export const ${name}: ${this.index.runtimeType('inkwire/runtime/content', type)}[] = ${literal(items)};`,
    );
    return code(this.#server.project(this.index.path, name));
  }
}

function emitRunnableModule(runnable: RunnableModel, hasMiddleware: boolean, path: string): Module {
  const module = new Module(path, runnable.place.file.path);
  module.identifiers.claim('runnable');
  const { fields, typeArguments } = emitRunnable(runnable, module);
  if (hasMiddleware) declareMiddlewareType(module);
  module.add(
    `export const runnable: ${module.runtimeType('inkwire/runtime', 'Runnable')}${typeArguments} = ${literal(fields)};`,
  );
  return module;
}

/** The modules of prompts, resources and skills, and the features that serve them from `server`. */
export function emitContent(
  model: ContentModel & Pick<ServerModel, 'files' | 'middleware'>,
  sdk: SdkFacts,
  server: Module,
  views: Code | undefined,
): EmittedContent {
  const emitted: EmittedContent = { modules: [], features: [], handlers: [] };
  const addFeature = (name: string, ...args: unknown[]): void => {
    emitted.features.push(
      call(server.runtime(name === 'skills' ? 'inkwire/runtime/skills' : 'inkwire/runtime/content', name), ...args),
    );
  };

  let prompts: Code | undefined;
  if (model.prompts.length > 0) {
    const listing = new Listing('prompts', emitted, server);
    const entries = model.prompts.map((prompt) => promptEntry(prompt, listing));
    prompts = listing.export('promptList', 'Prompt', entries);
    addFeature('prompts', prompts);
  }

  const lists = resourceLists(model, emitted, server);
  // Before `resources`, whose handlers must replace those that the extension brings.
  if (lists.skillFiles && sdk.features.skills)
    addFeature('skills', lists.skillFiles, emitSdkSubpath('ext/skills', server));
  const unlisted = model.files && [code(server.runtime('inkwire/runtime/files', 'storedFiles'))];
  if (unlisted || views || Object.keys(lists).length > 0) addFeature('resources', { ...lists, views, unlisted });
  if (model.files) emitted.features.push(call(server.runtime('inkwire/runtime/files', 'files'), model.files));
  if ([...model.prompts, ...model.resourceTemplates].some((item) => choicesOf(item.arguments))) {
    addFeature('completions', { prompts, templates: lists.templates });
  }
  if (model.middleware?.length) {
    declareContentType(model, new Map(emitted.handlers.map(({ runnable, module }) => [runnable, module])), server);
  }
  return emitted;
}

function resourceLists(
  { resources, resourceTemplates, skills }: ContentModel,
  emitted: EmittedContent,
  server: Module,
): Partial<Record<'fixed' | 'templates' | 'skillFiles', Code>> {
  const skillFiles = new Set<ResourceModel>(skills.flatMap(({ files }) => files));
  const own = resources.filter((resource) => !skillFiles.has(resource));
  const lists: ReturnType<typeof resourceLists> = {};
  if (own.length + resourceTemplates.length > 0) {
    const listing = new Listing('resources', emitted, server);
    // Templates first: their handlers import their modules, whose names no plain file may take.
    const templates = resourceTemplates.map((template) => templateEntry(template, listing));
    const fixed = own.map((resource) => resourceEntry(resource, listing));
    lists.fixed = listing.export('resourceList', 'Resource', fixed);
    lists.templates = listing.export('templateList', 'ResourceTemplate', templates);
  }
  if (skillFiles.size > 0) {
    const listing = new Listing('skills', emitted, server);
    const entries = [...skillFiles].map((file) => resourceEntry(file, listing));
    lists.skillFiles = listing.export('skillFiles', 'FileResource', entries);
  }
  return lists;
}

function promptEntry(prompt: PromptModel, listing: Listing): unknown {
  const { name, title, description, icons } = prompt;
  const listed = prompt.arguments.map((argument) => ({ ...argument, choices: undefined }));
  const choices = choicesOf(prompt.arguments);
  return {
    name,
    title,
    description,
    icons,
    arguments: listed,
    choices,
    ...emitPolicy(prompt, listing.index),
    load: promptLoader(prompt, listing),
  };
}

function promptLoader(prompt: PromptModel, listing: Listing): Code {
  if (prompt.kind === 'template') return listing.runnable(prompt);
  const { name, text, source } = prompt;
  const load = listing.lazily(name, text, (path) => emitBorrowed(text, path, source));
  return call(
    listing.index.runtime('inkwire/runtime/content', 'borrowed'),
    load,
    ...(text.names.length > 0 ? [text.names] : []),
  );
}

function resourceEntry(resource: ResourceModel, listing: Listing): unknown {
  const listed = { uri: resource.uri, ...described(resource), ...emitPolicy(resource, listing.index) };
  if (resource.kind === 'computed') return { ...listed, compute: listing.runnable(resource) };
  return {
    ...listed,
    alias: resource.alias,
    digest: resource.digest,
    size: resource.content.size,
    load: listing.lazily(resource.name, resource, (path) => emitFile(resource, path)),
  };
}

function templateEntry(template: ResourceTemplateModel, listing: Listing): unknown {
  const { source, path, query } = template.pattern;
  const pattern = { match: call('new RegExp', source), path, query };
  return {
    uriTemplate: template.uriTemplate,
    ...described(template),
    ...emitPolicy(template, listing.index),
    pattern,
    choices: choicesOf(template.arguments),
    compute: listing.runnable(template),
  };
}

function described({ name, title, description, mimeType, icons, annotations, _meta }: ResourceListing): object {
  return { name, title, description, mimeType, icons, annotations, _meta };
}

function choicesOf(all: ArgumentModel[]): object[] | undefined {
  const choices = all.flatMap(({ name, choices: values }) => (values ? [{ argument: name, values }] : []));
  return choices.length > 0 ? choices : undefined;
}
