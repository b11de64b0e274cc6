import { encodingOf, framingHeaders, headerName, routingHeaders } from '../check/actions/http-values.js';
import type { HttpAction, HttpFields, HttpValue, PathPiece } from '../model/http.js';
import { type Mapping, mappingOf, textOf, Unsupported } from './api-file.js';
import { type Argument, isOfType, type Part, withStyle } from './arguments.js';
import type { Operation } from './operations.js';
import { placeholder, plainPlaceholder, type Routes, segmentsOf } from './routes.js';
import type { SchemaNodes } from './schema-nodes.js';

const positions = ['path', 'query', 'header', 'cookie'] as const;
/** OpenAPI says to ignore parameters of the first three names. */
const ignoredHeaders = ['accept', 'content-type', 'authorization', ...framingHeaders, ...routingHeaders];
const anyText: Mapping = { type: 'string' };

type Parameters = Pick<Required<HttpAction>, 'path' | 'query' | 'headers' | 'cookies'>;

/** `isSupplied` tells of a parameter that the server's settings give a value. */
export function parametersOf(
  operation: Operation,
  declared: Mapping[],
  isSupplied: (position: string, name: string) => boolean,
  { nodes, routes }: { nodes: SchemaNodes; routes: Routes },
): Part<Parameters> {
  const segments = segmentsOf(operation.path).map((segment) => segment.split(placeholder));
  const inPath = new Set(segments.flatMap((stretches) => stretches.filter((_stretch, index) => index % 2 === 1)));
  const all: Mapping[] = [
    ...[...inPath].map((name) => {
      const isNamed = (entry: Mapping): boolean => plainPlaceholder(textOf(entry.name) ?? '') === name;
      return {
        ...(declared.find((entry) => entry.in === 'path' && isNamed(entry)) ?? { schema: anyText }),
        name,
        in: 'path',
      };
    }),
    ...declared.filter((entry) => entry.in !== 'path'),
  ];

  const written = new Map<Argument, Mapping>();
  for (const parameter of all) {
    const name = textOf(parameter.name);
    const position = positions.find((known) => known === parameter.in);
    if (!name || !position)
      throw new Unsupported(`its parameter \`${name ?? '(no name)'}\` has no valid \`name\` and \`in\``);
    if (isSupplied(position, name) || (position === 'header' && ignoredHeaders.includes(name.toLowerCase()))) continue;
    if (position === 'header' && !headerName.test(name)) throw new Unsupported(`\`${name}\` cannot be a header's name`);
    const node = nodes.of(parameter.schema ?? mappingOf(Object.values(mappingOf(parameter.content))[0]).schema);
    const required = position === 'path' || parameter.required === true;
    written.set({ name, position, node, required, description: textOf(parameter.description) }, parameter);
  }
  const args = [...written.keys()];

  function assemble(valueFor: (argument: Argument) => HttpValue): Parameters {
    const wireValue = (argument: Argument): HttpValue => {
      const [parameter = {}, value] = [written.get(argument), valueFor(argument)];
      if (Object.keys(mappingOf(parameter.content)).some((type) => encodingOf(type) === 'json')) {
        return { kind: 'encoded', encoding: 'jsonText', value };
      }
      return withStyle(
        value,
        argument.node,
        parameter,
        ['path', 'header'].includes(argument.position) ? 'simple' : 'form',
      );
    };
    const fieldsAt = (position: Argument['position']): HttpFields =>
      args.filter((argument) => argument.position === position).map((argument) => [argument.name, wireValue(argument)]);
    const pathValues = new Map(fieldsAt('path'));
    const path = segments.flatMap((stretches, segment) =>
      stretches.map((stretch, index): PathPiece => {
        const value = index % 2 === 1 && pathValues.get(stretch);
        if (!value) return { kind: 'text', text: (segment > 0 && index === 0 ? '/' : '') + stretch };
        const name = value.kind === 'styled' && value.style.style === 'matrix' ? stretch : undefined;
        const node = args.find((argument) => argument.name === stretch)?.node;
        const isFreeText = node && !node.keywords.enum && !isOfType(node, 'integer', 'number');
        const fillsSegment = isFreeText && stretches.join('') === stretch;
        return { kind: 'value', value, name, except: fillsSegment ? routes.rivalsAt(operation, segment) : undefined };
      }),
    );
    return { path, query: fieldsAt('query'), headers: fieldsAt('header'), cookies: fieldsAt('cookie') };
  }

  return { args, assemble };
}
