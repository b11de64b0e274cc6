// A JSON Schema of any size as one without `$ref`s that fits a budget, and accepts all that the original does.
//
// It grows from the root. Each thing that could be added is a step with a rank: required and shallow ones come first,
// and cheap ones before costly ones, so that one large argument does not crowd out the others.

import { asSchema, isRecord, listOf, propertiesOf, setEntry } from '../../../core/schema/subschemas.js';
import type { JsonSchema } from '../../../core/tool.js';
import { choicesOf, limitsOf, typeKeywords } from './keywords.js';
import { resolve, typesOf } from './resolve.js';
import { firstSentences, repeatsName, withoutMarkup } from './sentences.js';

export interface Budget {
  /** Characters of JSON. */
  size: number;
  /** Shortens descriptions, and leaves out fine rules and deep optional fields, although they would fit. */
  terse: boolean;
  /** The descriptions that earlier tools of the list have, which an optional field does not repeat. It is added to. */
  said?: Set<string>;
}

export interface FittedSchema {
  schema: JsonSchema;
  /** The paths, such as `lines.price`, that have more fields, alternatives or values than are shown. */
  incomplete: string[];
  /** Nothing at all is left out, no sentence either. */
  isWhole: boolean;
}

/** A value in the listing. */
interface Part {
  source: JsonSchema;
  shown: JsonSchema;
  name: string;
  path: string;
  /** Its depth, where a required field counts half. */
  level: number;
  /** It is required, and so is all above it. */
  isNeeded: boolean;
  reference: string | undefined;
  parent: Part | undefined;
}

interface Step {
  rank: number;
  run(): void;
}

/** Characters of a field's description. */
const textLengths = { needed: 110, optional: 70, full: 1000 };
/** In a terse listing, steps past this rank are taken only while the listing is shorter than `terseSize`. */
const essentialRank = 2.5;
const terseSize = 3000;
/** This many characters weigh as much as one level of depth. */
const charactersPerLevel = 1500;
const fewFields = 8;
const longestPlainEnum = 200;
const longestRepeat = 500;
const deepest = 24;

const sizeOf = (value: unknown): number => JSON.stringify(value).length;

class Listing {
  readonly incomplete = new Set<string>();
  isWhole = true;
  readonly #root: JsonSchema;
  readonly #budget: Budget;
  /** The next one last. */
  readonly #steps: Step[] = [];
  readonly #said = new Set<string>();
  /** Where the fields of each `$ref` are shown. */
  readonly #opened = new Map<string, Part>();
  #size = 0;
  #rank = 0;

  constructor(root: JsonSchema, budget: Budget) {
    this.#root = root;
    this.#budget = budget;
  }

  build(start: unknown): JsonSchema {
    const parts: Part[] = [];
    const { shown } = this.#outline(start, { name: '', path: '', level: 0, isNeeded: true, parent: undefined }, parts);
    this.#size = sizeOf(shown);
    for (const part of parts) this.#plan(part);
    for (let step = this.#steps.pop(); step; step = this.#steps.pop()) {
      this.#rank = step.rank;
      step.run();
    }
    return withoutRepeatedBranches(shown);
  }

  /** A value's type alone, with that of its items. They are added to `parts`, to be planned if they are shown. */
  #outline(written: unknown, place: Omit<Part, 'source' | 'shown' | 'reference'>, parts: Part[], nesting = 0): Part {
    const { schema: source, reference } = resolve(written, this.#root);
    const part: Part = { ...place, source, shown: typeKeywords(source), reference };
    const { shown } = part;
    parts.push(part);
    const choices = choicesOf(source);
    if (choices && 'enum' in choices && sizeOf(choices) <= longestPlainEnum) shown.enum = choices.enum;
    const types = typesOf(source);
    if (types.includes('object') && !source.anyOf) shown.properties = {};
    if (types.includes('array')) {
      const hasItems = isRecord(source.items) && !source.prefixItems && nesting < 4;
      const items = hasItems ? this.#outline(source.items, { ...place, parent: part }, parts, nesting + 1).shown : {};
      // Gemini refuses items that have a list of types.
      const [only, other] = typesOf(items).filter((type) => type !== 'null');
      if (other) delete items.type;
      else if (only) items.type = only;
      shown.items = items;
    }
    return part;
  }

