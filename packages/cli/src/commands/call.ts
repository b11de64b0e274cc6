import { text } from 'node:stream/consumers';
import { suggest } from '@inkwire/compiler/diagnostics';
import { isRecord } from '@inkwire/compiler/project';
import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';
import { TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks';
import { awaitHandoff } from '../client/await-handoff.js';
import { hostNamed, printHostView } from '../client/host-view.js';
import { clearStatus, showProgress } from '../client/progress-line.js';
import { answer } from '../client/questions.js';
import { runTask } from '../client/run-task.js';
import { tryHook } from '../client/try-hook.js';
import { asFlag, callTimeoutMs, createClient, withClient } from '../client/with-client.js';
import { defineCommand, Failure, UsageError } from '../ui/command.js';
import { paint, plain, printJson } from '../ui/print.js';

const interruptedCode = 130;

export default defineCommand({
  args: ['<tool>', '[json]'],
  flags: {
    task: { description: 'Run the tool as a task, and show its status' },
    host: { value: 'name', description: "Print what this host's model would get, and its cost in tokens" },
    as: asFlag,
    yes: { short: 'y', description: "Accept the tool's questions" },
  },
  details: `[json] is the arguments, or - to read them from standard input:
  inkwire call search_notes '{"query": "tea"}'

The result goes to stdout, and progress and logs to stderr. A tool error gives exit code 1.

\`hooks/<name>\` in place of <tool> runs a hook, with an event that is written as in its examples.`,
  async run(invocation) {
    const { json, flags, args } = invocation;
    const [name = '', typed = '{}'] = args;
    const params = { name, arguments: parseArguments(typed === '-' ? await text(process.stdin) : typed) };
    if (name.startsWith('hooks/')) return tryHook(invocation, name, params.arguments);
    const yes = flags.yes === true;
    const tasks = new TasksClientExtension();
    const host = flags.host === undefined ? undefined : hostNamed(flags.host);
    const capabilities = host?.cannotAsk ? {} : { elicitation: { form: {} } };
    const client = createClient({ capabilities, extensions: flags.task ? [tasks] : [] }, host?.client);
    if (capabilities.elicitation)
      client.setRequestHandler('elicitation/create', (request) => answer(request.params, yes));

    return withClient(invocation, client, async (model) => {
      const names = client.getServerCapabilities()?.tools
        ? (await client.listTools()).tools.map((tool) => tool.name)
        : [];
      const tool = model.tools.find((entry) => entry.name === name);
      // It is not listed to a client without views, but its owner may still try it.
      if (tool?.appOnly && !host) names.push(name);
      if (tool?.roles && !tool.catalogued && !names.includes(name)) {
        throw new Failure(`To this caller there is no tool \`${name}\`: it needs the role ${tool.roles.join(' or ')}.`);
      }
      if (!names.includes(name)) throw new UsageError(`There is no tool \`${name}\`. ${suggest(name, names)}`);
      const support = tool?.task?.support;
      if (support === 'required' && !flags.task)
        throw new UsageError(`\`${name}\` runs only as a task. Add \`--task\`.`);
      if (flags.task && !(support && client.getServerCapabilities()?.extensions?.[tasks.id])) {
        const cause = support ? 'the installed SDK has no task runtime' : 'its document has no `task`';
        console.error(`\`${name}\` runs as an ordinary call: ${cause}.`);
      }

      const interrupt = new AbortController();
      const { signal } = interrupt;
      process.once('SIGINT', () => interrupt.abort());
      try {
        const call = flags.task
          ? runTask(tasks, params, { signal, timeout: callTimeoutMs, yes })
          : client.callTool(params, { signal, timeout: callTimeoutMs, onprogress: showProgress });
        const result = await call.finally(clearStatus);
        if (host) printHostView(host, { server: model.name, ...params }, result, json);
        else printResult(result, json);
        if (result.isError) return 1;
        if (!tool?.handoff) return 0;
        return await awaitHandoff(invocation.root, (result.structuredContent as { handoff: string }).handoff, signal);
      } catch (error) {
        if (!signal.aborted) throw error;
        if (json) printJson({ ok: false, error: 'Cancelled.' });
        else console.error('Cancelled.');
        return interruptedCode;
      }
    });
  },
});

function parseArguments(source: string): Record<string, unknown> {
  const example = `Give one JSON object, in quotes: '{"name": "value"}'.`;
  let value: unknown;
  try {
    value = JSON.parse(source.trim());
  } catch (error) {
    throw new UsageError(`The arguments are not JSON (${(error as Error).message}). ${example}`);
  }
  if (isRecord(value)) return value;
  throw new UsageError(`The arguments are not an object. ${example}`);
}

function describeBlock(block: ContentBlock): string {
  if (block.type === 'text') return block.text;
  if (block.type === 'resource_link') return `[link ${block.uri}]`;
  if (block.type !== 'resource') return `[${block.mimeType}, ${Buffer.byteLength(block.data, 'base64')} bytes]`;
  return `[resource ${block.resource.uri}]${'text' in block.resource ? `\n${block.resource.text}` : ''}`;
}

function printResult(result: CallToolResult, json: boolean): void {
  const content = result.content.map(describeBlock).join('\n').replace(/\n$/, '');
  if (json) printJson(result);
  else if (result.isError) console.error(`${paint('red', 'Tool error', process.stderr)}: ${plain(content)}`);
  else console.log(process.stdout.isTTY ? plain(content) : content);
}
