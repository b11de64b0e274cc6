// The tools that every server in the benchmark offers: five fields each, and no two schemas alike.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const optionalFields = ['verbose', 'exact', 'archived', 'recursive', 'dry', 'strict', 'cached'];

export function toolsOf(count) {
  return Array.from({ length: count }, (_, index) => ({
    name: `tool_${index}`,
    description: `Searches collection ${index}`,
    longestQuery: 100 + index,
    mostResults: 50 + (index % 37),
    modes: ['fast', 'slow', `plan_${index}`],
    flag: optionalFields[index % optionalFields.length],
  }));
}

export const goodArguments = { query: 'hello', limit: 5, mode: 'fast', tags: ['a', 'b'] };
export const badArguments = { ...goodArguments, limit: 0 };
/** No two tools reply alike, so a call that reaches the wrong one fails its check. */
export const replyOf = (name) => `${name} ok hello`;
export const replyCode = ({ name }) => `'${name} ok ' + query`;

export const lastTool = (size, input = goodArguments) => ({ name: `tool_${size - 1}`, arguments: input });

export function zodShape({ longestQuery, mostResults, modes, flag }) {
  return `{
  query: z.string().min(1).max(${longestQuery}),
  limit: z.number().int().min(1).max(${mostResults}),
  mode: z.enum(${JSON.stringify(modes)}),
  ${flag}: z.boolean().optional(),
  tags: z.array(z.string()),
}`;
}

export const textHandler = (tool) => `async ({ query }) => ({ content: [{ type: 'text', text: ${replyCode(tool)} }] })`;

const isData = (content) => typeof content !== 'string' && !Buffer.isBuffer(content);

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), isData(content) ? JSON.stringify(content, null, 2) : content);
  }
}
