import type { Report } from '../diagnostics/diagnostic.js';
import type { ToolModel } from '../model/tool.js';
import type { Api } from '../openapi/load.js';
import type { Document } from '../read/document.js';
import { readDocument } from '../read/front-matter.js';
import { documentsIn } from '../read/names.js';
import type { Project } from '../read/project.js';
import { placeOfPath } from '../read/walk.js';
import { abridgeTools } from '../schema/abridge.js';
import type { Memoize } from './cache.js';
import { mountedTools } from './mounted-tools.js';
import type { CheckedServer } from './server.js';
import type { CheckContext } from './shared/context.js';
import { checkTool } from './tool.js';
import { checkDistinctNames } from './tool-names.js';
import { checkViewCalls } from './views/actions.js';

/** A document with `operation` or `tool`, which can only be checked together with the API file or the mounts. */
interface Refinement {
  name: string;
  document: Document;
}

/** Stands in for an API file whose faults were reported. */
const faultyApi: Api = { refine: () => undefined, tools: () => [] };

/** The tools of `tools/`, and those of the API file and of mounted servers. */
export async function checkTools(server: CheckedServer, memoize: Memoize): Promise<ToolModel[]> {
  const { project, report } = server.context;
  const tools: ToolModel[] = [];
  const refinements: Refinement[] = [];
  for (const { path, name } of documentsIn(project, 'tools')) {
    const file = project.text(path);
    if (!file) continue;
    const result = await memoize(path, file.text, async (context) => {
      const document = readDocument(file, context.report);
      if (document && ['operation', 'tool'].some((key) => key in document.frontMatter.value)) return { name, document };
      return document && checkTool(name, document, {}, context);
    });
    if (result && 'document' in result) refinements.push(result);
    else if (result) tools.push(result);
  }

  const refining = JSON.stringify(refinements.map(({ document }) => document.file));
  const imported = await memoize('imported', refining, (context) => checkImportedTools(server, refinements, context));
  warnOfStrays(project, report);
  const all = [...tools, ...imported];
  checkDistinctNames(all, report);
  checkViewCalls(all, report);
  return all;
}

/** Markdown under another extension, such as the `.md.txt` that Notepad makes. */
function warnOfStrays(project: Project, report: Report): void {
  for (const path of project.list('tools').filter((file) => /\.(?:markdown|mdx|md\.txt)$/i.test(file))) {
    report(
      'not-a-document',
      placeOfPath(path),
      'Only a `.md` file is a tool, so this is none.',
      'End its name in `.md`.',
    );
  }
}

async function checkImportedTools(
  { api: settings, mount, catalog }: CheckedServer,
  refinements: Refinement[],
  context: CheckContext,
): Promise<ToolModel[]> {
  let api = settings && faultyApi;
  if (settings?.openapi) {
    const { loadApi } = await import('../openapi/load.js');
    api = (await loadApi(settings.openapi, { catalog }, context)) ?? faultyApi;
  }
  const mounted = mountedTools(mount, catalog, context);
  const refined: ToolModel[] = [];
  for (const { name, document } of refinements)
    refined.push(await checkTool(name, document, { api, mounted }, context));
  return abridgeTools([...refined, ...(api?.tools() ?? []), ...(await mounted.tools())]);
}
