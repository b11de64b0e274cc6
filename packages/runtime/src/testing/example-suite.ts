import type { CallToolResult } from '@modelcontextprotocol/client';
import type { App } from '../core/app.js';
import { toCaller } from '../core/caller.js';
import { isRecord } from '../core/schema/subschemas.js';
import type { Action, Tool } from '../core/tool.js';
import type { Example, Subject, ToolCase, Vitest } from './cases.js';
import { runsLive, useSession } from './session.js';
import { ordinary, replying, textOf } from './stand-ins.js';

const exampleTimeoutMs = 60_000;
/** Stands for the output of a command or a query, which needs no `output`. */
const anyObject = { json: { type: 'object' } };

/** Each example of each document. These are the only tests that run a real action. */
export function testExamples(subject: Subject, cases: ToolCase[]): void {
  if (!cases.some((toolCase) => toolCase.examples)) return;
  const { beforeAll, describe, test, vi } = subject.vitest;
  describe('examples', () => {
    const expectsOutput = new Set(
      cases
        .filter(({ examples }) => examples?.some(({ expect }) => expect?.output !== undefined))
        .map(({ name }) => name),
    );
    // A tool with a body does not send its output otherwise.
    const showOutput = (tool: Tool): Tool =>
      expectsOutput.has(tool.name)
        ? { ...tool, output: tool.output ?? (tool.render && anyObject), structured: true }
        : tool;
    const session = useSession(subject, () => ({ tools: (tools) => ordinary(tools).map(showOutput), ownCode: true }));
    const realActions = new Map(subject.definition.tools.map((tool) => [tool.name, tool.action]));
    // What a handler's module remembers must not carry over from the other generation's run.
    beforeAll(() => void vi.resetModules());

    for (const { name, examples = [] } of cases) {
      for (const example of examples) {
        test(`${name}: ${example.name}`, exampleOptions(example), async ({ onTestFinished }) => {
          const { app, client, actions, impersonate } = session();
          impersonate(example.caller && toCaller(example.caller));
          const action = await prepareExample(subject, app, example, realActions.get(name), onTestFinished);
          actions.clear();
          if (action) actions.set(name, action);
          const call = { name, arguments: example.input };
          expectResult(
            subject.vitest,
            await client.callTool(call, { onprogress() {} }).catch(asResult),
            example.expect,
          );
        });
      }
    }
  });
}

export function exampleOptions({ live }: Example): { skip?: boolean; timeout: number } {
  return { skip: live && !runsLive, timeout: exampleTimeoutMs };
}

/** The action that an example runs: its `given`, or else `real`, on a scratch database if it has a `seed`. */
export async function prepareExample(
  { seeds, root }: Subject,
  app: App,
  example: Example,
  real: Action | undefined,
  onEnd: (close: () => Promise<void>) => void,
): Promise<Action | undefined> {
  const { seed, givenSteps } = example;
  const seeded = seed && real && (await seeds?.(seed, { app, root, action: real, givenSteps }));
  if (seed && !seeded) throw new Error('The example has no scratch database. Run `inkwire generate`.');
  if (seeded) onEnd(seeded.close);
  return seeded?.action ?? ('given' in example || givenSteps ? replying(example) : real);
}

/** A tool that the caller's roles hide is refused by the protocol, which an example expects like any other error. */
export function asResult({ message }: Error): CallToolResult {
  return { isError: true, content: [{ type: 'text', text: message }] };
}

export function expectResult(
  { expect }: Vitest,
  result: CallToolResult,
  { text, error, output }: Example['expect'] = {},
): void {
  const said = textOf(result);
  expect(result.isError ?? false, said).toBe(error !== undefined);
  if (error !== undefined) expect(said).toContain(error);
  if (text !== undefined) expect(said).toContain(text);
  if (output !== undefined) expect({ output: outputOf(result, output) }).toMatchObject({ output });
}

function outputOf(result: CallToolResult, expected: unknown): unknown {
  const { structuredContent } = result;
  // With no declared `output` and no body, the text is the output.
  if (structuredContent === undefined)
    return typeof expected === 'string' ? textOf(result) : JSON.parse(textOf(result));
  // The 2025 revisions carry an output that is no object under `result`.
  const wrapped = !isRecord(expected) && isRecord(structuredContent) && 'result' in structuredContent;
  return wrapped ? structuredContent.result : structuredContent;
}
