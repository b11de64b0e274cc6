/** Something that can be in a text only if one of its anchors is. */
export interface Anchored {
  anchors: string[];
}

interface Entry {
  anchor: string;
  /** Where in the anchor the entry's sample starts. */
  offset: number;
  /** The item's place in the list. */
  position: number;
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

/** Finds which of many items have an anchor in a text, in one pass over it. */
export class AnchorSearch<Item extends Anchored> {
  readonly items: readonly Item[];
  #index: Map<number, Entry[]> | undefined;
  /** The positions of the items that have an anchor too short for the index. */
  readonly #unindexed: number[] = [];

  constructor(items: readonly Item[]) {
    this.items = items;
  }

  /** In the order of `items`. */
  foundIn(text: string): Item[] {
    const { items } = this;
    if (!this.#index && items.length * text.length < mostDirectWork) {
      return items.filter((item) => hasAnchorOf(text, item));
    }
    this.#index ??= this.#makeIndex();
    const found = new Set(this.#unindexed.filter((position) => hasAnchorOf(text, items[position] as Item)));
    for (let at = 0; at + sampleLength <= text.length; at += stride) {
      const entries = this.#index.get(sampleAt(text, at));
      if (!entries) continue;
      for (const { anchor, offset, position } of entries) {
        if (at >= offset && text.startsWith(anchor, at - offset)) found.add(position);
      }
    }
    return [...found].sort((a, b) => a - b).map((position) => items[position] as Item);
  }

  #makeIndex(): Map<number, Entry[]> {
    const index = new Map<number, Entry[]>();
    for (const [position, { anchors }] of this.items.entries()) {
      if (anchors.some(({ length }) => length < shortestIndexed)) {
        this.#unindexed.push(position);
        continue;
      }
      for (const anchor of anchors) {
        for (let offset = 0; offset < stride; offset++) {
          const sample = sampleAt(anchor, offset);
          const entries = index.get(sample) ?? [];
          index.set(sample, entries);
          entries.push({ anchor, offset, position });
        }
      }
    }
    return index;
  }
}
