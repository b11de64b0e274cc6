// `paginate`: the pages of a collection as one output.

import type { ActionContext } from '../../core/context.js';
import { ToolError } from '../../core/errors.js';
import type { Outgoing, Reply } from './exchange.js';
import { StatusError } from './failure.js';
import { howToContinue, nextLinkOf, type QueryArguments } from './next-page.js';
import { isAbsent, isMapping, percentEncode, textOf } from './values.js';

/** Keys that lead into a reply's JSON. `-1` is a list's last item. */
type Path = string[];

export type PageSettings = {
  /** Where the list is. By default the reply itself, or its one list. */
  items?: Path;
  /** A field that is false on the last page. */
  more?: Path;
  maxPages?: number;
} & (
  | { by: 'link' }
  | { by: 'next'; path: Path }
  | { by: 'cursor'; path: Path; param: string }
  | { by: 'header'; name: string; param: string }
  | { by: 'page' | 'offset'; param: string }
);

export interface Page {
  request: Outgoing;
  reply: Reply;
  output: unknown;
}

export interface PageSource {
  get(url: URL): Promise<Page>;
  queryArguments: QueryArguments | undefined;
  ctx: ActionContext;
}

/** Gives the last page, with the items of all pages, and a note if there are more. */
export type Paginator = (first: Page, source: PageSource) => Promise<Page & { note?: string }>;

const defaultMaxPages = 10;
const usualLists = ['data', 'items', 'results', 'value', 'values', 'records'];

function valueAt(value: unknown, [key, ...rest]: Path): unknown {
  if (key === undefined) return value;
  if (Array.isArray(value)) return valueAt(value.at(Number(key)), rest);
  return isMapping(value) && Object.hasOwn(value, key) ? valueAt(value[key], rest) : undefined;
}

function withValueAt(value: unknown, [key, ...rest]: Path, inner: unknown): unknown {
  if (key === undefined) return inner;
  return { ...(isMapping(value) && value), [key]: withValueAt(valueAt(value, [key]), rest, inner) };
}

function findItems(output: unknown): Path | undefined {
  if (Array.isArray(output)) return [];
  const lists = isMapping(output) ? Object.keys(output).filter((key) => Array.isArray(output[key])) : [];
  const key = lists.length === 1 ? lists[0] : usualLists.find((usual) => lists.includes(usual));
  return key === undefined ? undefined : [key];
}

/** The other parameters keep their bytes. */
function withParameter(url: URL, name: string, value: unknown): URL {
  const others = url.search
    .slice(1)
    .split('&')
    .filter((pair) => pair && !new URLSearchParams(pair).has(name));
  const next = new URL(url);
  next.search = [...others, `${percentEncode(name)}=${percentEncode(textOf(value))}`].join('&');
  return next;
}

function nextOf(settings: PageSettings, { request: { url }, reply, output }: Page, count: number): URL | undefined {
  if (settings.more && !valueAt(output, settings.more)) return undefined;
  if (settings.by === 'link') return nextLinkOf(reply);
  if (settings.by === 'next') {
    const address = textOf(valueAt(output, settings.path));
    return (address && URL.parse(address, reply.url.href)) || undefined;
  }
  const { param } = settings;
  if (settings.by === 'cursor' || settings.by === 'header') {
    const cursor =
      settings.by === 'cursor' ? valueAt(output, settings.path) : reply.headers.get(settings.name.toLowerCase());
    return isAbsent(cursor) || cursor === '' || cursor === false ? undefined : withParameter(url, param, cursor);
  }
  const [start, step] = settings.by === 'page' ? [1, 1] : [0, count];
  return count === 0 ? undefined : withParameter(url, param, Number(url.searchParams.get(param) ?? start) + step);
}

export function paginate(settings: PageSettings): Paginator {
  const { by, maxPages = defaultMaxPages } = settings;

  return async (first, { get, queryArguments, ctx }) => {
    const path = settings.items ?? findItems(first.output);
    const firstItems = path && valueAt(first.output, path);
    if (!path || !Array.isArray(firstItems)) {
      // Some APIs leave an empty list out.
      const isEmpty = isMapping(first.output) && !Object.values(first.output).some(Array.isArray);
      if (isEmpty && !nextOf(settings, first, 0)) return first;
      throw new ToolError("The API's reply has no list where `paginate` expects one. Check `paginate.items`.");
    }
    const lists: unknown[][] = [firstItems];
    const visited = new Set([first.request.url.href]);
    let [last, bytes, slowestMs] = [first, first.reply.data.length, 0];

    const finish = (reason?: string, next?: URL): Page & { note?: string } => {
      const items = lists.flat();
      const how = next ? ` ${howToContinue(first.request.url, next, queryArguments)}` : '';
      const note =
        reason &&
        `[Not complete: paging stopped after ${lists.length} pages and ${items.length} items, ${reason}.${how}]`;
      return { ...last, output: withValueAt(last.output, path, items), note };
    };

    for (;;) {
      const next = nextOf(settings, last, lists.at(-1)?.length ?? 0);
      if (!next) return finish();
      if (next.origin !== first.request.url.origin)
        return finish(`because the next page is at another origin, ${next.origin}`);
      if (visited.has(next.href)) return finish('because the API names an earlier page as the next');
      if (lists.length >= maxPages) return finish('the most that one call reads; more may follow', next);
      if (bytes >= ctx.app.limits.readBytes) return finish('at the limit of bytes', next);
      if (ctx.remainingMs < 2 * slowestMs) return finish('because time ran out', next);
      visited.add(next.href);

      const before = ctx.remainingMs;
      const page = await get(next).catch((error: unknown) => {
        if (error instanceof ToolError && !ctx.signal.aborted) return error;
        throw error;
      });
      slowestMs = Math.max(slowestMs, before - ctx.remainingMs);
      if (page instanceof ToolError) {
        if (by === 'page' && page instanceof StatusError && page.status === 404) return finish();
        return finish(`because the next one failed: ${page.message.replace(/\.?(\n.*)?$/s, '')}`, next);
      }
      const items = valueAt(page.output, path) ?? (isMapping(page.output) ? [] : undefined);
      if (!Array.isArray(items)) return finish('because the next one has no list', next);
      // An API that does not know the parameter, or is past its last page, may answer with the same page.
      if (items.length > 0 && textOf(items) === textOf(lists.at(-1))) return finish('because the API repeated a page');
      lists.push(items);
      bytes += page.reply.data.length;
      last = page;
    }
  };
}
