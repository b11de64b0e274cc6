import { type Cache, withoutCache } from './check/cache.js';
import { makesFiles } from './check/files.js';
import { mentionNames } from './check/mention-names.js';
import { readPartials } from './check/partials.js';
import { checkServer } from './check/server.js';
import { checkTools } from './check/tools.js';
import { checkContent } from './content/check-content.js';
import { checkUpdates } from './content/check-updates.js';
import { checkFolderNames } from './content/misnamed-folders.js';
import { pluginFiles } from './content/prompt-files.js';
import { emitProject } from './emit/project.js';
import type { CompilerHost } from './host/host.js';
import type { Compilation } from './model/compilation.js';
import type { EditorHooks } from './model/mentions.js';
import type { LiveDatabases } from './model/sql.js';
import { openProject } from './read/open-project.js';
import { createReporter } from './read/reporter.js';
import { placeOfPath } from './read/walk.js';
import { featureNeeds, type SdkFacts, sdkExports } from './sdk/features.js';
import { importStyleOf } from './sdk/import-style.js';
import { probeSdk } from './sdk/probe.js';
import { openQueryChecker } from './sql/query-checker.js';

export { createCache } from './check/cache.js';

export interface CompileOptions {
  /** The project's folder. */
  root: string;
  /** From `createCache()`. */
  cache?: Cache;
  /** Supplies the project's files. Default: the disk. */
  host?: CompilerHost;
  /** For `inkwire sync`: lets the compile ask live databases. */
  live?: LiveDatabases;
  /** For `inkwire lsp`. Nothing is emitted then. */
  editor?: EditorHooks;
}

type Product = Omit<Compilation, 'ok' | 'diagnostics' | 'inputs'>;

/** Turns a folder of documents into the text of `generated/`. It prints and writes nothing, and never rejects. */
export async function compile({ root, cache, host, live, editor }: CompileOptions): Promise<Compilation> {
  const { report, diagnostics, isSound } = createReporter();
  const project = openProject(root, report, host);
  const { checkQueries, close } = openQueryChecker(project, { live, cache, isTrusted: editor?.isTrusted });
  const product = blankProduct();

  async function runPasses(): Promise<void> {
    // What the installed SDK can do decides what may be asked for, and what is emitted.
    product.sdk = await probeSdk(project);
    // Any template may include a partial.
    const partials = readPartials(project, report);
    // `server.md` declares the variables and the API file that the other documents use.
    const server = checkServer({ project, report, sdk: product.sdk, partials, checkQueries, editor });
    mentionNames(server.context);
    // With a cache, only the documents that have changed are checked again.
    const memoize = cache?.open(server) ?? withoutCache(server.context);
    // Documents and API operations meet in one list of tools.
    const tools = await checkTools(server, memoize);
    // Prompts, resources, skills and hooks, in Inkwire's format or borrowed from a host.
    const content = await checkContent(tools, server.context, memoize);
    product.model = { ...server.settings, ...content, tools };
    // Tools name the resources that they change.
    checkUpdates(product.model, report);
    const isEmpty = [tools, ...Object.values(content)].every((list) => list.length === 0);
    checkFolderNames(server.context, isEmpty);
    if (!isSound() || editor) return;

    // Only a server that makes files carries the code that stores and serves them.
    if (!product.model.files && makesFiles(product.model, project)) product.model.files = {};
    // A plugin may have nothing but servers and hooks of its own.
    if (isEmpty && server.source === undefined && !pluginFiles.some((path) => project.exists(path))) {
      const remedy = 'Add a tool such as `tools/hello.md`, or start a project with `inkwire create`.';
      report('empty-project', placeOfPath('.'), 'This folder has no `server.md` and no documents.', remedy);
    } else {
      // The model becomes a map from path to text.
      Object.assign(product, emitProject(product.model, product.sdk, importStyleOf(project)));
    }
  }

  await runPasses().catch((error: unknown) => {
    const remedy = 'If the cause is not plain from this, please report it with the documents that led to it.';
    report('internal-error', placeOfPath('.'), `The compiler failed: ${String(error)}`, remedy);
  });
  await close();
  return { ok: isSound(), diagnostics: diagnostics(), inputs: project.inputs(), ...product };
}

/** What is returned for each pass that did not run. */
function blankProduct(): Product {
  const allOff = (table: object): object => Object.fromEntries(Object.keys(table).map((key) => [key, false]));
  const lists = {
    callerHeaders: [],
    tools: [],
    prompts: [],
    resources: [],
    resourceTemplates: [],
    skills: [],
    hooks: [],
  };
  return {
    sdk: { version: '', key: '', features: allOff(featureNeeds), exports: allOff(sdkExports) } as SdkFacts,
    model: { name: '', version: '', env: {}, limits: {}, ...lists },
    files: new Map(),
    stubs: new Map(),
    packages: [],
  };
}
