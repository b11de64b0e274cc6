import type { JsonSchemaValidatorResult, jsonSchemaValidator, ServerCapabilities } from '@modelcontextprotocol/server';
import type { App, McpServerOptions } from '../core/app.js';
import type { Connection } from '../core/call.js';
import { pausedCallsOf } from '../core/pipeline/conversation.js';
import { describeIssues, parseJson } from '../core/schema/parse.js';
import type { JsonSchema } from '../core/tool.js';

/** The SDK checks the answers to a handler's own elicitations with this. Its default would build Ajv for each server. */
const validator: jsonSchemaValidator = {
  getValidator:
    <Value>(schema: object) =>
    (value: unknown): JsonSchemaValidatorResult<Value> => {
      const parsed = parseJson(schema as JsonSchema, value);
      if ('issues' in parsed) return { valid: false, data: undefined, errorMessage: describeIssues(parsed.issues) };
      return { valid: true, data: parsed.value as Value, errorMessage: undefined };
    },
};

/** Where an OpenTelemetry SDK registers itself. Until one has, spans would cost time and go nowhere. */
const openTelemetryKey = Symbol.for('opentelemetry.js.api.1');

/** The options of a new SDK server, with those of the features added. */
export function serverOptions(app: App, connection: Connection): McpServerOptions {
  const { definition } = app;
  let options: McpServerOptions = {
    instructions: definition.instructions,
    capabilities: app.sources.some(({ reachable }) => reachable.length > 0)
      ? { tools: { listChanged: false }, logging: {} }
      : {},
    jsonSchemaValidator: validator,
    openTelemetry: definition.openTelemetry && openTelemetryKey in globalThis,
    requestState: { verify: async (state) => (await pausedCallsOf(app)).unseal(state) },
  };
  for (const hooks of app.hooks) {
    const added = hooks.options?.(connection);
    if (added) options = merge(options, added);
  }
  return options;
}

/** Older SDKs have no `extensions`. */
type Options = McpServerOptions & { extensions?: unknown };

function merge(base: Options, added: Options): McpServerOptions {
  const capabilities: Record<string, object | undefined> = { ...base.capabilities };
  for (const [name, settings] of Object.entries(added.capabilities ?? {})) {
    capabilities[name] = { ...capabilities[name], ...settings };
  }
  const extensions = [base.extensions ?? [], added.extensions ?? []].flat();
  return { ...base, ...added, capabilities: capabilities as ServerCapabilities, extensions } as McpServerOptions;
}
