import type { ChartedTableSettings, ChartSettings } from '@inkwire/runtime/internal/views';
import { Chart as Canvas } from 'chart.js';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { isRow, valueAt as listAt, numberStyleOf, type Row } from '../shared/fields.js';
import { Header, Notice, type RowsProps } from '../shared/frame.js';
import { IconButton } from '../shared/icon.js';
import { Table } from '../table/table.js';
import { colorOf, configOf, titleAt, valueAt } from './config.js';
import { type ChartData, chartDataOf, isHorizontal, type Series } from './data.js';
import './chart.css';

export function Chart(props: RowsProps<ChartSettings>): VNode {
  const { view, settings } = props;
  const [asTable, setAsTable] = useState(false);
  const tableSettings = useMemo(() => {
    const { x, series, y } = settings;
    return { ...settings, columns: [x, ...(series ? [series] : []), ...y] };
  }, [settings]);
  // The button that had the focus is replaced by its opposite.
  const hasSwitched = useRef(false);
  useLayoutEffect(() => {
    if (hasSwitched.current) document.querySelector<HTMLElement>('header [title^="Show as"]')?.focus();
    hasSwitched.current = true;
  }, [asTable]);

  if (asTable) {
    return (
      <Table {...props} settings={tableSettings}>
        <IconButton icon="chart" label="Show as a chart" onClick={() => setAsTable(false)} />
      </Table>
    );
  }
  return (
    <>
      <Header view={view} settings={settings}>
        <IconButton icon="table" label="Show as a table" onClick={() => setAsTable(true)} />
      </Header>
      <Figure {...props} advice="The table has them all." />
    </>
  );
}

function usePlottedRows({ settings, output }: RowsProps<ChartedTableSettings>): Row[] {
  const found = listAt(output, settings.chart.rows);
  return useMemo(() => (Array.isArray(found) ? found.filter(isRow) : []), [found]);
}

export function ChartedTable(props: RowsProps<ChartedTableSettings>): VNode {
  const rows = usePlottedRows(props);
  return <Table {...props} above={<Figure {...props} settings={props.settings.chart} rows={rows} />} />;
}

/** The chart above a table that has no rows. It may read another list. */
export function ChartAlone(props: RowsProps<ChartedTableSettings>): VNode | null {
  const rows = usePlottedRows(props);
  return rows.length > 0 ? <Figure {...props} settings={props.settings.chart} rows={rows} /> : null;
}

/** `advice` follows the count of the rows that cannot be drawn. */
function Figure(props: RowsProps<ChartSettings> & { advice?: string }): VNode {
  const { settings, rows, host, advice } = props;
  const [hidden, setHidden] = useState<number[]>([]);
  const data = useMemo(() => chartDataOf(settings, rows, host), [rows, host.locale, host.timeZone]);
  if (!data.series.some(({ values }) => values.some((value) => typeof value === 'number'))) {
    return <Notice icon="empty" title="No values to plot" />;
  }
  return (
    <>
      <div class={`chart-body ${settings.kind}`}>
        <Legend {...props} data={data} hidden={hidden} onChange={setHidden} />
        <Plot {...props} data={data} hidden={hidden} />
      </div>
      {data.skipped > 0 && (
        <p class="footnote">
          {data.skipped.toLocaleString(host.locale)} of {rows.length.toLocaleString(host.locale)} rows cannot be drawn.{' '}
          {advice}
        </p>
      )}
    </>
  );
}

type PartProps = RowsProps<ChartSettings> & { data: ChartData; hidden: number[] };

function totalOf({ series: [slices] }: ChartData, hidden: number[]): number {
  return (
    slices?.values.reduce<number>((sum, value, index) => sum + (hidden.includes(index) ? 0 : (value ?? 0)), 0) ?? 0
  );
}

/** Short enough for the middle of a pie. */
function totalText(data: ChartData, hidden: number[], locale: string): string {
  const [{ field }] = data.series as [Series];
  const total = totalOf(data, hidden);
  const text = field.textOf(total);
  return text.length > 10
    ? total.toLocaleString(locale, { ...numberStyleOf(field), notation: 'compact', maximumSignificantDigits: 3 })
    : text;
}

function Legend({
  settings,
  data,
  host,
  hidden,
  onChange,
}: PartProps & { onChange(hidden: number[]): void }): VNode | null {
  const isPie = settings.kind === 'pie';
  const items = isPie ? data.positions : data.series;
  if (items.length < 2 && !isPie && !settings.series) return null;
  const [{ field, values }] = data.series as [Series];
  const total = totalOf(data, hidden) || 1;
  const percent = new Intl.NumberFormat(host.locale, { style: 'percent' });
  return (
    <ul class="legend" aria-label="Legend">
      {items.map(({ label }, index) => {
        const isShown = !hidden.includes(index);
        const next = isShown ? [...hidden, index] : hidden.filter((other) => other !== index);
        return (
          <li key={index}>
            <button type="button" aria-pressed={isShown} onClick={() => onChange(next)}>
              <i style={{ color: colorOf(index, host) }} />
              <span>{label}</span>
              {isPie && <b>{field.textOf(values[index])}</b>}
              {isPie && <small>{isShown && percent.format((values[index] ?? 0) / total)}</small>}
            </button>
          </li>
        );
      })}
    </ul>
  );
}

function Plot({ settings, data, host, hidden }: PartProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Canvas>();
  const [focused, setFocused] = useState<number>();
  const isPie = settings.kind === 'pie';
  const shown = data.series.filter((_, index) => isPie || !hidden.includes(index));

  useLayoutEffect(() => {
    const drawn = new Canvas(canvas.current as HTMLCanvasElement, configOf(settings, data, host, hidden));
    chart.current = drawn;
    return () => drawn.destroy();
  }, [data, host, hidden]);

  function focus(index: number | undefined): void {
    setFocused(index);
    const active = shown.flatMap((series) =>
      index !== undefined && typeof series.values[index] === 'number'
        ? { datasetIndex: data.series.indexOf(series), index }
        : [],
    );
    chart.current?.setActiveElements(active);
    chart.current?.tooltip?.setActiveElements(active, { x: 0, y: 0 });
    chart.current?.update();
  }
  function onKeyDown(event: KeyboardEvent): void {
    const last = data.positions.length - 1;
    const moves: Record<string, number | undefined> = {
      ArrowRight: Math.min((focused ?? -1) + 1, last),
      ArrowLeft: Math.max((focused ?? last + 1) - 1, 0),
      Home: 0,
      End: last,
      Escape: undefined,
    };
    if (!Object.hasOwn(moves, event.key)) return;
    event.preventDefault();
    focus(moves[event.key]);
  }

  const barsHeight = data.positions.length * (settings.stack || data.series.length === 1 ? 26 : 34);
  return (
    <div class="plot" style={{ height: isHorizontal(settings, data) ? Math.max(barsHeight + 56, 160) : undefined }}>
      <canvas
        ref={canvas}
        role="img"
        tabIndex={0}
        aria-label={`${settings.title}, a ${settings.kind} chart. The left and right arrow keys read its values.`}
        onKeyDown={onKeyDown}
        onBlur={() => focus(undefined)}
      />
      {isPie && (
        <p class="total">
          <b>{totalText(data, hidden, host.locale)}</b>
          Total
        </p>
      )}
      <p class="unseen" aria-live="polite">
        {focused !== undefined &&
          [
            titleAt(data, focused),
            ...shown.flatMap((series) => (series.values[focused] === undefined ? [] : valueAt(series, focused))),
          ].join('. ')}
      </p>
    </div>
  );
}
