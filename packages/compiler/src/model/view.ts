import type { Sourced } from '../base/source.js';

/** A row action's call, which is checked once all tools are known. */
export interface ViewCall {
  tool: Sourced<string>;
  arguments: Sourced<Record<string, unknown>>;
  /** The types of each argument that is exactly one field of the row. */
  types: Record<string, string[]>;
}

export interface ViewModel {
  /** It changes with the document and its scripts, since hosts cache a view by it. */
  uri: string;
  /** One HTML document, less the prebuilt scripts. */
  document: string;
  scripts: ('bridge' | 'table' | 'chart')[];
  /** The resource's `_meta.ui`. */
  ui: { csp?: Record<string, string[]>; permissions?: object; prefersBorder?: boolean };
  calls: ViewCall[];
  /** What a table or a chart uses of the output. */
  shows?: { rows: string[]; fields?: string[] }[];
  /** Of a custom view, from the project's folder. */
  file?: string;
}
