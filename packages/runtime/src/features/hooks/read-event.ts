import { existsSync } from 'node:fs';
import { isAbsolute, resolve, sep } from 'node:path';
import type { HookEventName, HookEvents, HookHost, ToolEvent } from './hook.js';
import { followLinks } from './links.js';
import { patchedFiles } from './patch.js';
import { builtInNames, kindOf } from './tools.js';

type Raw = Record<string, unknown>;

/** Any hook's event, with the fields of the others absent. */
export type AnyEvent = HookEvents['session-start'] &
  Partial<HookEvents['prompt'] & HookEvents['after-tool'] & HookEvents['stop']>;

/** An event as an example writes it. `tool` defaults to one that the hook matches. */
export interface ExampleEvent {
  tool?: string;
  input?: Raw;
  command?: string;
  path?: string;
  output?: string;
  prompt?: string;
  repeated?: boolean;
}

const pathKeys = ['file_path', 'notebook_path', 'path', 'paths', 'dir_path', 'target_file', 'include'];

const firstText = (...values: unknown[]): string | undefined => values.find((value) => typeof value === 'string');

/** Some hosts send the arguments as JSON text, and a patch as it is. */
function argumentsOf(given: unknown): Raw {
  if (typeof given !== 'string') return Object(given);
  return given.trimStart().startsWith('{') ? JSON.parse(given) : { input: given };
}

function pathsIn(tool: string, input: Raw): string[] {
  const patched = patchedFiles(tool, input);
  if (patched) return patched.map(({ path }) => path);
  return pathKeys.flatMap((key) => input[key]).filter((path) => typeof path === 'string');
}

/** Gemini drops a leading `@` and decodes `%2e` and its like before it opens a file. */
function geminiPath(written: string, cwd: string): string {
  const path = written.replaceAll('\0', '');
  const [first = ''] = path.split(/[\\/]/);
  const isMention = path.startsWith('@') && !existsSync(resolve(cwd, first === '@' ? path : first));
  const absolute = resolve(cwd, isMention ? path.replace(/^@[\\/]*/, '') : path);
  try {
    return resolve(decodeURIComponent(absolute));
  } catch {
    return absolute;
  }
}

/** A guard gets each file that a path may stand for, so it holds whether it lists what is allowed or what is not. */
function absolutePaths(paths: string[], { host, cwd, project }: AnyEvent): string[] {
  const readings = (path: string): string[] => {
    const named = [...(host === 'gemini' ? [geminiPath(path, cwd)] : []), resolve(cwd, path)];
    // To the system, `..` after a link starts from the link's target.
    const unresolved = isAbsolute(path) ? path : resolve(cwd) + sep + path;
    return [...named, ...[...new Set([...named, unresolved])].map((file) => followLinks(file, project))];
  };
  return [...new Set(paths.flatMap(readings))];
}

function projectOf(host: HookHost, raw: Raw, cwd: string): string {
  // Codex has no variable for it, but starts its hooks there.
  if (host === 'codex') return firstText(raw.workspace_cwd) ?? process.cwd();
  // An example has no `cwd`, and its variable would be that of an agent that runs the tests.
  return firstText(Object(raw.workspace_roots)[0], raw.cwd && process.env.CLAUDE_PROJECT_DIR) || cwd;
}

function toolFields(event: AnyEvent): Omit<ToolEvent, keyof HookEvents['session-start']> {
  const { raw, host } = event;
  const tool = firstText(raw.tool_name, raw.toolName);
  if (tool === undefined) throw new Error('The event names no tool.');
  const kind = kindOf(tool, host);
  const input = argumentsOf(raw.tool_input ?? raw.toolArgs);
  const command = (kind === 'shell' && firstText(input.command)) || '';
  const paths = kind === 'read' || kind === 'write' ? absolutePaths(pathsIn(tool, input), event) : [];
  return { tool, kind, input, command, paths };
}

function outputOf(result: unknown): string {
  if (typeof result === 'string' || result === undefined) return result ?? '';
  if (Array.isArray(result)) return result.map(outputOf).join('\n');
  const { llmContent, textResultForLlm, text_result_for_llm, content, text, stdout, stderr, file } = Object(result);
  if (typeof stdout === 'string') return [stdout, stderr].filter(Boolean).join('\n');
  return outputOf(
    llmContent ?? textResultForLlm ?? text_result_for_llm ?? text ?? content ?? file ?? JSON.stringify(result),
  );
}

/** What any host sends a hook, in one form. */
export function readEvent(on: HookEventName, host: HookHost, raw: Raw): AnyEvent {
  const cwd = firstText(raw.cwd, Object(raw.workspace_roots)[0]) || process.cwd();
  const base = {
    host,
    cwd,
    project: projectOf(host, raw, cwd),
    session: firstText(raw.session_id, raw.sessionId, raw.conversation_id),
    raw,
  };
  if (on === 'session-start') return base;
  if (on === 'prompt') return { ...base, prompt: firstText(raw.prompt) ?? '' };
  if (on === 'stop') return { ...base, repeated: Boolean(raw.stop_hook_active || raw.loop_count) };
  const call = { ...base, ...toolFields(base) };
  if (on === 'before-tool') return call;
  return { ...call, output: outputOf(raw.tool_response ?? raw.toolResult ?? raw.tool_result ?? raw.tool_output) };
}

/** What Claude Code would send for an example. */
export function exampleInput(
  { tool, input, command, path, output, prompt, repeated }: ExampleEvent,
  match: string[] = [],
): Raw {
  const fitting = command === undefined ? match.find((word) => word !== 'shell') : 'shell';
  const word = tool ?? fitting ?? (path === undefined ? 'shell' : 'write');
  const name = builtInNames(word, 'claude-code')[0] ?? (word.startsWith('mcp__') ? word : `mcp__example__${word}`);
  return {
    tool_name: name,
    tool_input: { ...(command !== undefined && { command }), ...(path !== undefined && { file_path: path }), ...input },
    tool_response: output,
    prompt,
    stop_hook_active: repeated,
  };
}
