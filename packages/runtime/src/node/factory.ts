import type { AuthInfo, McpRequestContext } from '@modelcontextprotocol/server';
import { openApp, type RunningApp } from '../core/app/open-app.js';
import type { ServerDefinition } from '../core/app.js';
import type { Connection } from '../core/call.js';
import type { Caller } from '../core/context.js';
import { createExtensibleServer } from '../mcp/extensible-server.js';
import { foreignCaller } from '../mcp/foreign-caller.js';
import { loadPlatform } from './platform/environment.js';

/** As the SDK's `serveStdio` and `createMcpHandler` take it. `Server` is the `McpServer` of the project's SDK. */
export type ServerFactory<Server> = (context?: Partial<McpRequestContext>) => Server;

/** The app behind the servers opens on the first call. The annotation lets a bundler drop an unused factory. */
/* @__NO_SIDE_EFFECTS__ */
export function serverFactory<Server>(definition: ServerDefinition, here: string): ServerFactory<Server> {
  let app: RunningApp | undefined;
  return ({ era = 'legacy', authInfo, requestInfo } = {}) => {
    app ??= openApp(definition, loadPlatform(definition, here));
    app.checkEnv(requestInfo ? 'http' : 'stdio');
    const connection: Connection = requestInfo
      ? { era, transport: 'http', caller: authInfo && identify(authInfo), identify }
      : { era, transport: 'stdio', caller: app.stdioCaller() };
    return createExtensibleServer(app, connection) as Server;
  };
}

function identify(authInfo: AuthInfo): Caller {
  // A static import would slow every start.
  return foreignCaller(authInfo, (token) => process.getBuiltinModule('node:crypto').hash('sha256', token));
}
