// How templates read values whose type no schema gives.

/** Follows `keys` through own properties alone, so that nothing of a prototype can be reached. */
export function get(value: unknown, ...keys: unknown[]): unknown {
  let found = value;
  for (let index = 0; index < keys.length; index++) found = fieldOf(found, textOf(keys[index]));
  return found;
}

export function fieldOf(value: unknown, name: string): unknown {
  const isOwn = value !== undefined && value !== null && Object.hasOwn(value, name);
  return isOwn ? (value as Record<string, unknown>)[name] : undefined;
}

/** What a tag prints: nothing for an absent value, a list of scalars with commas, and anything richer as JSON. */
export function textOf(value: unknown): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return `${value}`;
  if (value === undefined || value === null || typeof value === 'function') return '';
  if (typeof value !== 'object') return String(value);
  if (Array.isArray(value) && value.every((item) => typeof item !== 'object' || item === null)) return value.join();
  const text = toJson(value);
  // A date, a URL and their like are one string in JSON.
  return text.startsWith('"') ? (JSON.parse(text) as string) : text;
}

export function toJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, undefined, indent) ?? 'null';
}

/** The test of `if`. */
export function truthy(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}

/** The test of `with`, which zero passes. */
export function present<Value>(value: Value): value is NonNullable<Value> {
  return value === 0 || truthy(value);
}

/** What `each` goes through. */
export function entriesOf(value: unknown): [key: string | number, item: unknown][] {
  if (typeof value !== 'object' || value === null) return [];
  if (value instanceof Map) return Array.from(value, ([key, item]) => [textOf(key), item]);
  if (!(Symbol.iterator in value)) return Object.entries(value);
  return [...(value as Iterable<unknown>)].map((item, index) => [index, item]);
}

/** The same, without the keys. */
export function itemsOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : entriesOf(value).map(([, item]) => item);
}

export function fallback<Value, Other>(value: Value, other: Other): NonNullable<Value> | Other {
  return value === undefined || value === null || value === '' ? other : value;
}

/** What `this` is in a partial with named arguments. */
export function merge(context: unknown, named: object): object {
  return { ...(context as object), ...named };
}
