import { textHandler, zodShape } from '../workload.mjs';

/** The SDK and Zod by hand, in both generations. The schemas are built once, outside the server factory. */
export const sdk = {
  name: 'SDK by hand',
  folder: 'sdk',
  packages: [
    '@modelcontextprotocol/server@2.6.0',
    '@modelcontextprotocol/node@2.1.2',
    'zod@4.6.7',
    'jose@6.3.1',
    'libsql@0.5.29',
  ],
  files: (tools) => ({
    'server.mjs': `import { McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
const tools = [
${tools.map((tool) => `['${tool.name}', '${tool.description}', z.object(${zodShape(tool)}), ${textHandler(tool)}],`).join('\n')}
];
export function makeServer() {
  const server = new McpServer({ name: 'bench', version: '1.0.0' });
  for (const [name, description, inputSchema, run] of tools) server.registerTool(name, { description, inputSchema }, run);
  return server;
}`,
    'stdio.mjs': `import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { makeServer } from './server.mjs';
serveStdio(makeServer);`,
    'connected.mjs': `import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { makeServer } from './server.mjs';
await makeServer().connect(new StdioServerTransport());`,
    'http.mjs': `import http from 'node:http';
import * as node from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { makeServer } from './server.mjs';
const guards = [node.localhostHostValidation(), node.localhostOriginValidation()];
const serve = node.toNodeHandler(createMcpHandler(makeServer));
const { PORT, ISSUER, AUDIENCE } = process.env;
const jose = ISSUER && (await import('jose'));
const keys = ISSUER && jose.createRemoteJWKSet(new URL('/jwks', ISSUER));
http.createServer(async (request, response) => {
  if (!guards.every((guard) => guard(request, response))) return;
  try {
    if (keys) await jose.jwtVerify(request.headers.authorization.slice(7), keys, { issuer: ISSUER, audience: AUDIENCE });
  } catch {
    return response.writeHead(401).end();
  }
  serve(request, response);
}).listen(Number(PORT), '127.0.0.1');`,
  }),
  stdio: ['stdio.mjs'],
  http: ['http.mjs'],
};

/** Quicker over stdio without `serveStdio`, at the price of the 2026 protocol. */
export const sdk2025 = { ...sdk, name: 'SDK by hand, 2025 only', stdio: ['connected.mjs'], eras: ['2025-11-25'] };
