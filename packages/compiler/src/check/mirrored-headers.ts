import { childPlace } from '../base/source.js';
import type { Report } from '../diagnostics/diagnostic.js';
import type { JsonSchema } from '../model/schema.js';
import type { ToolModel } from '../model/tool.js';
import { asSchema, propertiesOf } from '../schema/json.js';
import { headerName } from './actions/http-values.js';

const keyword = 'x-mcp-header';
const headerTypes: unknown[] = ['string', 'integer', 'boolean'];

/** The fields that have the keyword, and that are reached through `properties` alone. */
function markedFields(schema: JsonSchema, path: string[] = []): [field: string, schema: JsonSchema][] {
  return Object.entries(propertiesOf(schema)).flatMap(([name, value]) => {
    const [field, part] = [[...path, name], asSchema(value)];
    const below = markedFields(part, field);
    return keyword in part ? [[field.join('.'), part], ...below] : below;
  });
}

/** Clients leave a tool out of their list if one of its `x-mcp-header` marks breaks the specification's rules. */
export function checkMirroredHeaders({ input, place }: ToolModel, report: Report): void {
  const schema = input.listed ?? input.json;
  // A field of that name has a schema for its value, which a mark never has.
  const marks = JSON.stringify(schema).match(/"x-mcp-header":[^{]/g)?.length ?? 0;
  if (marks === 0) return;
  const fail = (message: string, remedy: string): void =>
    report('bad-mcp-header', childPlace(place, 'input'), `${message}, so clients would drop this tool.`, remedy);
  const fields = markedFields(schema);
  if (fields.length < marks) {
    fail(`\`${keyword}\` stands in a list, an alternative or at the root`, 'Put it on a field of an object.');
  }
  const owners = new Map<string, string>();
  for (const [field, { [keyword]: name, type }] of fields) {
    const owner = owners.get(String(name).toLowerCase());
    owners.set(String(name).toLowerCase(), field);
    if (typeof name !== 'string' || !headerName.test(name)) {
      fail(
        `The \`${keyword}\` of \`${field}\` is not a header's name`,
        'Write letters, digits and `-`, as in `Region`.',
      );
    } else if (!headerTypes.includes(type)) {
      fail(
        `\`${field}\` has \`${keyword}\` and a type that a header cannot hold`,
        'Give it one type: string, integer or boolean.',
      );
    } else if (owner) {
      fail(`\`${owner}\` and \`${field}\` have the same \`${keyword}\``, 'Give each a name of its own.');
    }
  }
}
