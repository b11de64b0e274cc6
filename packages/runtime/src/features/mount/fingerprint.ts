import type { Tool } from '@modelcontextprotocol/server';
import { sha256 } from '../../core/bytes.js';
import { canonical } from '../../core/schema/subschemas.js';

const wording = new Set(['title', 'description', '$comment', '$schema']);

/** Changes with what a tool takes, gives and may do, and not with its wording or the order of its keys. */
export async function fingerprintOf({ inputSchema, outputSchema, annotations }: Tool): Promise<string> {
  const contract = [inputSchema, outputSchema, annotations?.readOnlyHint === true];
  const text = JSON.stringify(contract, (key, value: unknown) => {
    if (typeof value === 'string' && wording.has(key)) return undefined;
    return key === 'required' && Array.isArray(value) ? value.toSorted() : value;
  });
  return (await sha256(canonical(JSON.parse(text)))).slice(0, 16);
}
