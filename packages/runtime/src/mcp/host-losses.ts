// Some hosts drop part of a listing or a result on its way to their model. They get that part again, as text.
import type { CallToolResult, ContentBlock, Tool as ListedTool } from '@modelcontextprotocol/server';
import type { OpenRequest } from '../core/call.js';
import { clientName, showsDataAlone } from '../core/client-name.js';
import { mapSubschemas } from '../core/schema/subschemas.js';
import type { JsonSchema } from '../core/tool.js';

const droppedByCodex =
  /^(default|format|pattern|multipleOf|uniqueItems|(min|max|exclusiveMin|exclusiveMax)(imum|Length|Items))$/;

function withRulesDescribed(schema: JsonSchema): JsonSchema {
  const rules = Object.entries(schema)
    .filter(([keyword]) => droppedByCodex.test(keyword))
    .map(([keyword, value]) => `${keyword}: ${JSON.stringify(value)}`);
  const described = mapSubschemas(schema, (part) =>
    typeof part === 'object' ? withRulesDescribed(part as JsonSchema) : part,
  );
  if (rules.length === 0) return described;
  return { ...described, description: `${schema.description ?? ''} (${rules.join(', ')})`.trim() };
}

/** A client checks data against this schema, so it must allow what `withNotesInData` makes. */
function withRoomForNotes(tool: ListedTool): ListedTool {
  if (!tool.outputSchema) return tool;
  const { type, properties, required, $defs } = tool.outputSchema as JsonSchema;
  const outputSchema = type === 'object' ? { type, properties, required, $defs } : undefined;
  return { ...tool, outputSchema: outputSchema as ListedTool['outputSchema'] };
}

export function listingsFor(request: OpenRequest, tools: ListedTool[]): ListedTool[] {
  const name = clientName(request) ?? '';
  if (name !== 'codex-mcp-client') return showsDataAlone(request) ? tools.map(withRoomForNotes) : tools;
  // Codex checks no output. It keeps little of a schema but types and descriptions, so its model would know no bound or default.
  return tools.map((tool) => ({
    ...tool,
    inputSchema: withRulesDescribed(tool.inputSchema) as typeof tool.inputSchema,
  }));
}

function onItsOwnLine(block: ContentBlock): ContentBlock[] {
  const lineBreak = { type: 'text', text: '\n' } as const;
  if (block.type === 'text') return [block.text.endsWith('\n') ? block : { ...block, text: `${block.text}\n` }];
  if (block.type === 'resource_link') return [block, { type: 'text', text: `${block.name}: ${block.uri}\n` }];
  return block.type === 'resource' ? [block, lineBreak] : [block];
}

/** Copilot CLI joins the texts of a result with nothing between them, and leaves out its links. */
export function resultFor(request: OpenRequest, result: CallToolResult): CallToolResult {
  const { content } = result;
  if ((content.length === 1 && content[0]?.type === 'text') || clientName(request) !== 'copilot-cli') return result;
  return { ...result, content: content.flatMap(onItsOwnLine) };
}
