import { concatBytes, utf8 } from '../../core/bytes.js';
import { ToolError } from '../../core/errors.js';
import { decodeFile, fileIn } from './files.js';
import { textType } from './media-types.js';
import {
  type Fields,
  fieldPairs,
  isAbsent,
  isMapping,
  joinPairs,
  jsonText,
  pairsOf,
  percentEncode,
  presentEntries,
  Styled,
  textOf,
  verbatim,
} from './values.js';

export class Body {
  readonly type: string;
  readonly data: Uint8Array;
  /** As a part of a multipart body, it is a file of this name. */
  readonly filename: string | undefined;

  constructor(type: string, data: Uint8Array | string, filename?: string) {
    this.type = type;
    this.data = typeof data === 'string' ? utf8(data) : data;
    this.filename = filename;
  }
}

/** The fields of an optional body, or nothing if the caller gave none of them. */
export function unlessEmpty(fields: Fields): Fields | undefined {
  const given = (value: unknown): boolean => (value instanceof Styled ? value.value : value) !== undefined;
  return Object.values(fields).some(given) ? fields : undefined;
}

export function jsonBody(value: unknown, type = 'application/json'): Body | undefined {
  const text = jsonText(value);
  return text === undefined ? undefined : new Body(type, text);
}

/** A PATCH body under the type that fits it: a list is a JSON Patch, and an object is merged. */
export function patchBody(value: unknown, objectType = 'application/merge-patch+json'): Body | undefined {
  return jsonBody(value, Array.isArray(value) ? 'application/json-patch+json' : objectType);
}

/** A body of no stated type: text and bytes as they are, and anything else as JSON. */
export function plainBody(value: unknown, type?: string): Body | undefined {
  if (isAbsent(value)) return undefined;
  const file = typeof value === 'string' && textType.test(type ?? 'text/plain') ? undefined : fileIn(value);
  if (file) return new Body(type ?? file.mimeType ?? 'application/octet-stream', file.data, file.name ?? 'file');
  if (typeof value !== 'string') return jsonBody(value, type);
  return new Body(type ?? 'text/plain; charset=utf-8', value);
}

function fieldsOf(value: unknown): Fields {
  if (isMapping(value)) return value;
  throw new ToolError('The body of a form must be an object.');
}

export function formBody(value: unknown, type = 'application/x-www-form-urlencoded'): Body | undefined {
  if (isAbsent(value)) return undefined;
  return new Body(type, joinPairs(pairsOf(fieldsOf(value), percentEncode), '&'));
}

/** A file that must be one: bytes in any of their forms, or Base64. */
export function fileBody(value: unknown, type = 'application/octet-stream'): Body | undefined {
  if (isAbsent(value)) return undefined;
  const { data, mimeType, name } = fileIn(value) ?? { data: decodeFile(textOf(value)) };
  return new Body(mimeType ?? type, data, name ?? 'file');
}

export function fileParts(value: unknown, type?: string): (Body | undefined)[] | undefined {
  return isAbsent(value) ? undefined : [value].flat().map((item) => fileBody(item, type));
}

/** A part of a multipart body whose type nobody has declared: a file if it is bytes or a `data:` URL. */
export function formPart(value: unknown): unknown {
  return Array.isArray(value) ? value.map(formPart) : fileIn(value) ? fileBody(value) : value;
}

function quoted(name: string): string {
  return `"${name.replace(/["\\\r\n]/g, percentEncode)}"`;
}

function partsOf(name: string, fields: Fields): [name: string, content: Body | string][] {
  const value = fields[name];
  if (value instanceof Styled) return fieldPairs(name, fields, verbatim);
  const items = [value].flat().filter((item) => !isAbsent(item));
  return items.map((item) => {
    if (item instanceof Body) return [name, item];
    return [name, (typeof item === 'object' && plainBody(item)) || textOf(item)];
  });
}

// `FormData` would make a file of every part that has a type, and APIs expect JSON parts that are none.
export function multipartBody(value: unknown, type = 'multipart/form-data'): Body | undefined {
  if (isAbsent(value)) return undefined;
  const fields = fieldsOf(value);
  const boundary = crypto.randomUUID();
  const parts = presentEntries(fields).flatMap(([name]) => partsOf(name, fields));
  const chunks = parts.flatMap(([name, content]) => {
    const head = `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}`;
    if (typeof content === 'string') return [utf8(`${head}\r\n\r\n${content}\r\n`)];
    const filename = content.filename === undefined ? '' : `; filename=${quoted(content.filename)}`;
    return [utf8(`${head}${filename}\r\nContent-Type: ${content.type}\r\n\r\n`), content.data, utf8('\r\n')];
  });
  return new Body(`${type}; boundary=${boundary}`, concatBytes([...chunks, utf8(`--${boundary}--\r\n`)]));
}
