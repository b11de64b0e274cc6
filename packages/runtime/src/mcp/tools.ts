import type { CallToolResult, InputRequiredResult, McpServer } from '@modelcontextprotocol/server';
import type { App } from '../core/app.js';
import type { Connection, OpenRequest, Outcome } from '../core/call.js';
import { showsDataAlone } from '../core/client-name.js';
import { toToolResult, withNotesInData } from '../core/render/tool-result.js';
import { findTool, listTools } from '../core/sources.js';
import type { Tool } from '../core/tool.js';
import { admit, openRequest, toInputRequired, toProtocolError, unknownName } from './admit.js';
import { listedFor } from './apps.js';
import { refuseCursor } from './cursor.js';
import { listingsFor, resultFor } from './host-losses.js';
import { listingOf, outputSchemaOf, registrationOf } from './listing.js';

/**
 * Serves every source's tools with two handlers. Registering each with the SDK would cost time per tool at the start,
 * and over HTTP on each request.
 */
export function serveTools(app: App, mcpServer: McpServer, connection: Connection): void {
  const { server } = mcpServer;
  if (connection.request?.method !== 'tools/call') {
    server.setRequestHandler('tools/list', async (request, mcp) => {
      refuseCursor(app, request);
      const open = openRequest(mcpServer, connection, mcp);
      const tools = listedFor(app, open, await listTools(app, open.connection));
      return { tools: listingsFor(open, tools.map(listingOf)) };
    });
  }
  server.setRequestHandler('tools/call', async ({ params: { name, arguments: args = {} } }, mcp) => {
    const request = openRequest(mcpServer, connection, mcp);
    const tool = await toolNamed(app, name, request);
    const outcome = await admit(app, request, 'tool', tool, args);
    const reply = toReply(app, outcome);
    if (outcome.type !== 'document') return reply;
    const result = server.projectCallToolResult(resultFor(request, reply as CallToolResult), outputSchemaOf(tool));
    return result.structuredContent !== undefined && showsDataAlone(request)
      ? withNotesInData(outcome.document, result)
      : result;
  });
}

/** For an SDK server that must know a tool itself. The SDK then finds it, and fits its result to the revision. */
export function registerTool(app: App, server: McpServer, connection: Connection, tool: Tool): void {
  const { name } = tool;
  // The SDK takes a name that every object has, such as `constructor`, for one in use, but lets a tool be renamed.
  const inherited = name in Object.prototype;
  const registered = server.registerTool(inherited ? `${name}.new` : name, registrationOf(tool), async (args, mcp) =>
    toReply(app, await admit(app, openRequest(server, connection, mcp), 'tool', tool, args)),
  );
  if (inherited) registered.update({ name });
}

export async function toolNamed(app: App, name: string, request: OpenRequest): Promise<Tool> {
  const tool = await findTool(app, name, request.connection);
  if (tool) return tool;
  throw unknownName(app, 'tool', name, request);
}

function toReply(app: App, outcome: Outcome): CallToolResult | InputRequiredResult {
  if (outcome.type === 'question') return toInputRequired(outcome);
  // The SDK's types have no place for the handle of a task, though its server sends one.
  if (outcome.type === 'task') return outcome.handle as CallToolResult;
  if (outcome.type === 'error' && outcome.rpc) throw toProtocolError(app, outcome, outcome.rpc.code);
  return toToolResult(outcome);
}
