// Inkwire's own copy of the client will do, since it meets the project's server only through `fetch`.

import {
  type CallToolResult,
  Client,
  type ElicitRequest,
  type ElicitResult,
  type FetchLike,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client';
import type { InputOf, OutputOf } from '../core/owner-code.js';
import { textOf } from './stand-ins.js';

export interface TestClientOptions {
  /** Answers `confirm` and `ask`: with the fields of a form, or `true` for a yes. Default: `false`, which declines. */
  answer?: Answer | ((message: string) => Answer | Promise<Answer>);
  /** Sent with each request, for `callerHeaders`. */
  headers?: Record<string, string>;
}

type Answer = boolean | NonNullable<ElicitResult['content']>;

/** A field with a default may be left out, though a handler always gets it. */
type Arguments<Input> = Input extends unknown[]
  ? Arguments<Input[number]>[]
  : Input extends object
    ? { [Name in keyof Input]?: Arguments<Input[Name]> }
    : Input;

export interface TestResult<Output> {
  /** What the model would read. */
  text: string;
  isError: boolean;
  /** Where the document declares `output`, and the call succeeded. */
  output: Output | undefined;
  content: CallToolResult['content'];
}

export interface TestClient<Tools> {
  /** Rejects where the protocol refuses: for a tool that the caller's roles hide, a missing scope or no credentials. */
  call<Name extends keyof Tools & string>(
    name: Name,
    input?: Arguments<InputOf<Tools[Name]>>,
  ): Promise<TestResult<OutputOf<Tools[Name]>>>;
  /** The names of the tools that this caller is offered. */
  tools(): Promise<string[]>;
  /** The SDK's client, for prompts, resources and all else. */
  readonly client: Client;
}

export async function connectClient<Tools>(
  url: URL,
  fetch: FetchLike,
  { answer = false, headers }: TestClientOptions,
): Promise<TestClient<Tools>> {
  const client = new Client(
    { name: 'inkwire-testing', version: '1.0.0' },
    { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode: { pin: '2026-07-28' } } },
  );
  client.setRequestHandler('elicitation/create', async ({ params }: ElicitRequest) => {
    const given = typeof answer === 'function' ? await answer(params.message) : answer;
    if (given === false) return { action: 'decline' };
    return { action: 'accept', content: given === true ? { confirm: true } : given };
  });
  await client.connect(new StreamableHTTPClientTransport(url, { fetch, requestInit: { headers } }));
  const tools = async (): Promise<string[]> => (await client.listTools()).tools.map(({ name }) => name);

  return {
    client,
    tools,
    async call(name, input) {
      const listed = await tools();
      const inCatalog = !listed.includes(name) && listed.includes('call_operation');
      const params = inCatalog
        ? { name: 'call_operation', arguments: { name, arguments: input } }
        : { name, arguments: input };
      const { content, isError = false, structuredContent } = await client.callTool(params as { name: string });
      return {
        text: textOf({ content }),
        isError,
        content,
        output: isError ? undefined : (structuredContent as never),
      };
    },
  };
}
