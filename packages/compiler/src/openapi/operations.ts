import { childPlace, type Place } from '../base/source.js';
import { isRecord, listOf } from '../base/values.js';
import { methods } from '../check/shared/http-methods.js';
import { type ApiFile, catchUnsupported, type Mapping, mappingOf, textOf, textsOf } from './api-file.js';
import { swaggerServers, upgradeOperation } from './swagger.js';

/** What is known of an operation before anything below it is read. */
export interface Operation {
  method: string;
  /** As the file has it. */
  path: string;
  /** Such as `GET /pets/{id}`. */
  route: string;
  id: string | undefined;
  tags: string[];
  place: Place;
  definition: Mapping;
  pathItem: Mapping;
}

/** An operation in the form of OpenAPI 3, with what it inherits from its path and its file. */
export interface OperationDetails {
  parameters: Mapping[];
  requestBody: Mapping | undefined;
  servers: unknown[];
  /** The `content` of its first successful reply that has one. */
  replies(): Mapping;
}

const knownMethods: readonly string[] = [...methods, 'TRACE', 'QUERY'];

/** `skip` is told of each path or operation that cannot be read. */
export function operationsOf(api: ApiFile, skip: (what: string, place: Place, reason: string) => void): Operation[] {
  const follow = (value: unknown, what: string, written: Place): [Mapping, Place] => {
    const followed = catchUnsupported(
      () => api.follow(value),
      (reason) => {
        skip(what, written, reason);
        return {};
      },
    );
    return [followed, api.placeOf(followed) ?? written];
  };
  const [paths, pathsPlace] = follow(api.root.paths, 'paths', { file: api.file, keys: ['paths'] });
  return Object.entries(paths).flatMap(([path, item]) => {
    if (path.startsWith('x-')) return [];
    const [pathItem, itemPlace] = follow(item, path, childPlace(pathsPlace, path));
    return Object.entries(pathItem).flatMap(([key, value]) => {
      const method = key.toUpperCase();
      if (!knownMethods.includes(method) || !isRecord(value)) return [];
      const route = `${method} ${path}`;
      const [definition, place] = follow(value, route, { ...childPlace(itemPlace, key), onKey: true });
      if (definition !== value && Object.keys(definition).length === 0) return [];
      const id = textOf(definition.operationId);
      return { method, path, route, id, tags: textsOf(definition.tags), place, definition, pathItem };
    });
  });
}

export function detailsOf(api: ApiFile, { definition, pathItem }: Operation): OperationDetails {
  // An operation's parameter replaces its path's parameter of the same name and position.
  const byIdentity = new Map<string, Mapping>();
  for (const entry of [...listOf(pathItem.parameters), ...listOf(definition.parameters)]) {
    const parameter = api.follow(entry);
    const name = textOf(parameter.name) ?? '';
    byIdentity.set(`${textOf(parameter.in)} ${parameter.in === 'header' ? name.toLowerCase() : name}`, parameter);
  }
  const parameters = [...byIdentity.values()];
  const successes = (): Mapping[] =>
    Object.entries(mappingOf(definition.responses))
      .filter(([status]) => status.startsWith('2'))
      .map(([, response]) => api.follow(response));
  if (api.isSwagger) return upgradeOperation(api.root, definition, parameters, successes);
  return {
    parameters,
    requestBody: definition.requestBody ? api.follow(definition.requestBody) : undefined,
    servers:
      [definition, pathItem, api.root].map(({ servers }) => listOf(servers)).find((list) => list.length > 0) ?? [],
    replies: () => mappingOf(successes().find(({ content }) => content)?.content),
  };
}

/** The first server that has a whole address, with its variables at their defaults. A path alone is one on the host of `home`. */
export function serverUrlOf(servers: unknown[], api: ApiFile, home?: string): string | undefined {
  const urls = servers.map(mappingOf).map(({ url, variables }) =>
    (textOf(url) ?? '').replace(/\{([^{}]*)\}/g, (whole, name: string) => {
      const variable = mappingOf(mappingOf(variables)[name]);
      if (variable.default !== undefined && variable.default !== null) return api.textAt(variable, 'default');
      const choices = listOf(variable.enum);
      return choices.length > 0 ? api.textAt(choices, 0) : whole;
    }),
  );
  const onHome = urls.flatMap((url) => (home && /^\/(?!\/)/.test(url) ? new URL(home).origin + url : []));
  return [...urls, ...onHome]
    .map((url) => url.replace(/^\/\//, 'https://').replace(/\/+$/, ''))
    .find((url) => /^https?:\/\/[^{}]+$/i.test(url) && URL.canParse(url));
}

/** The address that holds for operations without `servers` of their own. */
export function fileServerOf(api: ApiFile): string | undefined {
  return serverUrlOf(api.isSwagger ? swaggerServers(api.root) : listOf(api.root.servers), api);
}
