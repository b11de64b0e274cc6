import type { CallToolResult } from '@modelcontextprotocol/server';
import type { DocumentOutcome, ErrorOutcome } from '../call.js';
import type { AgentDocument } from '../document.js';
import { isRecord } from '../schema/subschemas.js';

/** The one way from an outcome to a tool's result: for an ordinary call, a task and a handoff. */
export function toToolResult({ type, document }: DocumentOutcome | ErrorOutcome): CallToolResult {
  const result: CallToolResult = { content: document.nodes.map(({ content }) => content) };
  if (document.structured !== undefined) result.structuredContent = document.structured as Record<string, unknown>;
  if (type === 'error') result.isError = true;
  return document.extra ? { ...document.extra, ...result } : result;
}

export function fromToolResult({ content, structuredContent, isError: _, ...extra }: CallToolResult): AgentDocument {
  return { nodes: content.map((block) => ({ content: block })), structured: structuredContent, extra };
}

/**
 * For a host that shows only `structuredContent`, where one page of a list would look like all of it. The notes come
 * first, since hosts cut long results.
 */
export function withNotesInData({ nodes }: AgentDocument, result: CallToolResult): CallToolResult {
  const data = result.structuredContent;
  if (data === undefined || !nodes.at(-1)?.isNote) return result;
  const notes = nodes.flatMap(({ content, isNote }) => (isNote && content.type === 'text' ? content.text : []));
  return { ...result, structuredContent: { _note: notes.join('\n'), ...(isRecord(data) ? data : { result: data }) } };
}
