import type { TableSettings } from '@inkwire/runtime/internal/views';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { describeField, type Row } from '../shared/fields.js';
import { Header, Notice, type RowsProps } from '../shared/frame.js';
import { Icon, IconButton } from '../shared/icon.js';
import { useRowActions } from './actions.js';
import { folded, type Sort, searchTextOf, sorted } from './arrange.js';
import { toCsv } from './csv.js';
import { columnWidthOf, createRuler, Grid } from './grid.js';
import './table.css';

/** A button's padding, its icon and the gap to the next. */
const buttonFrame = 44;
/** By this mark Excel knows UTF-8. */
const byteOrderMark = '\uFEFF';

/** `children` are more buttons for the header, and `above` stands between it and the rows. */
export function Table(
  props: RowsProps<TableSettings> & { children?: ComponentChildren; above?: ComponentChildren },
): VNode {
  const { view, settings, rows, host, hiddenTools, children, above } = props;
  const { locale, timeZone } = host;
  const [filter, setFilter] = useState('');
  const [sort, setSort] = useState<Sort>();
  const [hidden, setHidden] = useState<string[]>([]);
  const [panel, setPanel] = useState<'columns' | 'csv'>();
  const [opened, setOpened] = useState<{ label: string; text: string }>();
  useEffect(() => setOpened(undefined), [rows]);

  const all = useMemo(() => {
    const columns = settings.columns ?? [...new Set(rows.flatMap(Object.keys))].map((field) => ({ field }));
    const fields = columns.map((column) => describeField(column, rows, { locale, timeZone }));
    return fields.map((field, column) => ({ field, column, width: columnWidthOf(field, rows) }));
  }, [settings.columns, rows, locale, timeZone]);
  const columns = useMemo(() => all.filter(({ field }) => !hidden.includes(field.field)), [all, hidden]);
  const fields = columns.map(({ field }) => field);

  const ordered = useMemo(() => {
    const field = sort && all[sort.column]?.field;
    return field ? sorted(rows, field, sort.direction, locale) : rows;
  }, [all, sort]);
  const searchTexts = useMemo(() => new Map<Row, string>(), [columns]);
  const shown = useMemo(() => {
    const words = folded(filter).split(/\s+/).filter(Boolean);
    if (words.length === 0) return ordered;
    return ordered.filter((row) => {
      const text = searchTexts.get(row) ?? searchTextOf(row, fields);
      searchTexts.set(row, text);
      return words.every((word) => text.includes(word));
    });
  }, [ordered, filter, searchTexts]);

  const actions = (settings.actions ?? []).filter(({ tool }) => !hiddenTools.includes(tool));
  const { buttonsOf, latest } = useRowActions(view, actions, rows);
  const actionsWidth = useMemo(
    () => actions.reduce((sum, { label }) => sum + createRuler()(label) + buttonFrame, 16),
    [hiddenTools],
  );

  const toggle = (name: typeof panel): void => setPanel(panel === name ? undefined : name);
  async function download(): Promise<void> {
    const file = { name: `${settings.tool}.csv`, mimeType: 'text/csv', text: byteOrderMark + toCsv(fields, shown) };
    // A sandboxed frame cannot save a file by itself.
    if (!host.canDownload || !(await view.download(file))) toggle('csv');
  }

  const total = `${rows.length.toLocaleString(locale)} ${rows.length === 1 ? 'row' : 'rows'}`;
  const count = shown.length === rows.length ? total : `${shown.length.toLocaleString(locale)} of ${total}`;
  return (
    <>
      <Header view={view} settings={settings} count={count}>
        <label class="filter">
          <Icon name="search" />
          <input
            type="search"
            placeholder="Filter"
            aria-label="Filter rows"
            value={filter}
            onInput={({ currentTarget }) => setFilter(currentTarget.value)}
          />
        </label>
        <IconButton
          icon="columns"
          label="Choose columns"
          expanded={panel === 'columns'}
          onClick={() => toggle('columns')}
        />
        <IconButton icon="download" label="Download CSV" onClick={download} />
        {children}
      </Header>
      {panel === 'columns' && (
        <fieldset class="panel" aria-label="Columns">
          {all.map(({ field: { field, label }, column }) => {
            const isShown = !hidden.includes(field);
            const next = isShown ? [...hidden, field] : hidden.filter((other) => other !== field);
            return (
              <label key={column}>
                <input
                  type="checkbox"
                  checked={isShown}
                  disabled={isShown && columns.length === 1}
                  onChange={() => setHidden(next)}
                />
                {label}
              </label>
            );
          })}
        </fieldset>
      )}
      {panel === 'csv' && (
        <label class="panel">
          No file was saved. Copy the CSV from here.
          <textarea
            readOnly
            rows={4}
            value={toCsv(fields, shown)}
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
        </label>
      )}
      {above}
      {shown.length === 0 ? (
        <Notice icon="search" title="No rows match" detail={`Nothing has “${filter.trim()}” in it.`} />
      ) : (
        <Grid
          label={settings.title}
          columns={columns}
          rows={shown}
          sort={sort}
          onSort={setSort}
          onOpen={(label, text) => setOpened(opened?.text === text ? undefined : { label, text })}
          actions={actions.length > 0 ? { width: actionsWidth, buttonsOf } : undefined}
        />
      )}
      <div class="footer" aria-live="polite">
        {opened && (
          <div class="whole">
            <strong>{opened.label}</strong>
            <IconButton icon="close" label="Close" onClick={() => setOpened(undefined)} />
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
            <p dir="auto" tabIndex={0}>
              {opened.text}
            </p>
          </div>
        )}
        {latest && (
          <p class={`outcome ${latest.status}`}>
            <Icon name={latest.status} />
            {latest.text}
          </p>
        )}
      </div>
    </>
  );
}
