import { type Column, chartKinds, columnFormats, type RowAction } from '@inkwire/runtime/internal/views';
import type { JsonSchema } from '../../model/schema.js';
import { flagShape, mappingShape, textShape } from '../shared/shape-parts.js';

export type ColumnSetting = string | Column;

export interface TableSetting {
  table: string;
  title?: string;
  columns?: ColumnSetting[];
  actions?: RowAction[];
}

export interface ChartSetting {
  chart: (typeof chartKinds)[number];
  data: string;
  title?: string;
  x: ColumnSetting;
  y: ColumnSetting | ColumnSetting[];
  series?: string;
  stack?: boolean;
}

export type ChartedTableSetting = TableSetting & Omit<ChartSetting, 'data'> & { data?: string };

export interface FileSetting {
  file: string;
  csp?: Record<string, string[]>;
  permissions?: string[];
}

export type ViewSetting = string | TableSetting | ChartSetting | ChartedTableSetting | FileSetting;

const field = textShape('A field of the row, or a path with dots.');
const title = textShape("The heading. Default: the tool's `title`, or its name.");
const rows = textShape('The list of rows: a path in the output, such as `output.rows`.');
const file = textShape(
  'An HTML, TypeScript or TSX file, relative to this document. For a table, write `view: { table: output.rows }`.',
  '\\.([Hh][Tt][Mm][Ll]?|[jt]sx?)$',
);

const columnForms = [
  field,
  mappingShape(
    'A field, and how it is shown.',
    {
      field,
      label: textShape('Its heading.'),
      format: { enum: [...columnFormats], description: 'Default: what its values look like.' },
      currency: textShape('Shows money. Write a code of three capitals, such as `EUR`.', '^[A-Z]{3}$'),
    },
    ['field'],
  ),
];
const columns = { type: 'array', minItems: 1, items: { anyOf: columnForms } };

const action = mappingShape(
  'A button in each row.',
  {
    label: textShape('Its text.'),
    tool: textShape('The tool that it calls.'),
    with: { type: 'object', description: 'The arguments. `"{{id}}"` is the row\'s `id`.' },
  },
  ['label', 'tool'],
);

const origins = (description: string): JsonSchema => ({
  type: 'array',
  description,
  items: textShape(
    'Write an origin, such as `https://cdn.example.com`.',
    '^(https?|wss?)://(\\*\\.)?[\\w.-]+(:\\d+)?$',
  ),
});

const tableKeys = {
  table: rows,
  title,
  columns: { ...columns, description: 'Its columns, in order. Default: every field.' },
  actions: { type: 'array', description: 'Buttons in each row.', items: action },
};

const chartKeys = {
  chart: { enum: [...chartKinds], description: 'Its kind.' },
  data: rows,
  title,
  x: { description: 'The field of the horizontal axis, or that names each slice.', anyOf: columnForms },
  y: { description: 'The field, or the fields, to plot.', anyOf: [...columnForms, columns] },
  series: textShape('A field whose values split the rows into series.'),
  stack: flagShape('Stacks the series of a `bar` or an `area`.'),
};

export const viewShape: JsonSchema = {
  description: 'Shows the output in the chat: a table, a chart, both, or a file of your own.',
  anyOf: [
    file,
    mappingShape('A table.', tableKeys, ['table']),
    mappingShape('A chart.', chartKeys, ['chart', 'data', 'x', 'y']),
    mappingShape(
      'A chart above a table.',
      { ...tableKeys, ...chartKeys, data: textShape("The chart's list of rows. Default: the table's.") },
      ['table', 'chart', 'x', 'y'],
    ),
    mappingShape(
      'A view of your own.',
      {
        file,
        csp: mappingShape('The origins that it may reach. Default: none.', {
          connectDomains: origins('For `fetch` and WebSockets.'),
          resourceDomains: origins('For scripts, styles, images, fonts and media.'),
          frameDomains: origins('For nested frames.'),
          baseUriDomains: origins('For `<base>`.'),
        }),
        permissions: {
          type: 'array',
          description: 'What it asks of the browser.',
          items: { enum: ['camera', 'microphone', 'geolocation', 'clipboardWrite'] },
        },
      },
      ['file'],
    ),
  ],
};

export const visibilityShape: JsonSchema = {
  enum: ['app'],
  description:
    '`app` keeps the tool for views: it is listed only to hosts that show them, which hide it from the model.',
};
