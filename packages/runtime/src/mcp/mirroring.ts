import type { App } from '../core/app.js';
import { reachableTools } from '../core/sources.js';
import { listed, type Tool } from '../core/tool.js';

/** The tool of that name, if some argument of it is repeated in an HTTP header. */
export function mirroringTool(app: App, name: unknown): Tool | undefined {
  const known = app.shared(mirroringTool, () => new Map<unknown, Tool | undefined>());
  if (known.has(name)) return known.get(name);
  const tool = reachableTools(app).find((reachable) => reachable.name === name);
  if (!tool) return undefined;
  known.set(name, JSON.stringify(listed(tool.input)).includes('x-mcp-header') ? tool : undefined);
  return known.get(name);
}
