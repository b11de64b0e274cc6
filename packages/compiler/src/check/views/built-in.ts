import {
  type ChartedTableSettings,
  type ChartSettings,
  placeholderPattern,
  type RowsSettings,
  settingsId,
  type TableSettings,
} from '@inkwire/runtime/internal/views';
import { child, keyPlace, optionalChild, type Sourced } from '../../base/source.js';
import type { Report } from '../../diagnostics/diagnostic.js';
import type { ViewCall, ViewModel } from '../../model/view.js';
import type { SchemaView } from '../../schema/navigate.js';
import { checkRowAction } from './actions.js';
import { pageOf } from './page.js';
import { checkColumn, checkRows, itemsOf, mayBe } from './rows.js';
import type { ChartedTableSetting, ChartSetting, ColumnSetting, TableSetting } from './shape.js';

export type ViewDraft = Omit<ViewModel, 'uri'>;

/** What a view knows of its tool. */
export interface Shown {
  settings: Omit<RowsSettings, 'rows'>;
  output: SchemaView;
}

type Rows = NonNullable<ReturnType<typeof checkRows>>;

export function checkTable(view: Sourced<TableSetting>, tool: Shown, report: Report): ViewDraft | undefined {
  const rows = checkRows(child(view, 'table'), tool.output, report);
  if (!rows) return undefined;
  const { settings, calls } = tableOf(view, rows, tool, report);
  return draftOf('table', settings, calls);
}

export function checkChart(view: Sourced<ChartSetting>, tool: Shown, report: Report): ViewDraft | undefined {
  const rows = checkRows(child(view, 'data'), tool.output, report);
  return rows && draftOf('chart', chartOf(view, rows, tool, report));
}

export function checkChartedTable(
  view: Sourced<ChartedTableSetting>,
  tool: Shown,
  report: Report,
): ViewDraft | undefined {
  const rows = checkRows(child(view, 'table'), tool.output, report);
  const data = optionalChild(view, 'data');
  const plotted = data ? checkRows(data, tool.output, report) : rows;
  if (!rows || !plotted) return undefined;
  const { settings, calls } = tableOf(view, rows, tool, report);
  return draftOf('chart', { ...settings, chart: chartOf(view, plotted, tool, report) }, calls);
}

function tableOf(
  view: Sourced<TableSetting>,
  rows: Rows,
  tool: Shown,
  report: Report,
): { settings: TableSettings; calls: ViewCall[] } {
  const [written, actions] = [optionalChild(view, 'columns'), optionalChild(view, 'actions')];
  const columns = written && itemsOf<ColumnSetting>(written).map((item) => checkColumn(item, rows, report).column);
  const calls = actions ? itemsOf(actions).map((action) => checkRowAction(action, rows, report)) : [];
  const { title = tool.settings.title } = view.value;
  const settings = { ...tool.settings, title, rows: rows.path, columns, actions: actions?.value };
  return { settings, calls };
}

function chartOf(view: Sourced<Omit<ChartSetting, 'data'>>, rows: Rows, tool: Shown, report: Report): ChartSettings {
  const { chart: kind, title = tool.settings.title, stack } = view.value;

  const label = (written: Sourced<ColumnSetting>): ChartSettings['x'] => {
    const { column, values } = checkColumn(written, rows, report);
    if (values && !mayBe(values, 'string', 'number', 'integer', 'boolean')) {
      report(
        'invalid-view',
        written.place,
        `\`${column.field}\` is not text, a number or a date.`,
        'Name a field that is.',
      );
    }
    return column;
  };
  const y = itemsOf(child(view, 'y')).map((written) => {
    const { column, values } = checkColumn(written, rows, report);
    const mayBeText = column.format !== undefined || column.currency !== undefined;
    if (values && !mayBe(values, 'number', 'integer') && !(mayBeText && mayBe(values, 'string'))) {
      const remedy = `If it is a number in text, write \`{ field: ${column.field}, format: number }\`.`;
      report('invalid-view', written.place, `\`${column.field}\` is not a number, so it cannot be plotted.`, remedy);
    }
    return column;
  });
  const series = optionalChild(view, 'series');

  const refuse = (key: string, message: string, remedy = 'Remove it.'): void =>
    report('invalid-view', keyPlace(view.place, key), message, remedy);
  if (kind === 'pie' && series) refuse('series', 'A pie has no `series`: `x` names its slices.');
  else if (y.length > 1 && (kind === 'pie' || series)) {
    refuse('y', `${series ? 'With `series`, a chart' : 'A pie'} plots one field.`, 'Keep one.');
  }
  if (stack && kind !== 'bar' && kind !== 'area') refuse('stack', 'Only a `bar` or an `area` can be stacked.');
  const x = label(child(view, 'x'));
  return {
    ...tool.settings,
    title,
    rows: rows.path,
    kind,
    x,
    y,
    series: series && label(series),
    stack,
  };
}

function fieldsNamedIn(value: unknown): string[] {
  if (typeof value === 'string') return [...value.matchAll(placeholderPattern)].map(([, field = '']) => field);
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(fieldsNamedIn) : [];
}

/** Nothing for a table that shows every field. */
function fieldsUsedBy(settings: TableSettings | ChartSettings): string[] | undefined {
  const isChart = 'kind' in settings;
  const columns = isChart
    ? [settings.x, ...settings.y, ...(settings.series ? [settings.series] : [])]
    : settings.columns;
  const passed = isChart ? [] : fieldsNamedIn(settings.actions?.map((action) => action.with));
  return columns && [...new Set([...columns.map(({ field }) => field), ...passed])];
}

function draftOf(
  script: 'table' | 'chart',
  settings: TableSettings | ChartSettings | ChartedTableSettings,
  calls: ViewCall[] = [],
): ViewDraft {
  const parts = 'chart' in settings ? [settings, settings.chart] : [settings];
  const json = JSON.stringify(settings).replaceAll('<', '\\u003c');
  const head = `<script type="application/json" id="${settingsId}">${json}</script>`;
  return {
    document: pageOf(settings.title, { head }),
    scripts: ['bridge', script],
    ui: { prefersBorder: true },
    calls,
    shows: parts.map((part) => ({ rows: part.rows, fields: fieldsUsedBy(part) })),
  };
}
