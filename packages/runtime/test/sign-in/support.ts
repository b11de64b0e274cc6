import { createHash } from 'node:crypto';
import { type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { serve } from '../../../../test/support/upstream.js';

export const formOf = async (incoming: IncomingMessage) => new URLSearchParams(await text(incoming));

/** One address for several replicas. Each request goes to the next one, but a session stays where it began. */
export async function loadBalancer() {
  const replicas: string[] = [];
  const sessions = new Map<unknown, string>();
  let turn = 0;
  const origin = await serve((incoming, outgoing) => {
    const { url = '', method, headers } = incoming;
    const replica = sessions.get(headers['mcp-session-id']) ?? replicas[turn++ % replicas.length];
    const passed = request(new URL(url, replica), { method, headers, agent: false }, (reply) => {
      if (reply.headers['mcp-session-id']) sessions.set(reply.headers['mcp-session-id'], replica);
      outgoing.writeHead(reply.statusCode ?? 502, reply.headers).flushHeaders();
      reply.on('error', () => outgoing.destroy()).pipe(outgoing);
    });
    incoming.pipe(passed.on('error', () => outgoing.destroy()));
  });
  return { origin, replicas };
}

export const stateKey = 'k'.repeat(32);
export const verifier = 'v'.repeat(43);
export const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

/** An MCP client's own requests to the authorization server. */
export async function registered(origin: string, redirectUri: string, metadata = {}) {
  const body = JSON.stringify({
    client_name: 'Desk',
    redirect_uris: [redirectUri],
    token_endpoint_auth_method: 'none',
    ...metadata,
  });
  const { client_id, client_secret } = await (await fetch(`${origin}/oauth/register`, { method: 'POST', body })).json();
  async function send(path: string, fields: Record<string, string>) {
    const response = await fetch(origin + path, {
      method: 'POST',
      body: new URLSearchParams({ client_id, ...fields }),
    });
    return { status: response.status, ...(await response.json()) };
  }
  return {
    secret: client_secret as string,
    authorizeUrl: (more = {}) =>
      `${origin}/oauth/authorize?${new URLSearchParams({
        response_type: 'code',
        client_id,
        redirect_uri: redirectUri,
        state: 'my state',
        code_challenge: createHash('sha256').update(verifier).digest('base64url'),
        code_challenge_method: 'S256',
        ...more,
      })}`,
    redeem: (code: string, more = {}) =>
      send('/oauth/token', {
        grant_type: 'authorization_code',
        code,
        redirect_uri: redirectUri,
        code_verifier: verifier,
        ...more,
      }),
    refresh: (refresh_token: string, more = {}) =>
      send('/oauth/token', { grant_type: 'refresh_token', refresh_token, ...more }),
    revoke: (token: string) => send('/oauth/revoke', { token }),
  };
}

/** Keeps cookies and follows redirects, for pages that need no real browser. It stops before a URL under `stopAt`. */
export function textBrowser(stopAt: string) {
  const cookies = new Map<string, string>();
  async function open(url: string, init: RequestInit = {}): Promise<{ url: URL; status: number; text: string }> {
    if (url.startsWith(stopAt)) return { url: new URL(url), status: 0, text: '' };
    if (new URL(url).hostname !== '127.0.0.1') throw new Error(`${url} is not on loopback.`);
    const cookie = [...cookies].map((pair) => pair.join('=')).join('; ');
    const response = await fetch(url, { ...init, redirect: 'manual', headers: { cookie, ...init.headers } });
    for (const line of response.headers.getSetCookie()) {
      const [name, value] = line.split(/[=;]/);
      if (value) cookies.set(name, value);
      else cookies.delete(name);
    }
    const [location, text] = [response.headers.get('location'), await response.text()];
    return location ? open(new URL(location, url).href) : { url: new URL(url), status: response.status, text };
  }
  function submit(page: { url: URL; text: string }, fields: Record<string, string>, headers = {}) {
    const [, action, form] = /action="(.*?)"[\s\S]*name="form" value="(.*?)"/.exec(page.text) ?? [];
    return open(new URL(action, page.url).href, {
      method: 'POST',
      headers,
      body: new URLSearchParams({ form, ...fields }),
    });
  }
  return { open, submit, allow: async (url: string) => submit(await open(url), { decision: 'allow' }) };
}