  #schedule(level: number, cost: number, run: () => void): void {
    const rank = level + cost / charactersPerLevel;
    let [low, high] = [0, this.#steps.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#steps[middle] as Step).rank > rank) low = middle + 1;
      else high = middle;
    }
    this.#steps.splice(low, 0, { rank, run });
  }

  #available(isEssential = false): number {
    const { size, terse } = this.#budget;
    const isOptional = terse && !isEssential && this.#rank > essentialRank;
    return (isOptional ? Math.min(size, terseSize) : size) - this.#size;
  }

  /** Takes `cost` from the budget, if it has that much. */
  #spend(cost: number, isEssential = false): boolean {
    const fits = cost <= this.#available(isEssential);
    if (fits) this.#size += cost;
    else this.isWhole = false;
    return fits;
  }

  #leaveOut({ path }: Part): void {
    this.isWhole = false;
    this.incomplete.add(path);
  }

  #say({ shown }: Part, text: string, isEssential = false): boolean {
    const fits = this.#spend(sizeOf(text) + (shown.description ? 0 : 15), isEssential);
    if (fits) shown.description = shown.description ? `${shown.description} ${text}` : text;
    return fits;
  }

  #plan(part: Part): void {
    const { source, shown, level, isNeeded } = part;
    this.#planDescription(part);
    const choices = shown.enum ? undefined : choicesOf(source);
    if (choices) {
      const cost = sizeOf(choices);
      this.#schedule(isNeeded || cost < longestRepeat ? level : level + 1, cost, () => {
        const isShown =
          'words' in choices ? this.#say(part, choices.words) : this.#spend(cost) && Object.assign(shown, choices);
        if (!isShown) this.#leaveOut(part);
      });
    }
    const limits = limitsOf(source, this.#budget.terse);
    this.isWhole &&= limits.isWhole;
    const cost = sizeOf(limits.kept);
    if (cost > 2) this.#schedule(level + 0.7, cost, () => this.#spend(cost) && Object.assign(shown, limits.kept));
    const holdsMore =
      source.anyOf ??
      source.prefixItems ??
      (Object.keys(propertiesOf(source)).length > 0 || isRecord(source.additionalProperties));
    if (holdsMore) this.#schedule(level, 0, () => this.#open(part));
    else if (!part.parent && isNeeded) this.#close(part);
  }

  #planDescription(part: Part): void {
    const { source, name, level, parent } = part;
    if (typeof source.description !== 'string') return;
    const { terse, said } = this.#budget;
    const whole = terse ? withoutMarkup(source.description) : source.description;
    // The default is told at the end, and stays when sentences before it go.
    const [, sentences = '', fallback = ''] = /^(.*?) ?(\(default: .{1,100}\))?$/s.exec(whole) ?? [];
    const length = terse ? textLengths[part.isNeeded ? 'needed' : 'optional'] : textLengths.full;
    const start = parent ? firstSentences(sentences, length) : sentences;
    this.isWhole &&= start === sentences;
    const text = [terse && repeatsName(start, part.path) ? '' : start, fallback].filter(Boolean).join(' ');
    if (!text) return;
    // `body_id` is the body's field beside a parameter `id`, and often has the same words.
    const key = `${name.replace(/^body_/, '')}\n${text}`;
    // Parameters such as `limit` come with the same words in many tools of one list.
    if (said?.has(key) && !this.#said.has(key) && !part.isNeeded) {
      this.isWhole = false;
      return;
    }
    const isNested = level > 1 && terse;
    this.#schedule(level + (part.isNeeded ? 0.2 : isNested ? 1 : 0.6), text.length, () => {
      // Alternatives often share fields, and a list its description with its items.
      if (this.#said.has(key) || !this.#say(part, text)) return;
      this.#said.add(key);
      said?.add(key);
    });
  }

  /** Plans what a value holds, unless that is shown elsewhere. */
  #open(part: Part): void {
    const { source, reference, level, isNeeded } = part;
    const earlier = reference === undefined ? undefined : this.#opened.get(reference);
    let recurs = false;
    for (let above = part.parent; above && reference; above = above.parent) recurs ||= above.reference === reference;
    const isLarge = sizeOf(source.properties ?? source.anyOf ?? 0) > longestRepeat;
    if (earlier && (recurs || (isLarge && !(isNeeded && level <= 1)))) {
      const where = earlier.path ? `\`${earlier.path}\`` : 'the whole';
      if (!this.#say(part, `Same form as ${where}.`)) this.#leaveOut(part);
      return;
    }
    if (level > deepest) return void this.#leaveOut(part);
    if (reference !== undefined && !earlier) this.#opened.set(reference, part);

    const required = new Set(listOf(source.required));
    const fields = Object.entries(propertiesOf(source));
    // A field that can have one value tells the alternatives of a union apart.
    const isFirst = ([name, field]: [string, unknown]): boolean =>
      required.has(name) || asSchema(field).const !== undefined || listOf(asSchema(field).enum).length === 1;
    this.#planFields(part, fields.filter(isFirst), level);
    this.#planFields(
      part,
      fields.filter((field) => !isFirst(field)),
      part.parent ? level + 0.5 : level + 0.1,
    );
    if (source.anyOf) this.#planBelow(part, 'anyOf', level + 0.25);
    if (source.prefixItems) this.#planBelow(part, 'prefixItems', level + 0.5);
    if (isRecord(source.additionalProperties)) this.#planBelow(part, 'additionalProperties', level + 0.5);
  }

  #planBelow(part: Part, keyword: 'anyOf' | 'prefixItems' | 'additionalProperties', level: number): void {
    const parts: Part[] = [];
    const written = part.source[keyword];
    const place = { name: part.name, path: part.path, level, isNeeded: false, parent: part };
    const outlines = [written].flat().map((inner) => this.#outline(inner, place, parts).shown);
    const shown = Array.isArray(written) ? outlines : outlines[0];
    const cost = sizeOf(shown) + keyword.length + 4;
    this.#schedule(level, cost, () => {
      if (!this.#spend(cost, part.isNeeded)) return this.#leaveOut(part);
      part.shown[keyword] = shown;
      for (const inner of parts) this.#plan(inner);
    });
  }

  /** Fields are shown all at once. Only of an object that a call needs are as many shown as fit. */
  #planFields(part: Part, fields: [string, unknown][], level: number): void {
    if (fields.length === 0) return;
    const required = new Set(listOf(part.source.required));
    // One of a few fields is likelier to be used than one of many. Often it only wraps the body.
    const optionalDepth = fields.length <= fewFields ? 0.7 : 1;
    // A field takes at least this much, so a huge object need not be outlined to know that it does not fit.
    const outlined = fields.slice(0, Math.ceil(this.#budget.size / 8)).map(([name, field]) => {
      const parts: Part[] = [];
      const isRequired = required.has(name);
      const path = part.path ? `${part.path}.${name}` : name;
      const place = {
        name,
        path,
        level: part.level + (isRequired ? 0.5 : optionalDepth),
        isNeeded: part.isNeeded && isRequired,
        parent: part,
      };
      const { shown } = this.#outline(field, place, parts);
      return { name, shown, parts, cost: sizeOf(shown) + (sizeOf(name) + 2) * (isRequired ? 2 : 1) };
    });
    const frame = '"properties":{},"required":[],'.length;
    const total = outlined.reduce((sum, { cost }) => sum + cost, frame);

    this.#schedule(level, part.parent ? Math.min(total, part.isNeeded ? charactersPerLevel : total) : 0, () => {
      const available = this.#available(part.isNeeded || this.#rank <= essentialRank + 0.4);
      let left = (total <= available ? total : part.isNeeded ? available * (part.parent ? 0.5 : 0.8) : 0) - frame;
      const taken = outlined.filter(({ cost }) => {
        left -= cost;
        return left >= 0;
      });
      if (taken.length < fields.length) this.#leaveOut(part);
      if (taken.length === 0) return;
      this.#size += taken.reduce((sum, { cost }) => sum + cost, frame);
      const shown = new Map([
        ...Object.entries(propertiesOf(part.shown)),
        ...taken.map(({ name, shown }) => [name, shown] as const),
      ]);
      const properties: JsonSchema = {};
      for (const name of Object.keys(propertiesOf(part.source)))
        if (shown.has(name)) setEntry(properties, name, shown.get(name));
      part.shown.properties = properties;
      const needed = [...required].filter((name) => shown.has(name as string));
      if (needed.length > 0) part.shown.required = needed;
      if (shown.size === Object.keys(propertiesOf(part.source)).length) this.#close(part);
      for (const { parts } of taken) for (const inner of parts) this.#plan(inner);
    });
  }

  /** Says that an object, all of whose fields are shown, takes no others. */
  #close({ source, shown }: Part): void {
    if (source.additionalProperties === false && !this.#budget.terse && this.#spend(29))
      shown.additionalProperties = false;
  }
}

/** Alternatives whose details were left out look alike. */
function withoutRepeatedBranches(schema: JsonSchema): JsonSchema {
  const below = [
    ...Object.values(propertiesOf(schema)),
    schema.items,
    schema.additionalProperties,
    ...listOf(schema.anyOf),
  ];
  for (const inner of below) if (isRecord(inner)) withoutRepeatedBranches(inner);
  if (!schema.anyOf) return schema;
  const branches = new Map(listOf(schema.anyOf).map((branch) => [JSON.stringify(branch), branch]));
  schema.anyOf = [...branches.values()];
  return schema;
}

/** `start` is `root`, or a part of it whose `$ref`s point into `root`. */
export function fitSchema(root: JsonSchema, budget: Budget, start: unknown = root): FittedSchema {
  const listing = new Listing(root, budget);
  const schema = listing.build(start);
  return { schema, incomplete: [...listing.incomplete], isWhole: listing.isWhole };
}
