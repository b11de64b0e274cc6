import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { beforeAll, describe, expect, test } from 'vitest';
import { headersFor, launch, listening, rpc } from '../../packages/runtime/test/serve/support.js';
import { type Era, eras } from '../support/client.js';
import { inkwire, repository, scratch } from '../support/project.js';
import { published } from '../support/samples.js';

// biome-ignore lint/suspicious/noExplicitAny: JSON off the wire
type Message = Record<string, any>;

const folder = join(published, 'schemas');
const capabilities = { elicitation: {}, sampling: {}, roots: {} };
const replies = {
  'elicitation/create': { action: 'accept', content: { name: 'Ada', context: 'None' } },
  'sampling/createMessage': { role: 'assistant', model: 'small', content: { type: 'text', text: 'Hi' } },
  'roots/list': { roots: [] },
};

/** The schema of each message that a server starts. */
const startedByServer = {
  'elicitation/create': 'ElicitRequest',
  'sampling/createMessage': 'CreateMessageRequest',
  'roots/list': 'ListRootsRequest',
  'notifications/progress': 'ProgressNotification',
  'notifications/message': 'LoggingMessageNotification',
};

const tools = `test_simple_text test_image_content test_audio_content test_embedded_resource test_multiple_content_types
  link measure count test_error_handling greet test_tool_with_progress test_tool_with_logging
  test_elicitation_sep1330_enums test_input_required_result_multiple_inputs`.split(/\s+/);

const requests: [method: string, params: object, result: string][] = [
  ['tools/list', {}, 'ListToolsResult'],
  ...tools.map((name): [string, object, string] => ['tools/call', { name }, 'CallToolResult']),
  ['prompts/list', {}, 'ListPromptsResult'],
  ['prompts/get', { name: 'test_prompt_with_image' }, 'GetPromptResult'],
  ['prompts/get', { name: 'test_input_required_result_prompt' }, 'GetPromptResult'],
  ['resources/list', {}, 'ListResourcesResult'],
  ['resources/templates/list', {}, 'ListResourceTemplatesResult'],
  ['resources/read', { uri: 'test://static-binary' }, 'ReadResourceResult'],
  ['resources/read', { uri: 'test://template/7/data' }, 'ReadResourceResult'],
];

const root = scratch({
  'tools/link.md': '---\ndescription: A link.\n---\n{{link "test://static-text" "text" "text/plain"}}',
  'tools/measure.md': '---\ndescription: An object.\noutput: { size: integer }\nrun: ./measure.js\n---\n',
  'tools/measure.js': 'export default () => ({ size: 1 });',
  'tools/count.md': '---\ndescription: No object.\noutput: integer\nrun: ./count.js\n---\n',
  'tools/count.js': 'export default () => 1;',
});

// Each of these takes a listener for what the server sends, and returns the function that sends to it.
const transports = {
  async stdio(hear: (message: Message) => void) {
    const server = launch(root);
    let heard = 0;
    server.child.stdout.on('data', () => {
      for (const message of server.messages().slice(heard)) {
        heard++;
        hear(message);
      }
    });
    return async (message: Message) => void server.send(message);
  },

  async HTTP(hear: (message: Message) => void) {
    const { url } = await listening(root);
    const session = {};
    return async (message: Message) => {
      const headers = {
        ...headersFor(message),
        ...session,
        ...(message.params?.uri && { 'mcp-name': message.params.uri }),
      };
      const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify(message) });
      const id = response.headers.get('mcp-session-id');
      if (id) Object.assign(session, { 'mcp-session-id': id });
      if (response.headers.get('content-type')?.includes('json')) return hear(await response.json());
      let rest = '';
      for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
        const lines = (rest + text).split('\n');
        rest = lines.pop() ?? '';
        for (const line of lines) if (line.startsWith('data: {')) hear(JSON.parse(line.slice('data: '.length)));
      }
    };
  },
};

function checkerFor(era: Era) {
  const ajv = addFormats(new Ajv2020({ strict: false }));
  ajv.addSchema(JSON.parse(readFileSync(join(folder, `mcp-${era}.json`), 'utf8')), 'wire');
  return (name: string, value: unknown) => {
    ajv.validate(`wire#/$defs/${name}`, value);
    expect(ajv.errors, `${name}: ${JSON.stringify(value)}`).toBeNull();
  };
}

describe.runIf(existsSync(folder))('the official schemas', () => {
  beforeAll(async () => {
    cpSync(join(repository, 'test/conformance/project'), root, { recursive: true });
    expect(await inkwire(root, 'build')).toMatchObject({ code: 0 });
  });

  test.each(eras.flatMap((era) => Object.keys(transports).map((transport) => [era, transport] as const)))(
    'accept all that is sent in %s over %s',
    async (era, transport) => {
      const check = checkerFor(era);
      const modern = era === '2026-07-28';
      const received: Message[] = [];
      const waiting = new Map<unknown, (reply: Message) => void>();
      const send = await transports[transport]((message: Message) => {
        received.push(message);
        if (!message.method) waiting.get(message.id)?.(message);
        else if ('id' in message) send({ jsonrpc: '2.0', id: message.id, result: replies[message.method] });
      });
      const envelope = {
        'io.modelcontextprotocol/clientCapabilities': capabilities,
        'io.modelcontextprotocol/logLevel': 'info',
      };
      const asked: Message[] = [];

      async function request(method: string, params: object): Promise<Message> {
        const message = rpc(era, method, { ...params, _meta: { progressToken: 0, ...(modern && envelope) } });
        const reply = await new Promise<Message>((resolve, reject) => {
          waiting.set(message.id, resolve);
          send(message).catch(reject);
        });
        if (reply.result?.resultType !== 'input_required') return reply;
        check('InputRequiredResult', reply.result);
        const inputRequests = Object.entries<Message>(reply.result.inputRequests);
        asked.push(...inputRequests.map(([, input]) => input));
        const inputResponses = Object.fromEntries(inputRequests.map(([key, input]) => [key, replies[input.method]]));
        return request(method, { ...params, inputResponses, requestState: reply.result.requestState });
      }

      if (modern) {
        check('DiscoverResult', (await request('server/discover', {})).result);
      } else {
        const greeting = { protocolVersion: era, capabilities, clientInfo: { name: 'test', version: '1.0.0' } };
        check('InitializeResult', (await request('initialize', greeting)).result);
        await send({ jsonrpc: '2.0', method: 'notifications/initialized' });
      }
      for (const [method, params, result] of requests) check(result, (await request(method, params)).result);
      check('JSONRPCErrorResponse', await request('tools/call', { name: 'unknown' }));
      check('JSONRPCErrorResponse', await request('resources/read', { uri: 'test://unknown' }));

      for (const message of received) check('JSONRPCMessage', message);
      const started = [...received.filter(({ method }) => method), ...asked];
      for (const message of started) check(startedByServer[message.method], message);
      expect(new Set(started.map(({ method }) => method))).toEqual(new Set(Object.keys(startedByServer)));
      const kinds = received.flatMap(({ result }) => result?.content ?? []).map(({ type }) => type);
      expect(new Set(kinds)).toEqual(new Set(['text', 'image', 'audio', 'resource', 'resource_link']));
    },
  );
});
