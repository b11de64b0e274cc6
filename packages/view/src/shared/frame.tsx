import { bridgeGlobal, type RowsSettings, settingsId } from '@inkwire/runtime/internal/views';
import { type ComponentChildren, type ComponentType, render, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isRow, type Row, valueAt } from './fields.js';
import { Icon, IconButton, type IconName } from './icon.js';
import type { Host, View, ViewState } from './types.js';
import './theme.css';
import './frame.css';

/** What a table or a chart gets once there are rows. */
export interface RowsProps<Settings> {
  view: View;
  settings: Settings;
  rows: Row[];
  output: unknown;
  host: Host;
  hiddenTools: string[];
}

/** Shows the document's view: `Content` when there are rows, and otherwise why there are none, below `Rest`. */
export function mount<Settings extends RowsSettings>(
  Content: ComponentType<RowsProps<Settings>>,
  Rest?: ComponentType<RowsProps<Settings>>,
): void {
  const settings: Settings = JSON.parse(document.getElementById(settingsId)?.textContent ?? '');
  const view: View = Reflect.get(globalThis, bridgeGlobal).connect(settings.tool);
  let found: unknown;
  let rows: Row[] = [];
  view.subscribe((state) => {
    const latest = state.status === 'ready' ? valueAt(state.output, settings.rows) : undefined;
    // A new list resets the scroll position and the buttons' outcomes, which a new theme or size must not do.
    if (latest !== found) rows = Array.isArray(latest) ? latest.filter(isRow) : [];
    found = latest;
    const { maxHeight, displayMode } = state.host;
    const ready = state.status === 'ready' && {
      view,
      settings,
      rows,
      output: state.output,
      host: state.host,
      hiddenTools: state.hiddenTools,
    };
    render(
      <main class={displayMode} style={{ '--max-height': maxHeight && `${maxHeight}px` }}>
        {ready && rows.length > 0 ? (
          <Content {...ready} />
        ) : (
          <>
            <Header view={view} settings={settings} canRefresh={state.status === 'ready'} />
            {ready && Rest && <Rest {...ready} />}
            <NoRows state={state} found={found} path={settings.rows} />
          </>
        )}
      </main>,
      document.getElementById('root') as HTMLElement,
    );
  });
}

function NoRows({ state, found, path }: { state: ViewState; found: unknown; path: string[] }): VNode {
  if (state.status === 'loading') {
    return (
      <div class="skeleton" role="status">
        <span class="unseen">Loading…</span>
        <i />
        <i />
        <i />
      </div>
    );
  }
  if (state.status === 'error') {
    return (
      <Notice icon="failed" title={state.succeeded ? 'Too much to show' : 'The call failed'} detail={state.message} />
    );
  }
  if (state.status === 'cancelled') return <Notice icon="cancelled" title="Cancelled" detail={state.reason} />;
  if (state.output === undefined)
    return <Notice icon="empty" title="This result came as text only" detail={state.text} />;
  if (found === null || (Array.isArray(found) && found.length === 0)) return <Notice icon="empty" title="No results" />;
  return (
    <Notice icon="empty" title={`The result has no rows in ${['output', ...path].join('.')}`} detail={state.text} />
  );
}

export function Notice({ icon, title, detail }: { icon: IconName; title: string; detail?: string }): VNode {
  return (
    <div class={`notice ${icon}`} role={icon === 'failed' ? 'alert' : 'status'}>
      <Icon name={icon} />
      <strong>{title}</strong>
      {detail && <p>{detail}</p>}
    </div>
  );
}

interface HeaderProps {
  view: View;
  settings: RowsSettings;
  count?: string;
  canRefresh?: boolean;
  children?: ComponentChildren;
}

export function Header({ view, settings, count, canRefresh = true, children }: HeaderProps): VNode {
  const [refresh, setRefresh] = useState<{ pending?: boolean; error?: string }>({});
  const { displayMode, displayModes } = view.getState().host;
  const isFull = displayMode === 'fullscreen';
  function reload(): void {
    if (refresh.pending) return;
    setRefresh({ pending: true });
    view.refresh().then(
      () => setRefresh({}),
      (error: Error) => setRefresh({ error: error.message }),
    );
  }
  return (
    <>
      <header>
        <div class="heading">
          <h1>{settings.title}</h1>
          {count && <span role="status">{count}</span>}
        </div>
        {children}
        {canRefresh && settings.repeatable && (
          <IconButton icon={refresh.pending ? 'pending' : 'refresh'} label="Refresh" onClick={reload} />
        )}
        {displayModes.includes('fullscreen') && (
          <IconButton
            icon={isFull ? 'shrink' : 'expand'}
            label={isFull ? 'Leave full screen' : 'Full screen'}
            onClick={() => view.requestDisplayMode(isFull ? 'inline' : 'fullscreen')}
          />
        )}
      </header>
      {refresh.error && (
        <p class="outcome failed" role="alert">
          <Icon name="failed" />
          Not refreshed: {refresh.error}
        </p>
      )}
    </>
  );
}
