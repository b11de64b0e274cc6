import type { ContentBlock } from '@modelcontextprotocol/server';
import type { Limits } from '../app.js';
import { exceedsBytes, utf8 } from '../bytes.js';
import { type AgentDocument, textIn } from '../document.js';
import { ToolError } from '../errors.js';
import { startOf } from '../text.js';
import { cutJson } from './cut-json.js';

// The SDK's stdio client closes the connection on a message of over 10 MiB.
const leastWholeBytes = 10_000_000;
/** The most that JSON makes of one code unit, as in `\u0000`. */
const mostBytesPerUnit = 6;
/** What a message takes in JSON, without its content. */
const nodeBytes = 60;
const pieceLength = 65_536;
/** Kept free for the note on JSON that was cut. */
const mostNoteRoom = 300;

/**
 * A tool's result within its limits. Text past its limit is cut, with a note that ends in `advice`. Data past its limit
 * is an error.
 */
export function cutToLimits(
  document: AgentDocument,
  limits: Pick<Limits, 'resultText' | 'resultBytes'>,
  advice?: () => string,
): AgentDocument {
  const { nodes, structured, isJson } = document;
  const content: ContentBlock[] = [];
  const json = structured === undefined ? '' : isJson ? textIn(document) : JSON.stringify(structured);
  let bytes = 0;
  let room = limits.resultText;
  let [length, omitted] = [0, 0];

  for (const { content: block } of nodes) {
    const holder = block.type === 'resource' ? block.resource : block;
    if (!('text' in holder)) {
      bytes +=
        'data' in holder ? holder.data.length : 'blob' in holder ? holder.blob.length : JSON.stringify(holder).length;
      content.push(block);
      continue;
    }
    const text = startOf(holder.text, room);
    length += holder.text.length;
    omitted += holder.text.length - text.length;
    room = omitted > 0 ? 0 : room - text.length;
    if (text.length === holder.text.length) content.push(block);
    else if (text)
      content.push(
        block.type === 'resource' ? { ...block, resource: { ...block.resource, text } } : { type: 'text', text },
      );
  }

  if (exceedsBytes(json, limits.resultBytes - bytes)) {
    const size = `${bytes + utf8(json).length} bytes of data`;
    throw new ToolError(`The result has ${size}, and the limit is ${limits.resultBytes}.`, { advice: 'Ask for less.' });
  }
  if (omitted === 0) return document;
  const noteOn = (missing: string): string => `[Cut: ${missing} are left out.${advice ? ` ${advice()}` : ''}]`;
  const isOneText = nodes.length === 1 && nodes[0]?.content.type === 'text';
  const noteRoom = Math.min(mostNoteRoom, Math.floor(limits.resultText / 10));
  const shorter = isOneText ? cutJson(textIn(document), limits.resultText - noteRoom) : undefined;
  if (shorter) {
    // The note is a block of its own, so that the first one parses.
    const texts = shorter.missing ? [shorter.text, noteOn(shorter.missing)] : [shorter.text];
    return { ...document, nodes: texts.map((text) => ({ content: { type: 'text', text } })), isJson: false };
  }
  addLine(content, noteOn(`the last ${omitted} of ${length} characters`));
  return { ...document, nodes: content.map((block) => ({ content: block })), isJson: false };
}

/** The most that a prompt or a resource may take. A line that says what was cut would spoil JSON or CSV. */
export function wholeBytes({ resultBytes }: Pick<Limits, 'resultBytes'>): number {
  return Math.max(leastWholeBytes, resultBytes);
}

export function tooLargeToSend(subject: string, limit: number): ToolError {
  const remedy = 'Set a higher `limits.resultBytes` in server.md, if your clients can take it.';
  return new ToolError(`${subject} takes over ${limit} bytes to send. ${remedy}`);
}

/** A prompt or a resource is sent whole or not at all. */
export function refuseOversized(document: AgentDocument, subject: string, limits: Pick<Limits, 'resultBytes'>): void {
  const limit = wholeBytes(limits);
  let bytes = 0;
  let texts = '';
  for (const { content } of document.nodes) {
    bytes += nodeBytes;
    if (content.type === 'text') {
      texts += content.text;
      continue;
    }
    const holder: Record<string, unknown> = content.type === 'resource' ? content.resource : content;
    const { text = '', data, blob = data ?? '', ...about } = holder;
    bytes += String(blob).length + utf8(JSON.stringify(about)).length;
    texts += text;
  }
  if (exceedsAsJson(texts, limit - bytes)) throw tooLargeToSend(subject, limit);
}

/** Measures a piece at a time, and only until the rest would fit however it is escaped. */
function exceedsAsJson(text: string, limit: number): boolean {
  let [rest, room] = [text, limit];
  while (rest.length <= room && rest.length * mostBytesPerUnit > room) {
    const piece = startOf(rest, pieceLength);
    room -= utf8(JSON.stringify(piece)).length - '""'.length;
    rest = rest.slice(piece.length);
  }
  return rest.length > room;
}

function addLine(content: ContentBlock[], line: string): void {
  const last = content.at(-1);
  if (last?.type === 'text') content[content.length - 1] = { ...last, text: `${last.text}\n${line}` };
  else content.push({ type: 'text', text: line });
}
