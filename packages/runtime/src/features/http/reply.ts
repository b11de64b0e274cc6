// A reply as an action's output.

import { toBase64 } from '../../core/bytes.js';
import { Bytes } from '../../core/document.js';
import { ToolError } from '../../core/errors.js';
import { parseWithWideIntegers } from '../../core/numbers.js';
import { type Outgoing, type Reply, routeOf } from './exchange.js';
import { fileType, jsonType, mediaTypeOf, textType } from './media-types.js';

const utf8Decoder = new TextDecoder();
/** What text does not have: bytes that are no UTF-8, and control characters other than those of a terminal. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: it looks for them
const binaryMark = /[\0-\x08\x0e-\x1a\x1c\x1d\x1f\ufffd]/;
const opensJson = /^\s*(\{\s*("|\}|$)|\[\s*([-\d"[\]{]|true|false|null|$))/;

function decoderOf(headers: Reply['headers']): InstanceType<typeof TextDecoder> {
  const charset = /;\s*charset="?([\w-]+)/i.exec(headers.get('content-type') ?? '')?.[1];
  try {
    return charset ? new TextDecoder(charset) : utf8Decoder;
  } catch {
    return utf8Decoder;
  }
}

/** The reply's text, unless it is a file. Under a type that says neither, such as a vendor's, the bytes decide. */
export function textIn({ headers, data }: Reply): string | undefined {
  const type = mediaTypeOf(headers);
  const isText = jsonType.test(type) || textType.test(type);
  if (!isText && fileType.test(type)) return undefined;
  const text = decoderOf(headers).decode(data);
  return isText || !binaryMark.test(text) ? text : undefined;
}

/** Parsed JSON, text or bytes. */
export function contentOf(reply: Reply): unknown {
  const type = mediaTypeOf(reply.headers);
  const text = textIn(reply);
  if (text === undefined) return new Bytes(toBase64(reply.data), type || 'application/octet-stream');
  const mayBeJson = jsonType.test(type) || (type !== '' && !textType.test(type) && opensJson.test(text));
  return ((mayBeJson && parseWithWideIntegers(text)) || { value: text }).value;
}

/** Text that starts as JSON and is neither JSON nor a series of JSON lines. */
function isBrokenJson(text: string): boolean {
  if (!opensJson.test(text) || parseWithWideIntegers(text)) return false;
  return !text.split('\n').every((line) => line.trim() === '' || parseWithWideIntegers(line));
}

/** The headers by lower-case name, less cookies, which may hold a session. */
export function headersOf({ headers }: Reply): Record<string, string> {
  const fields: Record<string, string> = {};
  for (const [name, value] of headers) if (name !== 'set-cookie') fields[name] = value;
  return fields;
}

/** A reply without content gives its status, so that success shows. `isRead`: a body or a later step reads its fields. */
export function outputOf(request: Outgoing, reply: Reply, isRead = false): unknown {
  const { status, headers, data } = reply;
  if (request.method === 'HEAD' || (request.method === 'OPTIONS' && data.length === 0)) {
    return { status, headers: headersOf(reply) };
  }
  const isJson = jsonType.test(mediaTypeOf(headers));
  const content = data.length > 0 ? contentOf(reply) : undefined;
  const isMissing = isRead && content === undefined && request.method === 'GET' && status === 200;
  if (isJson && (isMissing || (typeof content === 'string' && isBrokenJson(content)))) {
    const fault = isMissing ? 'is empty' : `is cut short or malformed (${data.length} bytes)`;
    throw new ToolError(`The API answered ${status} to ${routeOf(request)}, but its JSON ${fault}.`);
  }
  if (content !== undefined) return content;
  const location = headers.get('location');
  return location ? { status, location } : { status };
}
