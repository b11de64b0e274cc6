import type { InputRequests } from '@modelcontextprotocol/server';
import type { App } from '../app.js';
import type { Call } from '../call.js';
import type { AgentDocument, DocumentNode } from '../document.js';
import { maskStrings, Secrets, shortestUnmistakable } from './secrets.js';

/** Hides secrets. `mask` takes all of them, for errors and logs; `redact` spares those that data could hold by chance. */
export type Masker = Pick<App, 'mask' | 'redact'>;

type Hide = <Value>(value: Value) => Value;

const credentialHeader = /auth|cookie|key|secret|session|token/;
const proseKeys = ['message', 'systemPrompt', 'text'];
/** By call. Each log line and progress message is masked, and working out a token's encodings is slow. */
const maskers = new WeakMap<object, { key: string; masker: Masker }>();

/** Hides the server's secrets, and the credentials that came with this call. */
export function maskerOf(app: App, call: Pick<Call, 'headers' | 'receipt' | 'secrets'>): Masker {
  const { headers, receipt, secrets = [] } = call;
  const credentials = [...secrets];
  const others = receipt ? [receipt] : [];
  for (const name in headers) {
    // A short word, such as a language or `Bearer`, is no credential, and masking it would garble the text.
    const words = headers[name]?.split(/\s/).filter(({ length }) => length >= shortestUnmistakable) ?? [];
    (credentialHeader.test(name) ? credentials : others).push(...words);
  }
  if (credentials.length + others.length === 0) return app;
  const key = JSON.stringify([credentials, others]);
  const known = maskers.get(call);
  if (known?.key === key) return known.masker;
  const inData = new Secrets(credentials);
  const inErrors = new Secrets(others);
  const masker: Masker = {
    mask: (text) => inErrors.mask(inData.mask(app.mask(text))),
    redact: (value) => inData.redact(app.redact(value)),
  };
  maskers.set(call, { key, masker });
  return masker;
}

/** A successful result without secrets. An API may echo the key that it was sent. */
export function redactDocument(document: AgentDocument, masker: Masker): AgentDocument {
  return hideIn(document, (value) => masker.redact(value));
}

/** An error without secrets, however short. */
export function maskDocument(document: AgentDocument, masker: Masker): AgentDocument {
  return hideIn(document, (value) => (value === undefined ? value : maskStrings(value, masker.mask)));
}

/** Requests for the client without secrets. Field names and choices keep a short one, or the answer would not fit. */
export function maskRequests(requests: InputRequests, masker: Masker): InputRequests {
  return JSON.parse(JSON.stringify(masker.redact(requests)), (key, value) =>
    typeof value === 'string' && proseKeys.includes(key) ? masker.mask(value) : value,
  );
}

function hideIn({ nodes, structured, extra, isJson }: AgentDocument, hide: Hide): AgentDocument {
  return {
    nodes: nodes.map((node) => hideInNode(node, hide)),
    structured: hide(structured),
    extra: hide(extra),
    isJson,
  };
}

function hideInNode(node: DocumentNode, hide: Hide): DocumentNode {
  const { content } = node;
  if (content.type === 'text' && Object.keys(content).length === 2) {
    const text = hide(content.text);
    return text === content.text ? node : { ...node, content: { type: 'text', text } };
  }
  if ('data' in content)
    return { ...node, content: { ...hide({ ...content, data: '' }), data: hideInBytes(content.data, hide) } };
  if (content.type !== 'resource' || !('blob' in content.resource)) return { ...node, content: hide(content) };
  const { blob, ...about } = content.resource;
  const resource = { ...hide(about), blob: hideInBytes(blob, hide) };
  return { ...node, content: { ...hide({ ...content, resource: undefined }), resource } };
}

/** Stars in place of a part of the Base64 would make it unreadable, so the bytes behind it are masked. */
function hideInBytes(base64: string, hide: Hide): string {
  return hide(base64) === base64 ? base64 : btoa(hide(atob(base64)));
}
