import { Identifiers } from '../../base/unique-names.js';
import type { RuntimeFunction, Variable } from '../../model/template.js';
import type { Module } from './module.js';

type Support = 'textOf' | 'truthy' | 'present' | 'entriesOf' | 'itemsOf' | 'recursive' | 'DocumentWriter';

const runtimeNames: (RuntimeFunction | Support)[] = [
  'get',
  'eq',
  'ne',
  'gt',
  'gte',
  'lt',
  'lte',
  'structured',
  'stepField',
  'callerField',
  'singleClaim',
  'fallback',
  'merge',
  'needed',
  'textOf',
  'truthy',
  'present',
  'entriesOf',
  'itemsOf',
  'json',
  'table',
  'codeBlock',
  'join',
  'concat',
  'indent',
  'recursive',
  'image',
  'audio',
  'link',
  'embed',
  'DocumentWriter',
];

const outerNames = new Set([
  'input',
  'output',
  'steps',
  'env',
  'caller',
  'headers',
  'receipt',
  'connections',
  'done',
  'total',
  ...runtimeNames,
]);

/** The names in one template's code. A variable is named on first use, so an unused one is never declared. */
export class TemplateNames {
  readonly #module: Module;
  readonly #identifiers = new Identifiers(['async', 'of']);
  readonly #variables = new Map<number, string>();

  constructor(module: Module) {
    this.#module = module;
  }

  runtime(name: RuntimeFunction | Support): string {
    return this.#module.runtime('inkwire/runtime', name);
  }

  /** A new local name. It hides no root and no import, even one that was given a number. */
  local(hint: string): string {
    const base = new Identifiers().claim(hint).replace(/\d+$/, '').replace(/^_+/, '') || 'item';
    const word = /^\d/.test(base) ? 'item' : base.charAt(0).toLowerCase() + base.slice(1);
    return this.#identifiers.claim(outerNames.has(word) ? `${word}Value` : word);
  }

  use(variable: Variable): string {
    const name = this.#variables.get(variable.id) ?? this.local(variable.hint);
    this.#variables.set(variable.id, name);
    return name;
  }

  used(variable: Variable): string | undefined {
    return this.#variables.get(variable.id);
  }
}
