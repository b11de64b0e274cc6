import type { Tool as ListedTool, StandardSchemaWithJSON } from '@modelcontextprotocol/server';
import { type JsonSchema, listed, sendsStructured, type Tool } from '../core/tool.js';

/** What `registerTool` takes. */
type Registration = Pick<ListedTool, 'title' | 'description' | 'annotations' | 'icons' | '_meta'> & {
  inputSchema: StandardSchemaWithJSON;
  outputSchema?: StandardSchemaWithJSON;
};

/** What a tool with `handoff` answers with, whatever its `output`. */
const handoffSchema: JsonSchema = {
  type: 'object',
  properties: { handoff: { type: 'string', description: 'The id to observe the work by.' } },
  required: ['handoff'],
};

/** A client refuses a result without `structuredContent` from a tool that lists this. */
export function outputSchemaOf(tool: Tool): JsonSchema | undefined {
  if (tool.handoff) return handoffSchema;
  return tool.output && sendsStructured(tool) ? listed(tool.output) : undefined;
}

/** A tool as `tools/list` has it. */
export function listingOf(tool: Tool): ListedTool {
  const { name, title, description, input, annotations, icons, meta } = tool;
  const inputSchema = { type: 'object', ...listed(input) } as ListedTool['inputSchema'];
  const outputSchema = outputSchemaOf(tool) as ListedTool['outputSchema'];
  return { name, title, description, inputSchema, outputSchema, annotations, icons, _meta: meta };
}

/** For an SDK server that must know the tool itself. */
export function registrationOf(tool: Tool): Registration {
  const { name: _, inputSchema, outputSchema, ...details } = listingOf(tool);
  return { ...details, inputSchema: standard(inputSchema), outputSchema: outputSchema && standard(outputSchema) };
}

const passOn = (value: unknown): { value: unknown } => ({ value });

/** It passes any value: the pipeline enforces the full rule, for stored work as well. */
function standard(json: JsonSchema): StandardSchemaWithJSON {
  const read = (): JsonSchema => json;
  return {
    '~standard': { version: 1, vendor: 'inkwire', validate: passOn, jsonSchema: { input: read, output: read } },
  };
}
