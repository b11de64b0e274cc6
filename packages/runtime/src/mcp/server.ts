import type { McpServer } from '@modelcontextprotocol/server';
import { isVisible } from '../core/access.js';
import type { App } from '../core/app.js';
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

/** An SDK server with all but the tools. */
export function serverWithFeatures(app: App, connection: TransportConnection): McpServer {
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
export function rewriteOutgoing(server: McpServer, rewrite: NonNullable<TransportConnection['beforeSend']>): void {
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
