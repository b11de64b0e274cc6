import type { JSONRPCResponse, RequestId } from '@modelcontextprotocol/server';

/** JSON-RPC's own error codes. */
export const parseError = -32_700;
export const invalidRequest = -32_600;
export const internalError = -32_603;

interface Details {
  /** Default: the HTTP status, since MCP wants a server's own codes outside the range that JSON-RPC reserves. */
  code?: number;
  id?: RequestId;
  headers?: Record<string, string>;
}

export function refusal(status: number, message: string, { code = status, id, headers }: Details = {}): Response {
  return Response.json({ jsonrpc: '2.0', id, error: { code, message } }, { status, headers });
}

export function badRequest(message: string, id?: RequestId): Response {
  return refusal(400, message, { code: invalidRequest, id });
}

/** A refusal that the client may try again soon. */
export function busy(status: 429 | 503, message: string, id?: RequestId): Response {
  return refusal(status, message, { id, headers: { 'retry-after': '1' } });
}

export function outOfMemory(): Response {
  return busy(
    429,
    'Too much at once: requests in flight and unread replies hold all the memory that a caller may use.',
  );
}

/** The reply to a request that was cut off. With none, its client would wait until its own deadline. */
export function cutOff(id: RequestId | undefined): JSONRPCResponse {
  const message =
    'The server stopped or the session ended, so this request was cut off. Whatever it changed stays changed: check before you repeat it.';
  return { jsonrpc: '2.0', id, error: { code: internalError, message } };
}
