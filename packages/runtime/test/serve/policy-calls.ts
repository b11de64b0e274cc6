import { vi } from 'vitest';
import { type Era, eras, textOf } from '../../../../test/support/client.js';
import { type Kind, keyOf, type Name, type Rule } from './policy-project.js';
import { post, rpc } from './support.js';

const [legacy, modern] = eras;
export const tasksCapability = {
  'io.modelcontextprotocol/clientCapabilities': { extensions: { 'io.modelcontextprotocol/tasks': {} } },
};
export const bearer = (name?: string) => (name ? { authorization: `Bearer ${keyOf(name)}` } : {});

/** Sends a request as someone. It gives the reply, or the HTTP status of a refusal. */
// biome-ignore lint/suspicious/noExplicitAny: JSON off the wire
export type Send = (as: Name | undefined, method: string, params?: Record<string, unknown>) => Promise<any>;

export async function sendOverHttp(url: string, era: Era, as: string | undefined, method: string, params = {}) {
  const named = params.uri ?? params.taskId;
  const { status, json } = await post(url, rpc(era, method, params), {
    ...bearer(as),
    ...(named && era === modern && { 'mcp-name': named }),
  });
  return status === 401 || status === 403 ? { status } : json;
}

/** What a caller ends up reading, by whichever way that kind of document is used. */
export async function use(
  send: Send,
  era: Era,
  as: Name | undefined,
  kind: Kind,
  rule: Rule | 'missing',
): Promise<string> {
  const name = `${kind}_${rule}`;
  const call = (params: object) => send(as, 'tools/call', { name, arguments: {}, ...params });
  const until = (ask: () => Promise<unknown>) => vi.waitUntil(ask, { timeout: 30_000, interval: 10 });
  const ways = {
    tool: () => call({}),
    operation: () => call(rule === 'public' ? {} : { name: 'call_operation', arguments: { name } }),
    prompt: () => send(as, 'prompts/get', { name }),
    resource: () => send(as, 'resources/read', { uri: `shop://${name}` }),
    async task() {
      const reply = await call(era === legacy ? { task: {} } : { _meta: tasksCapability });
      const taskId = reply.result?.taskId ?? reply.result?.task?.taskId;
      if (!taskId) return reply;
      if (era === legacy) return send(as, 'tasks/result', { taskId });
      return {
        result: await until(
          async () => (await send(as, 'tasks/get', { taskId, _meta: tasksCapability })).result.result,
        ),
      };
    },
    async handoff() {
      const reply = await call({});
      const id = reply.result?.structuredContent?.handoff;
      if (!id || !as) return reply;
      const status = () => call({ name: 'handoff_status', arguments: { id } });
      return { result: await until(async () => (await status()).result.structuredContent.result) };
    },
  };
  const { status, error, result } = await ways[kind]();
  if (status || error) return status ? `HTTP ${status}` : `error: ${error.message}`;
  const content = result.content ?? result.contents ?? result.messages.map((message) => message.content);
  return `${result.isError ? 'error: ' : ''}${textOf({ content })}`;
}

export const countIn = (text: string) => Number(/n=(\d+)/.exec(text)?.[1]);
