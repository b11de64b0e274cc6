import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { type Field, plainText, type Row } from '../shared/fields.js';
import { Icon } from '../shared/icon.js';
import type { Sort } from './arrange.js';

/** As in table.css. Rows are of one height, so that those in sight can be found from the scroll position. */
const rowHeight = 40;
const extraRows = 12;
const measuredRows = 300;
const mostMeasuredCharacters = 100;
const outlierShare = 0.02;
const widestText = 260;
const cellPadding = 34;
/** The part of `cellPadding` that a cell of text needs. */
const textPadding = 24;
/** Buttons that take more of the frame scroll with their row, or they would cover a phone's screen. */
const largestPinnedShare = 0.4;
const sortIconWidth = 18;

export interface GridColumn {
  field: Field;
  /** Its position among all columns, hidden ones too. */
  column: number;
  width: number;
}

/** Measures text in the page's font. Digits count as zeros, since a table's are all of one width. */
export function createRuler(): (text: string) => number {
  const context = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
  context.font = `14px ${getComputedStyle(document.body).fontFamily}`;
  return (text) => Math.ceil(context.measureText(text.replace(/\d/g, '0')).width);
}

/** Fixed before any row is drawn, or columns would jump as rows scroll by. A number or a date is never cut. */
export function columnWidthOf(field: Field, rows: Row[]): number {
  const widthOf = createRuler();
  const texts = [...new Set(rows.map((row) => field.read(row)))]
    .map((value) => field.textOf(value).slice(0, mostMeasuredCharacters))
    .sort((a, b) => b.length - a.length);
  const isText = field.kind === 'text';
  // A few long texts among many must not push the other columns out of sight.
  const start = isText ? Math.floor(texts.length * outlierShare) : 0;
  const widths = texts.slice(start, start + measuredRows).map(widthOf);
  const width = Math.max(widthOf(field.label) + sortIconWidth, ...widths) + cellPadding;
  return isText ? Math.min(width, widestText) : width;
}

interface GridProps {
  label: string;
  columns: GridColumn[];
  rows: Row[];
  sort: Sort | undefined;
  onSort(sort: Sort | undefined): void;
  /** The user asks for all of a text that its cell may cut. */
  onOpen(label: string, text: string): void;
  actions?: { width: number; buttonsOf(row: Row, name: string): VNode[] };
}

/** Draws only the rows in sight. */
export function Grid({ label, columns, rows, sort, onSort, onOpen, actions }: GridProps): VNode {
  const scroller = useRef<HTMLElement>(null);
  const [top, setTop] = useState(0);
  const [hasMore, setHasMore] = useState(false);
  const [frameWidth, setFrameWidth] = useState(innerWidth);
  function follow(): void {
    const { scrollTop, scrollLeft, clientWidth, scrollWidth } = scroller.current as HTMLElement;
    setTop(Math.floor(scrollTop / rowHeight));
    setFrameWidth(clientWidth);
    setHasMore(scrollLeft + clientWidth < scrollWidth - 1);
  }
  useLayoutEffect(() => {
    const observer = new ResizeObserver(follow);
    observer.observe(scroller.current as HTMLElement);
    return () => observer.disconnect();
  }, [columns]);
  useLayoutEffect(() => {
    scroller.current?.scrollTo({ top: 0 });
    setTop(0);
  }, [rows]);

  const first = Math.max(0, top - extraRows);
  const end = Math.min(rows.length, top + Math.ceil(Math.max(innerHeight, 480) / rowHeight) + extraRows);
  const width = columns.reduce((sum, column) => sum + column.width, actions?.width ?? 0);
  const widthOf = useMemo(createRuler, []);
  function contentOf({ field, width }: GridColumn, text: string): VNode | string {
    if (!text) return <span class="missing">–</span>;
    const fits = text.length <= mostMeasuredCharacters && !text.includes('\n') && widthOf(text) <= width - textPadding;
    if (fits) return text;
    return (
      <button type="button" class="cut" onClick={() => onOpen(field.label, text)}>
        {text}
      </button>
    );
  }
  const spacer = (count: number): VNode | false => count > 0 && <tbody style={{ height: count * rowHeight }} />;

  return (
    <section
      ref={scroller}
      class={hasMore ? 'scroller more' : 'scroller'}
      aria-label={`${label}, scrollable`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      onScroll={follow}
    >
      <table
        class={actions && actions.width <= frameWidth * largestPinnedShare ? 'pinned' : undefined}
        style={{ minWidth: width }}
        aria-label={label}
        aria-rowcount={rows.length + 1}
      >
        <thead>
          <tr aria-rowindex={1}>
            {columns.map(({ field, column, width }) => {
              const direction = sort?.column === column ? sort.direction : undefined;
              const next = direction === 'ascending' ? 'descending' : direction ? undefined : 'ascending';
              return (
                <th key={column} scope="col" class={field.kind} style={{ width }} aria-sort={direction}>
                  <button type="button" onClick={() => onSort(next && { column, direction: next })}>
                    <span>{field.label}</span>
                    <Icon name={direction ?? 'ascending'} />
                  </button>
                </th>
              );
            })}
            {actions && (
              <th scope="col" class="actions" style={{ width: actions.width }}>
                <span class="unseen">Actions</span>
              </th>
            )}
          </tr>
        </thead>
        {spacer(first)}
        <tbody>
          {rows.slice(first, end).map((row, offset) => {
            const texts = columns.map(({ field }) => field.textOf(field.read(row)));
            return (
              <tr key={first + offset} aria-rowindex={first + offset + 2}>
                {columns.map((cell, index) => (
                  <td
                    key={cell.column}
                    class={cell.field.kind}
                    dir={cell.field.kind === 'text' ? 'auto' : undefined}
                    title={plainText(cell.field.read(row))}
                  >
                    {contentOf(cell, texts[index] ?? '')}
                  </td>
                ))}
                {actions && <td class="actions">{actions.buttonsOf(row, texts[0] ?? '')}</td>}
              </tr>
            );
          })}
        </tbody>
        {spacer(rows.length - end)}
      </table>
    </section>
  );
}
