import type { ChartSettings } from '@inkwire/runtime/internal/views';
import {
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  type ChartDataset,
  DoughnutController,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  type Plugin,
  PointElement,
  type Scale,
  type ScaleOptions,
  ScatterController,
  type ScriptableLineSegmentContext,
  Tooltip,
  type TooltipItem,
} from 'chart.js';
import { numberStyleOf } from '../shared/fields.js';
import type { Host } from '../shared/types.js';
import { type ChartData, gapsOf, isHorizontal, type Series } from './data.js';
import { timeTicks } from './time-ticks.js';

Chart.register(BarController, DoughnutController, LineController, ScatterController);
Chart.register(ArcElement, BarElement, LineElement, PointElement, CategoryScale, LinearScale, Filler, Tooltip);

const palettes = {
  light: ['#3b63e6', '#e8890c', '#0e9f8e', '#9b51d9', '#e0457b', '#1ba5dc', '#7a9a1a', '#8a8a96'],
  dark: ['#7c9cff', '#f5ab4a', '#35c9b5', '#bf8af0', '#f67ba6', '#5cc8f2', '#aecb4f', '#9a9aa6'],
};
/** The grey to mix a colour with, and its share. */
const shades = [
  [0, 0],
  [0, 0.4],
  [255, 0.5],
];
const pixelsPerTick = 84;
const pixelsPerLetter = 7;
const mostMarkedPoints = 16;

export function colorOf(index: number, { theme }: Host): string {
  const palette = palettes[theme];
  const color = palette[index % palette.length] as string;
  // Each further round through the palette is darker or lighter, so that series stay apart.
  const [target, share] = shades[Math.floor(index / palette.length) % shades.length] as [number, number];
  return color.replace(/\w\w/g, (hex) =>
    Math.round(Number.parseInt(hex, 16) * (1 - share) + target * share)
      .toString(16)
      .padStart(2, '0'),
  );
}

/** A canvas knows no CSS variables, so the page resolves them. */
function pageColors(): Record<'surface' | 'text' | 'muted' | 'line' | 'border', string> {
  const probe = document.body.appendChild(document.createElement('i'));
  const resolve = (name: string): string => {
    probe.style.color = `var(--${name})`;
    return getComputedStyle(probe).color;
  };
  const [surface = '', text = '', muted = '', line = '', border = ''] = [
    'surface',
    'text',
    'muted',
    'line',
    'border',
  ].map(resolve);
  probe.remove();
  return { surface, text, muted, line, border };
}

type Colors = ReturnType<typeof pageColors>;

/** `hidden` has the positions of the series, or of a pie's slices, that the user has turned off. */
export function configOf(settings: ChartSettings, data: ChartData, host: Host, hidden: number[]): ChartConfiguration {
  const { kind } = settings;
  const colors = pageColors();
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  Chart.defaults.color = colors.muted;
  const seriesOf = (item: TooltipItem<'line'>): Series => data.series[item.datasetIndex] as Series;
  const tooltip = {
    backgroundColor: colors.surface,
    borderColor: colors.border,
    borderWidth: 1,
    titleColor: colors.text,
    bodyColor: colors.text,
    titleFont: { weight: 600 },
    padding: 10,
    cornerRadius: 8,
    caretSize: 0,
    caretPadding: 10,
    bodySpacing: 5,
    usePointStyle: true,
    boxWidth: 8,
    boxHeight: 8,
    boxPadding: 5,
    filter: (item: TooltipItem<'line'>) => typeof seriesOf(item).values[item.dataIndex] === 'number',
    callbacks: {
      title: ([item]: TooltipItem<'line'>[]) => item && titleAt(data, item.dataIndex),
      label: (item: TooltipItem<'line'>) => valueAt(seriesOf(item), item.dataIndex),
      labelColor({ datasetIndex, dataIndex }: TooltipItem<'line'>) {
        const color = colorOf(kind === 'pie' ? dataIndex : datasetIndex, host);
        return { backgroundColor: color, borderColor: color };
      },
    },
  };
  const common = { locale: host.locale, animation: false, maintainAspectRatio: false, plugins: { tooltip } };
  const labels = data.scale === 'category' ? data.positions.map(({ label }) => label) : undefined;

  if (kind === 'pie') {
    const slices = data.positions.map((_, index) => colorOf(index, host));
    const dataset = {
      data: data.series[0]?.values.map((value, index) => (hidden.includes(index) ? 0 : value)),
      backgroundColor: slices,
      hoverBackgroundColor: slices,
      borderColor: colors.surface,
      hoverBorderColor: colors.surface,
      borderRadius: 4,
      hoverOffset: 6,
    };
    const options = { ...common, cutout: '66%', layout: { padding: 6 } };
    return { type: 'doughnut', data: { labels, datasets: [dataset] }, options } as ChartConfiguration;
  }
  const datasets = data.series.map((series, index) => ({
    ...datasetOf(settings, data, series, colorOf(index, host), colors),
    ...(kind === 'area' && { fill: settings.stack ? stackedFill(data, index, hidden) : 'origin' }),
    hidden: hidden.includes(index),
  }));
  const [x, y] = [xAxis(settings, data, host, colors), yAxis(settings, data, host, colors)];
  const indexAxis = isHorizontal(settings, data) ? 'y' : 'x';
  return {
    type: kind === 'area' ? 'line' : kind,
    data: { labels, datasets },
    plugins: kind === 'line' || kind === 'area' ? [crosshair(colors.border)] : [],
    options: {
      ...common,
      interaction: {
        mode: kind === 'scatter' ? 'nearest' : 'index',
        axis: kind === 'scatter' ? 'xy' : indexAxis,
        intersect: false,
      },
      indexAxis,
      layout: { padding: { top: 4, right: 6 } },
      scales: indexAxis === 'x' ? { x, y } : { x: y, y: x },
    },
  } as ChartConfiguration;
}

