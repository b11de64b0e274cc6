import { child, childPlace, keyPlace, type Place, type Sourced } from '../base/source.js';
import { isRecord } from '../base/values.js';
import type { Report } from '../diagnostics/diagnostic.js';
import { nearest, type Remedy, suggest } from '../diagnostics/suggest.js';
import type { JsonSchema } from '../model/schema.js';
import { textAsWritten } from '../read/spans.js';
import { quoteIt } from '../read/yaml-advice.js';
import { typeOfValue } from '../schema/navigate.js';

/** The part of JSON Schema that the shapes of front matter use. */
interface Shape {
  description?: string;
  type?: string | string[];
  enum?: unknown[];
  const?: unknown;
  properties?: Record<string, Shape>;
  required?: string[];
  additionalProperties?: boolean | Shape;
  propertyNames?: Shape;
  items?: Shape;
  minItems?: number;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  pattern?: string;
  anyOf?: Shape[];
}

type Fault = Parameters<Report>;

const typeNames: Record<string, string> = {
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: '`true` or `false`',
  object: 'a mapping',
  array: 'a list',
  null: 'empty',
};

/** Reports every way in which a value of front matter departs from its shape. */
function checkShape<Value>(value: Sourced, shape: JsonSchema, report: Report): value is Sourced<Value> {
  const faults = faultsOf(value, shape);
  for (const fault of faults) report(...fault);
  return faults.length === 0;
}

/** Checks a mapping, and keeps the entries that fit, so that their own faults are found in the same run. */
export function fittingEntries<Value>(
  mapping: Sourced<Record<string, unknown>>,
  shape: JsonSchema,
  report: Report,
): Sourced<Partial<Value>> & { isWhole: boolean } {
  const depth = mapping.place.keys?.length ?? 0;
  const faulty = new Set<unknown>();
  const isWhole = checkShape(mapping, shape, (code, place, ...texts) => {
    faulty.add(place.keys?.[depth]);
    report(code, place, ...texts);
  });
  const { value, place }: Sourced<Record<string, unknown>> = mapping;
  const fitting = isWhole ? value : Object.fromEntries(Object.entries(value).filter(([key]) => !faulty.has(key)));
  return { value: fitting as Partial<Value>, place, isWhole };
}

function faultsOf(sourced: Sourced, shape: Shape): Fault[] {
  const { value, place } = sourced;
  if (!hasType(value, shape)) return [typeFault(sourced, shape)];
  const faults = shape.anyOf ? closestBranch(sourced, shape.anyOf, shape.description) : [];
  const choices = choicesOf(shape);
  if (choices && !choices.includes(value)) {
    const remedy = suggest(String(value), choices.map(String));
    return [['invalid-value', place, `${labelOf(place)} cannot be \`${String(value)}\`.`, remedy]];
  }
  const rule = brokenRule(value, shape);
  if (rule) faults.push(['invalid-value', place, `${labelOf(place)} ${rule.fault}.`, rule.remedy]);
  if (isRecord(value)) return faults.concat(mappingFaults({ value, place }, shape));
  const { items } = shape;
  if (!Array.isArray(value) || !items) return faults;
  return faults.concat(
    value.flatMap((item, index) => faultsOf({ value: item, place: childPlace(place, index) }, items)),
  );
}

function closestBranch(sourced: Sourced, branches: Shape[], description: string | undefined): Fault[] {
  const attempts = branches
    .filter((branch) => hasType(sourced.value, branch))
    .map((branch) => faultsOf(sourced, { description, ...branch }));
  return attempts.sort((a, b) => a.length - b.length)[0] ?? [];
}

function mappingFaults(mapping: Sourced<Record<string, unknown>>, shape: Shape): Fault[] {
  const { properties = {}, additionalProperties: others = true, propertyNames, required = [] } = shape;
  const { value, place } = mapping;
  const misspelt: (string | undefined)[] = [];
  const faults = Object.keys(value).flatMap((key): Fault[] => {
    const entryShape = Object.hasOwn(properties, key) ? properties[key] : others;
    if (entryShape === false) {
      const known = Object.keys(properties);
      const owner = place.keys?.length ? labelOf(place) : 'this document';
      misspelt.push(nearest(key, known));
      const remedy = remedyForKey(key, properties);
      return [['unknown-key', keyPlace(place, key), `\`${key}\` is not a key of ${owner}.`, remedy]];
    }
    if (propertyNames && faultsOf({ value: key, place }, propertyNames).length > 0) {
      const remedy =
        propertyNames.description ?? (propertyNames.enum ? suggest(key, propertyNames.enum.map(String)) : 'Rename it.');
      return [['invalid-name', keyPlace(place, key), `\`${key}\` cannot be a name in ${labelOf(place)}.`, remedy]];
    }
    return typeof entryShape === 'object' ? faultsOf(child(mapping, key), entryShape) : [];
  });
  for (const key of required) {
    if (Object.hasOwn(value, key) || misspelt.includes(key)) continue;
    const remedy = `Add \`${key}\`. ${properties[key]?.description ?? ''}`.trim();
    faults.push(['missing-key', { ...place, onKey: true }, `${labelOf(place)} needs \`${key}\`.`, remedy]);
  }
  return faults;
}

