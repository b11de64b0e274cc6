import type { RunningApp } from '../core/app/open-app.js';
import type { Sdk } from '../core/sdk.js';
import type { Exchange } from './http/exchange.js';
import { LegacyRouter } from './legacy/legacy-router.js';
import { ModernRouter } from './modern-router.js';

/** Hands each request to the router of its protocol generation. */
export class Router {
  readonly #sdk: Sdk;
  readonly #legacy: LegacyRouter;
  readonly #modern: ModernRouter;

  constructor(app: RunningApp, sessionBytes: number) {
    this.#sdk = app.sdk;
    this.#legacy = new LegacyRouter(app, sessionBytes);
    this.#modern = new ModernRouter(app);
  }

  /** Sees to it that the exchange's writer ends, now or later. */
  async route(exchange: Exchange): Promise<void> {
    const kind = this.#legacyKindOf(exchange);
    const response = await (kind ? this.#legacy.serve(exchange, kind === 'initialize') : this.#modern.serve(exchange));
    if (response) await exchange.writer.forward(response);
  }

  async close(): Promise<void> {
    await Promise.all([this.#modern.close(), this.#legacy.close()]);
  }

  /** What kind of 2025-era traffic this is. Nothing for the rest, which the SDK's handler serves or refuses. */
  #legacyKindOf({ request: { method, headers }, body }: Exchange): string | undefined {
    const revision = headers.get('mcp-protocol-version') ?? undefined;
    const newer = revision !== undefined && !this.#sdk.SUPPORTED_PROTOCOL_VERSIONS.includes(revision);
    // The SDK's handler classifies what it gets, and once is enough.
    if (newer && headers.has('mcp-method')) return undefined;
    const outcome = this.#sdk.classifyInboundRequest({
      httpMethod: method,
      protocolVersionHeader: revision,
      body: body?.json,
    });
    return outcome.kind === 'legacy' ? outcome.reason : undefined;
  }
}