export function titleAt({ x, scale, positions }: ChartData, index: number): string {
  return `${scale === 'linear' ? `${x.label}: ` : ''}${positions[index]?.label}`;
}

export function valueAt({ label, field, values }: Series, index: number): string {
  return `${label}: ${field.textOf(values[index]) || 'no value'}`;
}

/**
 * What a stacked area is filled down to: the series that is shown below it. Only `stack` also fills that one's gaps, but
 * it searches all points for each point.
 */
function stackedFill({ series }: ChartData, index: number, hidden: number[]): number | 'origin' | 'stack' {
  const below = series.findLastIndex((_, other) => other < index && !hidden.includes(other));
  if (below < 0) return 'origin';
  return series[below]?.values.includes(null) ? 'stack' : below;
}

function datasetOf(
  { kind, stack }: ChartSettings,
  data: ChartData,
  series: Series,
  color: string,
  colors: Colors,
): ChartDataset {
  const { label, values } = series;
  // Stacked areas rest on each other, so a series needs a value wherever another has one.
  const absent = stack && kind === 'area' ? 0 : null;
  const points = data.positions.map(({ at }, index) => ({
    x: at,
    y: values[index] === undefined ? absent : values[index],
  }));
  const base = {
    label,
    data: (data.scale === 'category' && kind !== 'scatter' ? points.map(({ y }) => y) : points) as number[],
  };
  if (kind === 'bar') {
    const shape = { borderRadius: 4, maxBarThickness: 44, categoryPercentage: 0.72, barPercentage: 0.9 };
    return { ...base, ...shape, backgroundColor: color, hoverBackgroundColor: `${color}cc` };
  }
  const hover = {
    pointHoverRadius: 5,
    pointHoverBorderWidth: 2,
    pointHoverBackgroundColor: color,
    pointHoverBorderColor: colors.surface,
  };
  if (kind === 'scatter') {
    const pointRadius = values.length > 1000 ? 2 : 4;
    return { ...base, ...hover, pointHoverRadius: 7, pointRadius, backgroundColor: `${color}b3`, borderWidth: 0 };
  }
  const gaps = gapsOf(points.map(({ y }, index) => (y === null ? values[index] : y)));
  // A line passes over the positions of other series, but not over a gap. With both, the gaps are drawn unseen.
  const spanGaps = points.some(({ y }, index) => y === null && !gaps[index]);
  const unseenInGap = ({ p0DataIndex, p1DataIndex }: ScriptableLineSegmentContext): string | undefined =>
    gaps[p0DataIndex] || gaps[p1DataIndex] ? 'transparent' : undefined;
  const has = (index: number): boolean => typeof values[index] === 'number';
  const isFew = values.filter((_, index) => has(index)).length <= mostMarkedPoints;
  return {
    ...base,
    ...hover,
    spanGaps,
    segment: spanGaps && gaps.includes(true) ? { borderColor: unseenInGap, backgroundColor: unseenInGap } : undefined,
    // A point on the edge is drawn whole.
    clip: 8,
    borderColor: color,
    borderWidth: 2,
    borderJoinStyle: 'round',
    backgroundColor: `${color}${stack ? '47' : '1a'}`,
    pointBackgroundColor: color,
    pointBorderWidth: 0,
    // A value between two gaps has no line to show it.
    pointRadius: values.map((_, index) => (isFew || ((gaps[index - 1] ?? true) && (gaps[index + 1] ?? true)) ? 3 : 0)),
  } as ChartDataset;
}

