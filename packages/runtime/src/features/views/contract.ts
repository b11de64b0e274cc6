// What the compiler, the server and a view's script in the browser must agree on.

export const appsExtension = 'io.modelcontextprotocol/ui';
export const viewMimeType = 'text/html;profile=mcp-app';

/** The key of a result's `_meta` that holds its `ViewData`. Hosts pass `_meta` to the view, and not to the model. */
export const viewDataKey = 'inkwire/view';

/** Where a view's document takes Inkwire's prebuilt scripts. */
export const scriptsSlot = '<!--inkwire:scripts-->';

/** The id of the element that holds the settings of a table or a chart, as JSON. */
export const settingsId = 'inkwire-settings';

/** A field of the row, in the arguments of a row action. */
export const placeholderPattern = /\{\{\s*([^{}]*?)\s*\}\}/g;

export interface ViewData {
  /** Left out where `structuredContent` holds it already. */
  output?: unknown;
  /** Why there is no output, although the call succeeded. */
  error?: string;
  /** Tools that the view names, and that this caller's roles hide. */
  hiddenTools?: string[];
}

export type Row = Record<string, unknown>;

export function isRow(value: unknown): value is Row {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function valueAt(start: unknown, path: string[]): unknown {
  return path.reduce((value, key) => (isRow(value) && Object.hasOwn(value, key) ? value[key] : undefined), start);
}

export function fieldOfRow(row: Row, field: string): unknown {
  return Object.hasOwn(row, field) ? row[field] : valueAt(row, field.split('.'));
}

export const columnFormats = ['text', 'number', 'percent', 'date', 'datetime'] as const;

export interface Column {
  /** A key of the row, or a path with dots. */
  field: string;
  label?: string;
  format?: (typeof columnFormats)[number];
  /** An ISO 4217 code. */
  currency?: string;
}

export interface RowAction {
  label: string;
  tool: string;
  with?: Record<string, unknown>;
}

export interface RowsSettings {
  tool: string;
  /** The tool only reads, so the view may call it again. */
  repeatable?: boolean;
  title: string;
  /** The path from the output to the list of rows. */
  rows: string[];
}

export interface TableSettings extends RowsSettings {
  /** Default: every field that the rows have. */
  columns?: Column[];
  actions?: RowAction[];
}

export const chartKinds = ['bar', 'line', 'area', 'pie', 'scatter'] as const;

export interface ChartSettings extends RowsSettings {
  kind: (typeof chartKinds)[number];
  x: Column;
  y: Column[];
  /** A field whose values split the rows into series. */
  series?: Column;
  stack?: boolean;
}

export interface ChartedTableSettings extends TableSettings {
  /** Drawn above the rows. It may read another list. */
  chart: ChartSettings;
}

/** The prebuilt bridge is `inkwire/view` as a script, which leaves its exports in this global. */
export const bridgeGlobal = 'inkwireView';
export const bridgeExports = ['connect', 'ToolCallError'];

/** Code that cannot end its `<script>` early. Both escapes mean the same in a string, a template and a pattern. */
export function inlineScript(code: string): string {
  return code.replace(/<(\/script)/gi, '<\\$1').replaceAll('<!--', '\\x3C!--');
}
