/** One request, as it is sent. */
export interface RawRequest {
  url: URL;
  method: string;
  /** By lower-case name. */
  headers: Record<string, string>;
  body: Uint8Array | undefined;
  signal: AbortSignal | null | undefined;
}

export interface RawResponse {
  status: number;
  statusText: string;
  /** By lower-case name. The values of a repeated header are joined by commas. */
  headers: ReadonlyMap<string, string>;
  /** Hands over the expanded body as it arrives, until its end or a `cancel`. Call it at once. */
  read(onChunk: (chunk: Uint8Array) => void): Promise<void>;
  cancel(): void;
}

export interface HttpClient {
  /** For libraries, and for requests that are seldom made. */
  fetch(url: string | URL, init?: RequestInit): Promise<Response>;
  /** Follows no redirect. On Node, a `Response` with its stream and headers would cost as much as the request. */
  request(request: RawRequest): Promise<RawResponse>;
}

/** Makes a client that has settings, such as a proxy, in variables. */
export type HttpClientFactory = (variables: Readonly<Record<string, string | undefined>>) => HttpClient;

export const webClient: HttpClient = {
  fetch: (url, init) => fetch(url, init),
  async request({ url, body, ...init }) {
    const response = await fetch(url, { ...init, body: body as Uint8Array<ArrayBuffer>, redirect: 'manual' });
    const reader = response.body?.getReader();
    return {
      status: response.status,
      statusText: response.statusText,
      headers: new Map(response.headers),
      async read(onChunk) {
        for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) onChunk(next.value);
      },
      cancel: () => void reader?.cancel().catch(() => {}),
    };
  },
};
