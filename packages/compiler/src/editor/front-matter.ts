// Finding one's way in a document's front matter, and in its shape.
import type { KeyPath, Place, SourceFile } from '../base/source.js';
import { isRecord, listOf } from '../base/values.js';
import type { JsonSchema } from '../model/schema.js';
import { spanOf } from '../read/spans.js';
import { splitDocument } from '../read/split.js';
import { parseYaml, YamlFault } from '../read/yaml.js';
import { asSchema, propertiesOf } from '../schema/json.js';

export interface Entry {
  keys: KeyPath;
  value: unknown;
}

export interface TextRange {
  start: number;
  end: number;
}

/** Nothing where it is not YAML. */
export function frontMatterOf(file: SourceFile): Record<string, unknown> | undefined {
  try {
    const value = parseYaml(splitDocument(file).frontMatter?.value ?? '');
    return isRecord(value) ? value : undefined;
  } catch (error) {
    if (error instanceof YamlFault) return undefined;
    throw error;
  }
}

/** Everything below `value`, each parent before its children. */
export function* entriesBelow(value: unknown, keys: KeyPath = []): Generator<Entry> {
  const children = Array.isArray(value) ? value.entries() : isRecord(value) ? Object.entries(value) : [];
  for (const [key, child] of children) {
    yield { keys: [...keys, key], value: child };
    yield* entriesBelow(child, [...keys, key]);
  }
}

export function valueAt(value: unknown, keys: KeyPath): unknown {
  return keys.reduce((parent: unknown, key) => Object(parent)[key], value);
}

export function textRangeOf(place: Place): TextRange {
  const { start, end = start } = spanOf(place);
  return { start, end };
}

export function holds({ start, end }: TextRange, offset: number): boolean {
  return start < end && start <= offset && offset <= end;
}

/** The key or the text that stands at `offset`. */
export function entryAt(file: SourceFile, offset: number): (Entry & TextRange & { onKey: boolean }) | undefined {
  for (const entry of entriesBelow(frontMatterOf(file))) {
    const sides = [typeof entry.keys.at(-1) === 'string' && true, typeof entry.value !== 'object' && 'value'];
    for (const onKey of sides.filter(Boolean).map((side) => side === true)) {
      const range = textRangeOf({ file, keys: entry.keys, onKey });
      if (holds(range, offset)) return { ...entry, ...range, onKey };
    }
  }
  return undefined;
}

function formsOf(shape: JsonSchema): JsonSchema[] {
  return [shape, ...listOf(shape.anyOf).flatMap((form) => formsOf(asSchema(form)))];
}

/** Each form that the value at `keys` may take, the most general first. */
export function shapesAt(shape: JsonSchema | undefined, keys: KeyPath): JsonSchema[] {
  const below = (parent: JsonSchema, key: string | number): unknown => {
    if (typeof key === 'number') return parent.items;
    return Object.hasOwn(propertiesOf(parent), key) ? propertiesOf(parent)[key] : parent.additionalProperties;
  };
  return keys.reduce(
    (forms: JsonSchema[], key) =>
      forms
        .map((form) => below(form, key))
        .filter(isRecord)
        .flatMap(formsOf),
    shape ? formsOf(shape) : [],
  );
}

export function descriptionOf(forms: JsonSchema[]): string | undefined {
  return forms.map(({ description }) => description).find((text) => typeof text === 'string');
}

/** The values that `forms` list. */
export function choicesOf(forms: JsonSchema[]): string[] {
  const choices = forms.flatMap((form) => [
    ...listOf(form.enum),
    ...('const' in form ? [form.const] : []),
    ...([form.type].flat().includes('boolean') && ![form.type].flat().includes('string') ? [true, false] : []),
  ]);
  return [...new Set(choices.map(String))];
}

/** A key path as text, with `*` for an index, such as `steps.*.output`. */
export function patternOf(keys: KeyPath): string {
  return keys.map((key) => (typeof key === 'number' ? '*' : key)).join('.');
}
