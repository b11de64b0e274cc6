import type { OpenRequest } from './call.js';

const clientInfoKey = 'io.modelcontextprotocol/clientInfo';

/** What the client calls itself, such as `claude-code`. */
export function clientName({ mcp, server, connection }: OpenRequest): string | undefined {
  if (connection.era === 'legacy') return server.server.getClientVersion()?.name;
  return (mcp.mcpReq.envelope as Record<string, { name?: string } | undefined> | undefined)?.[clientInfoKey]?.name;
}

/** These hosts give their model `structuredContent` and none of the text. */
export function showsDataAlone(request: OpenRequest): boolean {
  return /^(claude-code$|codex-mcp-client$|Visual Studio Code)/.test(clientName(request) ?? '');
}
