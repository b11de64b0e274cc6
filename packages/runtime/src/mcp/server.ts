import type { ClientCapabilities, McpServer } from '@modelcontextprotocol/server';
import { isVisible } from '../core/access.js';
import type { RunningApp } from '../core/app/open-app.js';
import type { App } from '../core/app.js';
import type { Connection } from '../core/call.js';
import { listTools, reachableTools } from '../core/sources.js';
import type { Tool } from '../core/tool.js';
import { showsApps } from './apps.js';
import type { TransportConnection } from './connection.js';
import { fitToRevision } from './revisions.js';
import { serverOptions } from './server-options.js';
import { registerTool, serveTools } from './tools.js';

/** The SDK's server for one connection. */
export function createServer(app: App, connection: TransportConnection): McpServer {
  const server = serverWithFeatures(app, connection);
  if (!server.server.getCapabilities().tools) return server;
  serveTools(app, server, connection);
  // The SDK holds headers to the arguments that they repeat, but only for a tool that it knows.
  const mirroring = connection.request?.mirroring;
  if (mirroring && isVisible(mirroring, connection)) registerTool(app, server, connection, mirroring);
  return server;
}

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

function serverWithFeatures(app: App, connection: TransportConnection): McpServer {
  const server = new app.sdk.McpServer(app.definition.info, serverOptions(app, connection));
  server.server.onerror = (error) => app.log.warn(error.message);
  for (const hooks of app.hooks) hooks.install?.(server, connection);
  const { era, revision, beforeSend } = connection;
  if (beforeSend) rewriteOutgoing(server, beforeSend);
  if (era === 'legacy') {
    rewriteOutgoing(server, (message) =>
      fitToRevision(message, server.server.getNegotiatedProtocolVersion() ?? revision),
    );
  }
  return server;
}

/** The SDK encodes a reply after all handlers and middleware, so only its transport sees the final form. */
function rewriteOutgoing(server: McpServer, rewrite: NonNullable<TransportConnection['beforeSend']>): void {
  const { connect } = server;
  server.connect = (transport) => {
    const { send } = transport;
    transport.send = (message, options) => {
      const rewritten = rewrite(message);
      return rewritten ? send.call(transport, rewritten, options) : Promise.resolve();
    };
    return connect.call(server, transport);
  };
}
