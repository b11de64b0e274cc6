import type { ContentBlock } from '@modelcontextprotocol/server';
import { toBase64 } from '../bytes.js';
import { type AgentDocument, Bytes, type DocumentNode } from '../document.js';
import { type Runnable, type Scope, sendsStructured } from '../tool.js';

/** What the body renders or, with no body, the output itself. */
export function toDocument(runnable: Runnable, scope: Scope): AgentDocument {
  const rendered = runnable.render ? runnable.render(scope) : bare(scope.output, runnable.name);
  const isText = typeof rendered === 'string';
  // Reading the text joins its pieces, which would otherwise be copied by each collection until it is sent.
  if (isText) rendered.charCodeAt(0);
  const nodes: DocumentNode[] = isText ? [{ content: { type: 'text', text: rendered } }] : rendered;
  const isJson = isText && !runnable.render && typeof scope.output !== 'string';
  return { nodes, structured: sendsStructured(runnable) ? scope.output : undefined, isJson };
}

function bare(output: unknown, name: string): string | DocumentNode[] {
  if (typeof output === 'string') return output;
  if (output instanceof Uint8Array) {
    return bare(new Bytes(toBase64(output), 'application/octet-stream'), name);
  }
  if (output instanceof Bytes) return [{ content: binary(output, name) }];
  return JSON.stringify(output) ?? [];
}

function binary({ data, mimeType }: Bytes, name: string): ContentBlock {
  if (mimeType.startsWith('image/')) return { type: 'image', data, mimeType };
  if (mimeType.startsWith('audio/')) return { type: 'audio', data, mimeType };
  return { type: 'resource', resource: { uri: `output:///${encodeURIComponent(name)}`, mimeType, blob: data } };
}
