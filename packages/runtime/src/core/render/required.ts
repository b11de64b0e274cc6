// Reads that fail the call, for places where a missing value must not pass as an empty one.

import { ToolError } from '../errors.js';
import { fieldOf, get, textOf } from './values.js';

/** An action's output whose fields or items are about to be read. A login page must not read as an empty list. */
export function structured<Value>(output: Value, label: string, field?: string): Value {
  const isBinary = output instanceof Uint8Array || (field !== 'data' && field !== 'mimeType' && isBase64Data(output));
  if (typeof output !== 'string' && !isBinary) return output;
  const kind = isBinary ? 'binary data' : output === '' ? 'empty' : 'text';
  throw new ToolError(`Expected data with fields in \`${label}\`, but it is ${kind}.`);
}

/** By its shape, because a step's `Bytes` come back from storage as a plain object. */
function isBase64Data(value: unknown): boolean {
  const hasText = (name: string): boolean => typeof fieldOf(value, name) === 'string';
  return hasText('mimeType') && hasText('data') && Object.keys(value as object).length === 2;
}

/** Follows `keys` from a step's output, or from the part of it that `label` names. Each must be there. */
export function stepField(value: unknown, label: string, ...keys: unknown[]): unknown {
  let [found, path] = [value, label];
  for (const key of keys.map(textOf)) {
    const field = fieldOf(found, key);
    if (field === undefined) {
      const lack = Array.isArray(found) && /^\d+$/.test(key) ? `item ${key}` : `field \`${key}\``;
      throw new ToolError(`A value is missing: \`${path}\` has no ${lack}.`);
    }
    [found, path] = [field, `${path}.${key}`];
  }
  return found;
}

/** Follows `keys` from the caller, or from the part of it that `label` names. An empty tenant could match every row. */
export function callerField(value: unknown, label: string, ...keys: unknown[]): unknown {
  if (value === undefined && label === 'caller')
    throw new ToolError('This needs a signed-in caller, and there is none. On the command line, name one with `--as`.');
  const found = get(value, ...keys);
  if (found !== undefined && found !== null && found !== '') return found;
  throw new ToolError(`The caller has no \`${[label, ...keys.map(textOf)].join('.').replace(/^caller\./, '')}\`.`);
}

/** A claim where one value belongs. Providers send lists too, and a list's text would name a tenant that nobody has. */
export function singleClaim(value: unknown, name: string): unknown {
  if (!Array.isArray(value)) return value;
  if (value.length > 1) throw new ToolError(`The caller's \`${name}\` has ${value.length} values, but this needs one.`);
  if ((value[0] ?? '') === '') throw new ToolError(`The caller has no \`${name}\`.`);
  return value[0];
}

/** A value that no schema vouches for, in a place where printing nothing could do harm. */
export function needed(value: unknown, where: string): unknown {
  if (value === undefined || value === null) throw new ToolError(`A value in \`${where}\` is missing.`);
  return value;
}
