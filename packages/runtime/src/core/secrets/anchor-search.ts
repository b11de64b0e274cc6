/** Something that can be in a text only if one of its anchors is. */
export interface Anchored {
  anchors: string[];
}

/** Each anchor has an entry for each of its first `stride` samples. An entry is a number, which keeps the index small. */
interface Index {
  /** By entry divided by `stride`. `position` is the item's place in the list. */
  anchors: { anchor: string; position: number }[];
  /** The last entry that has each sample. */
  last: Map<number, number>;
  /** By entry: the one before it that has the same sample. */
  previous: (number | undefined)[];
  /** The positions of the items that have an anchor too short for the index. */
  others: number[];
}

/** A text is sampled at every `stride` characters, so a sample lies whole inside each anchor of `shortestIndexed`. */
const stride = 8;
const sampleLength = 5;
const shortestIndexed = stride + sampleLength - 1;
/** Items times characters. Below it, searching for each item costs less than making the index. */
const mostDirectWork = 50_000;

export function hasAnchorOf(text: string, { anchors }: Anchored): boolean {
  return anchors.some((anchor) => text.includes(anchor));
}

/** Six bits of each character, which is a small integer. */
function sampleAt(text: string, start: number): number {
  let sample = 0;
  for (let at = start; at < start + sampleLength; at++) sample = (sample << 6) | (text.charCodeAt(at) & 63);
  return sample;
}

function makeIndex(items: readonly Anchored[]): Index {
  const index: Index = { anchors: [], last: new Map(), previous: [], others: [] };
  for (const [position, { anchors }] of items.entries()) {
    if (anchors.some(({ length }) => length < shortestIndexed)) index.others.push(position);
    else index.anchors.push(...anchors.map((anchor) => ({ anchor, position })));
  }
  for (const { anchor } of index.anchors) {
    for (let offset = 0; offset < stride; offset++) {
      const sample = sampleAt(anchor, offset);
      index.previous.push(index.last.get(sample));
      index.last.set(sample, index.previous.length - 1);
    }
  }
  return index;
}

/** Finds which of many items have an anchor in a text, in one pass over it. */
export class AnchorSearch<Item extends Anchored> {
  readonly items: readonly Item[];
  #index: Index | undefined;

  constructor(items: readonly Item[]) {
    this.items = items;
  }

  /** In the order of `items`. */
  foundIn(text: string): Item[] {
    const { items } = this;
    if (!this.#index && items.length * text.length < mostDirectWork) {
      return items.filter((item) => hasAnchorOf(text, item));
    }
    this.#index ??= makeIndex(items);
    const { anchors, last, previous, others } = this.#index;
    const found = new Set(others.filter((position) => hasAnchorOf(text, items[position] as Item)));
    for (let at = 0; at + sampleLength <= text.length; at += stride) {
      for (let entry = last.get(sampleAt(text, at)); entry !== undefined; entry = previous[entry]) {
        const { anchor, position } = anchors[Math.floor(entry / stride)] as Index['anchors'][number];
        if (text.startsWith(anchor, at - (entry % stride))) found.add(position);
      }
    }
    return [...found].sort((a, b) => a - b).map((position) => items[position] as Item);
  }
}
