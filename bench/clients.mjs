// Bare JSON-RPC clients. The SDK's own would cost more per call than the servers that it is meant to time.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Pool } from 'undici';

export const modern = '2026-07-28';
export const legacy = '2025-11-25';
const clientInfo = { name: 'bench', version: '1.0.0' };
const envelope = {
  'io.modelcontextprotocol/protocolVersion': modern,
  'io.modelcontextprotocol/clientInfo': clientInfo,
  'io.modelcontextprotocol/clientCapabilities': {},
};

function encode(era, id, method, params = {}) {
  return JSON.stringify({
    jsonrpc: '2.0',
    id,
    method,
    params: era === modern ? { ...params, _meta: { ...envelope, ...params._meta } } : params,
  });
}

export function megabytesOf(pid, field) {
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
}

const production = { NODE_ENV: 'production', MCP_USE_ANONYMIZED_TELEMETRY: 'false' };

export function launch(args, cwd, env, stdio, program = process.execPath) {
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, ...production, ...env },
    stdio: [stdio, stdio, 'pipe'],
  });
  let log = '';
  child.stderr.on('data', (chunk) => {
    log = (log + chunk).slice(-2000);
  });
  const exited = once(child, 'exit');
  return {
    child,
    log: () => log,
    peakMegabytes: () => megabytesOf(child.pid, 'VmHWM'),
    megabytes: () => megabytesOf(child.pid, 'VmRSS'),
    stop: () => child.kill('SIGKILL') && exited,
  };
}

export function stdioClient(args, cwd, era, env = {}, program = undefined) {
  const server = launch(args, cwd, env, 'pipe', program);
  const { stdin, stdout } = server.child;
  const waiting = new Map();
  let lastId = 0;
  let partial = '';
  stdout.setEncoding('utf8').on('data', (chunk) => {
    const lines = chunk.split('\n');
    lines[0] = partial + lines[0];
    partial = lines.pop();
    for (const line of lines) {
      const message = line.startsWith('{') ? JSON.parse(line) : {};
      if (message.method) continue;
      waiting.get(message.id)?.(message);
      waiting.delete(message.id);
    }
  });
  stdin.on('error', () => {});
  server.child.on('exit', () => {
    for (const settle of waiting.values()) settle({ error: `The server ended: ${server.log()}` });
  });
  function send(id, method, params) {
    // One write for all that is sent in a tick keeps the client from being the limit.
    if (!stdin.writableCorked) {
      stdin.cork();
      process.nextTick(() => stdin.uncork());
    }
    stdin.write(`${encode(era, id, method, params)}\n`);
  }
  return {
    ...server,
    era,
    notify: (method) => send(undefined, method),
    request(method, params) {
      send(++lastId, method, params);
      return new Promise((resolve) => waiting.set(lastId, resolve));
    },
  };
}

export async function freePort() {
  const probe = net.createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

async function untilListening(port, server) {
  for (let tries = 0; tries < 1000 && server.child.exitCode === null; tries++) {
    const socket = net.connect(port, '127.0.0.1');
    if (await once(socket, 'connect').catch(() => undefined)) return socket.destroy();
    await sleep(20);
  }
  await server.stop();
  throw new Error(`The server did not listen: ${server.log()}`);
}

/** A client of the server at `origin`. Unless `keepsSession`, it sends no session's id back, since most peers have none. */
export function httpConnection(origin, era, { token, keepsSession = false } = {}) {
  const pool = new Pool(origin);
  const shared = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  if (token) shared.authorization = `Bearer ${token}`;
  let lastId = 0;

  async function post(id, method, params) {
    const headers = { ...shared };
    if (method !== 'initialize') headers['mcp-protocol-version'] = era;
    if (era === modern) Object.assign(headers, { 'mcp-method': method, 'mcp-name': params?.name ?? params?.uri });
    const reply = await pool.request({ path: '/mcp', method: 'POST', headers, body: encode(era, id, method, params) });
    const text = await reply.body.text();
    if (keepsSession) shared['mcp-session-id'] ??= reply.headers['mcp-session-id'];
    if (reply.statusCode !== 200) return { error: `${reply.statusCode} ${text}` };
    if (id === undefined) return {};
    return JSON.parse(
      text.startsWith('{')
        ? text
        : text
            .slice(text.lastIndexOf('\ndata:') + 1)
            .slice(5)
            .split('\n')[0],
    );
  }
  return {
    origin,
    era,
    notify: (method) => post(undefined, method),
    request: (method, params) => post(++lastId, method, params),
    stop: () => pool.destroy(),
  };
}

/** Starts a server, and gives a client of it. */
export async function httpClient(args, cwd, era, { port: fixedPort, env = {}, token } = {}) {
  const port = fixedPort ?? (await freePort());
  const server = launch(args, cwd, { ...env, PORT: String(port) }, 'ignore');
  await untilListening(port, server);
  const connection = httpConnection(`http://127.0.0.1:${port}`, era, { token });
  return {
    ...server,
    ...connection,
    async stop() {
      await connection.stop();
      await server.stop();
    },
  };
}

export async function resultOf(client, method, params) {
  const reply = await client.request(method, params);
  if (!reply.result) throw new Error(`${method} failed: ${JSON.stringify(reply)}`);
  return reply.result;
}

export async function handshake(client) {
  if (client.era === modern) return resultOf(client, 'server/discover');
  await resultOf(client, 'initialize', { protocolVersion: client.era, capabilities: {}, clientInfo });
  await client.notify('notifications/initialized');
}
