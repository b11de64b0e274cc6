import type { ClientCapabilities, McpServer } from '@modelcontextprotocol/server';
import type { RunningApp } from '../core/app/open-app.js';
import type { App } from '../core/app.js';
import type { Connection } from '../core/call.js';
import { listTools, reachableTools } from '../core/sources.js';
import type { Tool } from '../core/tool.js';
import { showsApps } from './apps.js';
import { rewriteOutgoing, serverWithFeatures } from './server.js';
import { registerTool } from './tools.js';

/** A server for another program, which may add tools of its own. Nobody else starts the app, so connecting does. */
export function createExtensibleServer(app: RunningApp, connection: Connection): McpServer {
  const server = serverWithFeatures(app, connection);
  if (server.server.getCapabilities().tools) server.server.registerCapabilities({ tools: { listChanged: true } });
  hideAppOnlyTools(app, server);
  const connect = server.connect.bind(server);
  let registering: Promise<void> | undefined;
  server.connect = async (transport) => {
    registering ??= app.start(connection.transport).then(async () => {
      for (const tool of await listTools(app, connection)) registerTool(app, server, connection, tool);
    });
    await registering;
    return connect(transport);
  };
  return server;
}

/** The SDK lists what is registered to every client, and tools are registered before a client has said what it shows. */
function hideAppOnlyTools(app: App, server: McpServer): void {
  const hidden = reachableTools(app).flatMap(({ name, appOnly }) => (appOnly ? name : []));
  if (hidden.length === 0) return;
  /** Requests for the list from a client without Apps. */
  const filtered = new Set<unknown>();
  const { connect } = server;
  server.connect = (transport) => {
    // The SDK calls a handler that it finds here before its own.
    const { onmessage } = transport;
    transport.onmessage = (message, extra) => {
      if ('id' in message && 'method' in message && message.method === 'tools/list') {
        const declared = message.params?._meta?.[app.sdk.CLIENT_CAPABILITIES_META_KEY] as
          | ClientCapabilities
          | undefined;
        if (!showsApps(declared ?? server.server.getClientCapabilities())) filtered.add(message.id);
      }
      onmessage?.(message, extra);
    };
    return connect.call(server, transport);
  };
  rewriteOutgoing(server, (message) => {
    if ('method' in message || !filtered.delete(message.id) || !('result' in message)) return message;
    const tools = (message.result.tools as Tool[]).filter(({ name }) => !hidden.includes(name));
    return { ...message, result: { ...message.result, tools } };
  });
}
