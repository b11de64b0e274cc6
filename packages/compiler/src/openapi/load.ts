import { childPlace, optionalChild, type Place, type Sourced } from '../base/source.js';
import { checkHttpOptions } from '../check/actions/http-options.js';
import { checkSettingUrl } from '../check/actions/http-url.js';
import { checkHeaders, withCallerHeaders } from '../check/actions/http-values.js';
import { checkAccess } from '../check/shared/access.js';
import type { CheckContext } from '../check/shared/context.js';
import { actionScope } from '../check/shared/env-scope.js';
import { suggest } from '../diagnostics/suggest.js';
import type { HttpAction } from '../model/http.js';
import type { SharedSchema } from '../model/schema.js';
import type { Template } from '../model/template.js';
import type { ToolModel } from '../model/tool.js';
import { sharedInput, withDefinitions } from '../schema/abridge.js';
import { literalTemplate } from '../template/parts.js';
import { type ApiFile, catchUnsupported, openApiFile, textOf, Unsupported } from './api-file.js';
import {
  CommonFixedArguments,
  checkFixedArguments,
  mostTypedDefinitions,
  ownFixedArguments,
} from './fixed-arguments.js';
import { MissingSettings } from './missing-settings.js';
import { type Draft, type Shared, toolOf } from './operation-tool.js';
import { detailsOf, fileServerOf, type Operation, operationsOf, serverUrlOf } from './operations.js';
import { withOverlays } from './overlay.js';
import { Routes } from './routes.js';
import { SchemaNodes } from './schema-nodes.js';
import { SchemaTable } from './schema-table.js';
import { checkCredentials, schemesOf, securityOf } from './security.js';
import { isRead, selectOperations, withMethodRaised } from './select.js';
import type { OpenapiSettings, OperationSetting } from './shapes.js';
import { nameOperations } from './tool-names.js';

/** The operations of an API file, as tools. */
export interface Api {
  /** The base for a document that has `operation:`, with its `with` applied. */
  refine(operation: Sourced, isHandoff: boolean): ToolModel | undefined;
  /** The chosen operations that no document refined. Call it after all refinements. */
  tools(): ToolModel[];
}

/** `settings` is `openapi` of `server.md`, already held to `openapiShape`. */
export async function loadApi(
  settings: Sourced,
  { catalog }: { catalog: boolean },
  context: CheckContext,
): Promise<Api | undefined> {
  const checked = settings as Sourced<OpenapiSettings>;
  const { file } = checked.value;
  const place = childPlace(settings.place, 'file');
  const refuse = (reason: string): void =>
    context.report(
      'not-openapi',
      place,
      `\`${file}\` ${reason}.`,
      'Name a Swagger 2.0, OpenAPI 3.0 or OpenAPI 3.1 file in the project.',
    );
  if (/^https?:/i.test(file)) {
    refuse('is a URL, and remote files are never fetched');
    return undefined;
  }
  const overlay = optionalChild(checked, 'overlay');
  const api = openApiFile(file, context.project, refuse, place, (root) =>
    overlay ? withOverlays(root, overlay, context) : root,
  );
  return api && toolsOfFile(api, checked, catalog, context);
}

