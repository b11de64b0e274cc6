import { hostResultLimits } from '@inkwire/runtime/internal/core';

/** One limit. Some are known only from users' reports, not from the host's documentation or source. */
export interface Limit {
  most: number;
  reported?: boolean;
}

export interface Host {
  /** As typed on the command line. */
  id: string;
  name: string;
  /** The name that it gives servers. Known only of the hosts that the tests run. */
  client?: string;
  /** Characters of a tool's name, with its `prefix`. */
  toolName: Limit;
  /** What the host puts before a tool's name, or counts with it. */
  prefix?(server: string): string;
  /** For the names of a tool's arguments. */
  fieldRule?: Rule;
  tools?: Limit;
  /** Characters of a tool's description. */
  description?: Limit;
  /** Characters of a result that reach the model whole. */
  resultText?: Limit;
  callSeconds?: Limit;
  /** It has no elicitation, so a server cannot put a question to its user. */
  cannotAsk?: { reported?: boolean };
  /** Its model API is reported to refuse some valid schemas. */
  strictSchemas?: boolean;
}

export interface Rule {
  pattern: RegExp;
  /** Completes "must …". */
  demand: string;
}

const claudeFields: Rule = { pattern: /^[\w.-]{1,64}$/, demand: 'be 1 to 64 letters, digits, `_`, `.` or `-`' };

/** What hosts refuse or cut. Their limits change, so each stands once, and `test:hosts` holds them to real runs. */
export const hosts: readonly Host[] = [
  {
    id: 'claude-code',
    name: 'Claude Code',
    client: 'claude-code',
    toolName: { most: 128, reported: true },
    prefix: (server) => `mcp__${server}__`,
    fieldRule: claudeFields,
    description: { most: 4096 },
    resultText: hostResultLimits.get('claude-code'),
  },
  {
    id: 'claude-desktop',
    name: 'Claude Desktop',
    toolName: { most: 64, reported: true },
    fieldRule: claudeFields,
    resultText: { most: 150_000 },
    callSeconds: { most: 300 },
    cannotAsk: { reported: true },
  },
  {
    id: 'codex',
    name: 'Codex',
    client: 'codex-mcp-client',
    toolName: { most: 64 },
    tools: { most: 128, reported: true },
    resultText: hostResultLimits.get('codex-mcp-client'),
    callSeconds: { most: 300 },
  },
  {
    id: 'copilot',
    name: 'Copilot CLI',
    client: 'copilot-cli',
    toolName: { most: 64 },
    prefix: (server) => `${server}-`,
    resultText: hostResultLimits.get('copilot-cli'),
  },
  {
    id: 'gemini',
    name: 'Gemini CLI',
    client: 'gemini-cli-mcp-client',
    toolName: { most: 63 },
    prefix: (server) => `mcp_${server}_`,
    tools: { most: 512, reported: true },
    resultText: hostResultLimits.get('gemini-cli-mcp-client'),
    callSeconds: { most: 600 },
    cannotAsk: {},
    strictSchemas: true,
  },
  {
    id: 'cursor',
    name: 'Cursor',
    toolName: { most: 59, reported: true },
    prefix: (server) => server,
    tools: { most: 80, reported: true },
  },
  {
    id: 'vscode',
    name: 'VS Code',
    toolName: { most: 64, reported: true },
    prefix: (server) => `mcp_${server.slice(0, 13)}_`,
    tools: { most: 128 },
  },
];
