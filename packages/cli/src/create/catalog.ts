import { join } from 'node:path';
import { compile } from '@inkwire/compiler';
import { mostListTokens, toolListCost } from '@inkwire/compiler/hosts';
import { readText, writeAtomically } from '../files/files.js';

/** Hosts accept about this many tools. */
const mostTools = 100;

/** Sets `catalog: search` in a project that was just made from an API file, if its tool list would be too costly. */
export async function addCatalogIfCostly(root: string): Promise<void> {
  const { total, tools } = toolListCost((await compile({ root })).model);
  if (total <= mostListTokens && tools.length <= mostTools) return;
  const file = join(root, 'server.md');
  const reason = `# A list of these ${tools.length} tools would take about ${total} tokens on every turn, so three tools stand in for them.`;
  writeAtomically(file, (readText(file) ?? '').replace(/^openapi:$/m, `${reason}\ncatalog: search\nopenapi:`));
}