function toolsOfFile(api: ApiFile, settings: Sourced<OpenapiSettings>, catalog: boolean, context: CheckContext): Api {
  const { report } = context;
  const skip = (what: string, place: Place, reason: string): void =>
    report(
      'skipped-operation',
      place,
      `\`${what}\` is left out: ${reason}.`,
      'Correct the API file, or write this tool with `http`.',
    );

  const operations = operationsOf(api, skip);
  context.editor?.mention({
    kind: 'names',
    of: 'operation',
    members: () =>
      operations.map(({ id, route, definition, place }) => ({
        name: id ?? route,
        type: route,
        description: textOf(definition.summary ?? definition.description),
        place,
      })),
  });
  const names = nameOperations(operations);
  const chosen = selectOperations(names, settings, report);
  const writtenUrl = optionalChild(settings, 'baseUrl');
  const baseUrl = writtenUrl && (checkSettingUrl(writtenUrl, context) ?? literalTemplate(''));
  const fileUrl = fileServerOf(api);
  const schemes = schemesOf(api);
  const credentials = checkCredentials(optionalChild(settings, 'credentials'), schemes, context);
  const headerScope = withCallerHeaders(actionScope(context.env, false), context);
  const [, contentType] =
    Object.entries(settings.value.headers ?? {}).find(([name]) => /^content-type$/i.test(name)) ?? [];
  const shared: Shared = {
    table: new SchemaTable(new SchemaNodes(api, 'request')),
    replies: new SchemaTable(new SchemaNodes(api, 'reply')),
    routes: new Routes(operations),
    headers: checkHeaders(optionalChild(settings, 'headers'), headerScope, context),
    confirm: [settings.value.confirm ?? []].flat().map((method) => method.toUpperCase()),
    catalog,
    contentType: typeof contentType === 'string' && !contentType.includes('{{') ? contentType : undefined,
    access: checkAccess(settings, report),
  };
  const common = new CommonFixedArguments(optionalChild(settings, 'with'));
  const refined = new Set<Operation>();
  const missingSettings = new MissingSettings();

  function draftOf(operation: Operation, own?: Sourced<Record<string, unknown>>, isHandoff = false): Draft {
    const details = detailsOf(api, operation);
    const address = serverUrlOf(details.servers, api, fileUrl);
    // Where no operation has an address, `baseUrl` is the remedy, and one error says so.
    if (!baseUrl && !address && fileUrl) throw new Unsupported('its own `servers` give no whole address');
    const base: Template = baseUrl ?? literalTemplate(address ?? '');
    const { sent, lacking } = securityOf(api, operation, credentials);
    missingSettings.note(operation, details, {
      hasServer: baseUrl !== undefined || base.nodes.length > 0,
      sent,
      lacking,
    });
    const fix: Draft['fix'] = (args) => {
      const written = new Map([...common.of(args), ...(own ? ownFixedArguments(own, args, report) : [])]);
      return checkFixedArguments(written, args, shared.table, context, isHandoff);
    };
    return { name: names.get(operation) ?? '', operation, details, base, credentials: sent, fix };
  }

  function refine(setting: Sourced, isHandoff: boolean): ToolModel | undefined {
    const { value, place } = setting as Sourced<OperationSetting>;
    const [id, idPlace] = typeof value === 'string' ? [value, place] : [value.id, childPlace(place, 'id')];
    const fixed = typeof value === 'string' ? undefined : optionalChild({ value, place }, 'with');
    const operation =
      operations.find((entry) => entry.id === id) ??
      operations.find((entry) => entry.route === withMethodRaised(id) || names.get(entry) === id);
    if (!operation) {
      const remedy = suggest(
        id,
        operations.map((entry) => entry.id ?? entry.route),
      );
      report('unknown-operation', idPlace, `\`${id}\` is no operation of \`${api.file.path}\`.`, remedy);
      return undefined;
    }
    refined.add(operation);
    const refinedTool = (): ToolModel => {
      const tool = toolOf(draftOf(operation, fixed, isHandoff), shared);
      const { root, definitions } = tool.input.shared as SharedSchema;
      const parsed = withDefinitions(root, definitions, mostTypedDefinitions);
      const scope = { input: parsed, ...actionScope(context.env, isHandoff) };
      const options =
        typeof value === 'string' ? {} : checkHttpOptions({ value, place }, operation.method, scope, context);
      const action = { ...(tool.action?.action as HttpAction), ...options };
      // Since the reply may also be text, templates have their names checked but take no value's type for granted.
      const { $defs = {}, ...reply } = tool.replyShape?.() ?? {};
      const output = tool.replyShape?.() && { anyOf: [reply, { type: 'string' }], $defs };
      return {
        ...tool,
        input: sharedInput({ root, definitions }, { parsed }),
        action: { ...tool.action, action, output },
      };
    };
    return catchUnsupported(refinedTool, (reason) => {
      report(
        'invalid-operation',
        idPlace,
        `\`${id}\` cannot become a tool: ${reason}.`,
        'Correct the API file, or use `http`.',
      );
      return undefined;
    });
  }

  function tools(): ToolModel[] {
    const unrefined = operations.filter((operation) => !refined.has(operation));
    const made = unrefined
      .filter((operation) => chosen.has(operation))
      .flatMap(
        (operation) =>
          catchUnsupported(
            () => toolOf(draftOf(operation), shared),
            (reason) => void skip(operation.id ?? operation.route, operation.place, reason),
          ) ?? [],
      );
    const place: Place = { ...settings.place, onKey: true };
    common.reportUnused(report);
    missingSettings.report(place, schemes, shared.headers, report);
    const writes = unrefined.filter((operation) => !isRead(operation)).length;
    if (writes > 0 && String(settings.value.include ?? 'reads') === 'reads') {
      const message = `\`include: reads\` leaves out ${writes} of ${operations.length} operations.`;
      report(
        'operations-left-out',
        place,
        message,
        'To serve them, write `include: all`, or list tags and operation ids.',
      );
    }
    return made;
  }

  return { refine, tools };
}
