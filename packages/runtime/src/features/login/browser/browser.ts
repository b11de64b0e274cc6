import { parse, serialize } from 'hono/utils/cookie';
import { type Attempt, newAttempt } from '../base/upstream.js';
import type { Vault } from '../base/vault.js';
import { PageError } from './pages.js';

/** How long a person has for one step in the browser. */
export const stepMs = 10 * 60_000;
const longestCookie = 4000;
const mostAttempts = 4;

function expired(): PageError {
  const message = 'This page is too old, was used before, or was begun in another browser. It also needs cookies.';
  return new PageError(400, 'Start again from your app', message);
}

/** One request of a browser. What a sign-in must remember is in sealed cookies, so a stranger can fill no store. */
export class Browser {
  readonly request: Request;
  readonly query: URLSearchParams;
  readonly #vault: Vault;
  readonly #origin: string;
  readonly #prefix: string;
  readonly #cookies: Record<string, string>;
  readonly #changes: string[] = [];

  constructor(request: Request, vault: Vault, origin: string) {
    this.request = request;
    this.query = new URL(request.url).searchParams;
    this.#vault = vault;
    this.#origin = origin;
    // Safari takes no secure cookie from http on loopback.
    this.#prefix = origin.startsWith('https:') ? '__Host-mcp-' : 'mcp-';
    this.#cookies = parse(request.headers.get('cookie') ?? '');
  }

  async remember(name: string, value: unknown): Promise<void> {
    const text = await this.#vault.issue(`cookie ${name}`, value, this.#vault.now() + stepMs);
    if (text.length > longestCookie) throw new PageError(400, 'The app sent a faulty request', 'It is too long.');
    this.#setCookie(name, text, stepMs / 1000);
  }

  recall<Value>(name: string): Promise<Value | undefined> {
    return this.#vault.open(`cookie ${name}`, this.#cookies[this.#prefix + name]);
  }

  forget(name: string): void {
    this.#setCookie(name, '', 0);
  }

  /** Starts a redirect to another service. Only this browser can finish it, at the callback for `purpose`. */
  async startRedirect(purpose: string, data: unknown): Promise<Attempt> {
    const attempt = newAttempt();
    const open = Object.keys(this.#cookies).filter((name) => name.startsWith(`${this.#prefix}state-`));
    // Abandoned ones would add up to more headers than a server reads.
    for (const name of open.slice(0, 1 - mostAttempts)) this.forget(name.slice(this.#prefix.length));
    await this.remember(cookieOf(attempt.state), { purpose, attempt, data });
    return attempt;
  }

  async finishRedirect<Data>(purpose: string): Promise<{ attempt: Attempt; data: Data }> {
    const state = this.query.get('state') ?? '';
    const started = await this.recall<{ purpose: string; attempt: Attempt; data: Data }>(cookieOf(state));
    if (started?.purpose !== purpose || started.attempt.state !== state) throw expired();
    this.forget(cookieOf(state));
    return started;
  }

  /** The value of a form's hidden field `form`, which carries `data` and works in this browser alone. */
  async sealForm(purpose: string, data: unknown): Promise<string> {
    const browserId = (await this.recall<string>('form')) ?? crypto.randomUUID();
    await this.remember('form', browserId);
    return this.#vault.issue(`form ${purpose} ${browserId}`, data, this.#vault.now() + stepMs);
  }

  async readForm<Data>(purpose: string): Promise<{ data: Data; fields: URLSearchParams }> {
    const fields = new URLSearchParams(await this.request.text());
    const isOwn = (this.request.headers.get('origin') ?? this.#origin) === this.#origin;
    const data = await this.#vault.open<Data>(`form ${purpose} ${await this.recall('form')}`, fields.get('form'));
    if (!isOwn || data === undefined) throw expired();
    return { data, fields };
  }

  withCookies(response: Response): Response {
    for (const change of this.#changes) response.headers.append('set-cookie', change);
    return response;
  }

  #setCookie(name: string, value: string, maxAge: number): void {
    const secure = this.#origin.startsWith('https:');
    this.#changes.push(
      serialize(this.#prefix + name, value, { path: '/', httpOnly: true, sameSite: 'Lax', secure, maxAge }),
    );
  }
}

function cookieOf(state: string): string {
  return `state-${state.slice(0, 8)}`;
}
