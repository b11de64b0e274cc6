import { type Place, type Sourced, within } from '../base/source.js';
import type { Located, Position } from './syntax.js';

/** A template's text, which turns the parser's lines and columns into places. */
export class TemplateSource {
  readonly text: string;
  readonly place: Place;
  readonly #lineStarts = [0];

  constructor({ value, place }: Sourced<string>) {
    this.text = value;
    this.place = place;
    for (const { index, 0: lineEnd } of value.matchAll(/\r\n?|\n/g)) this.#lineStarts.push(index + lineEnd.length);
  }

  offset({ line, column }: Position): number {
    return Math.min((this.#lineStarts[line - 1] ?? this.text.length) + column, this.text.length);
  }

  placeOf({ loc }: Located): Place {
    return within(this.place, this.offset(loc.start), this.offset(loc.end));
  }

  textOf({ loc }: Located): string {
    return this.text.slice(this.offset(loc.start), this.offset(loc.end));
  }
}