/** A key that is no slip may be one that lost its indentation, or that has something added. */
function remedyForKey(key: string, properties: Record<string, Shape>): Remedy {
  const known = Object.keys(properties);
  const holds = (shape: Shape): boolean => Object.hasOwn(shape.properties ?? {}, key) || !!shape.anyOf?.some(holds);
  const parents = nearest(key, known) ? [] : known.filter((name) => holds(properties[name] ?? {}));
  if (parents.length > 0) return `Indent it under ${parents.map((name) => `\`${name}\``).join(' or ')}.`;
  return suggest(
    key,
    known,
    '',
    known.find((name) => key.startsWith(name) && /[A-Z(_]/.test(key.charAt(name.length))),
  );
}

function brokenRule(value: unknown, shape: Shape): { fault: string; remedy: string } | undefined {
  const { minimum, maximum, minLength, minItems, pattern, description } = shape;
  if (typeof value === 'number') {
    if (minimum !== undefined && value < minimum) return { fault: 'is too small', remedy: `Write ${minimum} or more.` };
    if (maximum !== undefined && value > maximum) return { fault: 'is too large', remedy: `Write ${maximum} or less.` };
  }
  if (typeof value !== 'string' && !Array.isArray(value)) return undefined;
  const least = (typeof value === 'string' ? minLength : minItems) ?? 0;
  if (value.length === 0 && least > 0) return { fault: 'cannot be empty', remedy: 'Fill it in, or remove it.' };
  if (value.length < least) return { fault: 'is too short', remedy: `Give it a length of ${least} or more.` };
  if (typeof value !== 'string' || !pattern || new RegExp(pattern, 'u').test(value)) return undefined;
  return { fault: `cannot be \`${value}\``, remedy: description ?? `Make it match \`${pattern}\`.` };
}

function choicesOf(shape: Shape): unknown[] | undefined {
  return 'const' in shape ? [shape.const] : shape.enum;
}

function hasType(value: unknown, shape: Shape): boolean {
  if (shape.anyOf && !shape.anyOf.some((branch) => hasType(value, branch))) return false;
  const types = shape.type ?? choicesOf(shape)?.map(typeOfValue);
  const matches = (type: string): boolean =>
    type === 'integer' ? Number.isInteger(value) : type === typeOfValue(value);
  return types === undefined || (typeof types === 'string' ? matches(types) : types.some(matches));
}

function expectationsOf(shape: Shape): string[] {
  return (
    choicesOf(shape)?.map((choice) => `\`${String(choice)}\``) ??
    shape.anyOf?.flatMap(expectationsOf) ??
    [shape.type ?? []].flat().map((type) => typeNames[type] ?? type)
  );
}

function typeFault(sourced: Sourced, shape: Shape): Fault {
  const { value, place } = sourced;
  const expected = [...new Set(expectationsOf(shape))];
  const wanted = new Intl.ListFormat('en', { type: 'disjunction' }).format(expected);
  if (value === null) {
    return ['wrong-type', place, `${labelOf(place)} has no value.`, `Give it ${wanted}, or remove it.`];
  }
  const isScalar = typeof value !== 'object';
  const found = isScalar
    ? `${typeof value === 'string' ? 'the text ' : ''}\`${textAsWritten(sourced)}\``
    : typeNames[typeOfValue(value)];
  let remedy = shape.description ?? `Write ${wanted}.`;
  // `confirm: true` is no text that lacks its quotes.
  if (typeof value === 'boolean' && shape.description && expected.includes('text')) remedy = `Write text. ${remedy}`;
  else if (isScalar && expected.includes('text')) remedy = quoteIt(textAsWritten(sourced));
  else if (isScalar && wanted === 'a list') remedy = `Write it as a list: [${textAsWritten(sourced)}]`;
  else if (typeof value === 'string' && isQuotedScalar(value, shape)) remedy = 'Remove the quotes.';
  return ['wrong-type', place, `${labelOf(place)} must be ${wanted}, not ${found}.`, remedy];
}

function isQuotedScalar(text: string, shape: Shape): boolean {
  return /^(?:true|false|0|-?[1-9]\d*)$/.test(text) && hasType(JSON.parse(text), shape);
}

/** A key path as people would write it: `examples[0].name`. */
export function labelOf({ keys = [] }: Place): string {
  if (keys.length === 0) return 'The front matter';
  return `\`${keys.map((key, index) => (typeof key === 'number' ? `[${key}]` : index ? `.${key}` : key)).join('')}\``;
}