function xAxis(settings: ChartSettings, data: ChartData, { locale }: Host, colors: Colors): ScaleOptions {
  const { kind, stack } = settings;
  const axis = { stacked: stack && kind === 'bar', grid: { display: false }, border: { color: colors.border } };
  const { scale, positions, x, timeZone } = data;
  if (scale === 'category') {
    const isBeside = isHorizontal(settings, data);
    function callback(this: Scale, index: number | string): string {
      const letters = [...(positions[Number(index)]?.label ?? '')];
      const most = isBeside ? Math.floor(Math.min(this.chart.width / 3, 240) / pixelsPerLetter) : 18;
      return letters.length > most ? `${letters.slice(0, most - 1).join('')}…` : letters.join('');
    }
    return {
      ...axis,
      type: 'category',
      offset: kind === 'bar' || kind === 'scatter',
      ticks: { callback, maxRotation: 45 },
    };
  }
  if (scale === 'linear') {
    const format = x.kind === 'id' ? { useGrouping: false } : { ...numberStyleOf(x), minimumFractionDigits: 0 };
    const precision = positions.every(({ at }) => Number.isInteger(at)) ? 0 : undefined;
    const ticks = { format, precision, maxRotation: 0, maxTicksLimit: 9 };
    return {
      ...axis,
      type: 'linear',
      bounds: kind === 'scatter' ? 'ticks' : 'data',
      ticks,
      title: { display: true, text: x.label },
    };
  }

  const range: [number, number] = [positions[0]?.at ?? 0, positions.at(-1)?.at ?? 0];
  const closest = positions.reduce(
    (least, { at }, index) => Math.min(least, at - (positions[index - 1]?.at ?? at) || least),
    range[1] - range[0] || 86_400_000,
  );
  const margin = kind === 'bar' || kind === 'scatter' || range[0] === range[1] ? closest / 2 : 0;
  let ticks: ReturnType<typeof timeTicks> = [];
  return {
    ...axis,
    type: 'linear',
    offset: false,
    min: range[0] - margin,
    max: range[1] + margin,
    afterBuildTicks(built: Scale) {
      const round = timeTicks(range, Math.max(3, built.chart.width / pixelsPerTick), closest, { locale, timeZone });
      ticks = positions.length === 1 ? positions.map(({ at, label }) => ({ value: at, label })) : round;
      built.ticks = ticks.map(({ value }) => ({ value }));
    },
    ticks: { maxRotation: 0, callback: (at) => ticks.find(({ value }) => value === at)?.label },
  };
}

function yAxis({ kind, stack }: ChartSettings, { series }: ChartData, { locale }: Host, colors: Colors): ScaleOptions {
  const styles = new Set(series.map(({ field }) => JSON.stringify(numberStyleOf(field))));
  const [{ field }] = series as [Series];
  // Series in different units share an axis that names none.
  const style = styles.size === 1 ? numberStyleOf(field) : {};
  const format = new Intl.NumberFormat(locale, { ...style, notation: 'compact', maximumSignificantDigits: 6 });
  const isWhole = series.every(({ values }) => values.every((value) => Number.isInteger(value ?? 0)));
  return {
    type: 'linear',
    stacked: stack,
    beginAtZero: kind === 'bar' || kind === 'area',
    border: { display: false },
    grid: { color: colors.line, drawTicks: false },
    title: { display: series.every((other) => other.field === field), text: field.label },
    ticks: {
      padding: 8,
      maxTicksLimit: 6,
      maxRotation: 0,
      precision: isWhole ? 0 : undefined,
      callback: (value) => format.format(Number(value)),
    },
  };
}

function crosshair(color: string): Plugin {
  return {
    id: 'crosshair',
    beforeDatasetsDraw({ ctx, chartArea, tooltip }) {
      const [active] = tooltip?.getActiveElements() ?? [];
      if (!active) return;
      ctx.fillStyle = color;
      ctx.fillRect(Math.round(active.element.x), chartArea.top, 1, chartArea.height);
    },
  };
}
