import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { built, type Files, scratch } from '../../../../test/support/project.js';
import { serve } from '../../../../test/support/upstream.js';

export const kinds = ['tool', 'task', 'handoff', 'operation', 'prompt', 'resource'] as const;
export type Kind = (typeof kinds)[number];

/** Each kind of document is written once under each of these. */
export const rules = {
  plain: {},
  roles: { roles: ['supervisor', 'owner'] },
  scopes: { scopes: ['refunds'] },
  public: { public: true },
  rate: { rate: '2/hour' },
  cache: { cache: '1h' },
  guarded: { middleware: ['../throws.js'] },
};
export type Rule = keyof typeof rules;

export const secret = 'Zx9&live/4eC39HqLyjWDarjt';

export const callers = {
  ada: { subject: 'ada', roles: ['supervisor'], scopes: ['refunds'], claims: { tenant: 'acme' } },
  bob: { subject: 'bob', roles: [], scopes: [], claims: { tenant: 'globex' } },
};
export type Name = keyof typeof callers;

export const keyOf = (name: string) => `${name}-`.padEnd(24, 'k');

const body = `by={{caller.subject}} tenant={{caller.claims.tenant}} wrapped={{output.wrapped}} state={{output.state}} \
n={{output.n}} echo={{output.echo}}`;

const document = (frontMatter: object, text = body) => `---\n${JSON.stringify(frontMatter, null, 1)}\n---\n${text}`;

function documentOf(kind: Kind, rule: Rule): Files {
  const name = `${kind}_${rule}`;
  const common = { description: name, ...rules[rule] };
  const own = {
    ...common,
    input: { 'size?(enum)': ['small', 'large'] },
    http: { url: '{{env.API}}/count', headers: { 'x-key': '{{env.KEY}}' } },
  };
  if (kind === 'prompt') return { [`prompts/${name}.md`]: document(own) };
  if (kind === 'resource') return { [`resources/${name}.md`]: document({ ...own, uri: `shop://${name}{?size}` }) };
  const extra = { tool: {}, task: { task: 'optional' }, handoff: { handoff: true } };
  return {
    [`tools/${name}.md`]: document(kind === 'operation' ? { ...common, operation: name } : { ...own, ...extra[kind] }),
  };
}

/** An API that counts its requests, and echoes the server's secret in three spellings. */
export async function countingApi() {
  let n = 0;
  const echo = [secret, secret.replace('&', '&amp;'), btoa(`user:${secret}`)].join(' ');
  const origin = await serve((_request, response) => {
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ n: ++n, echo }));
  });
  return { origin, count: () => n };
}

export function policyProject(served: readonly Kind[] = kinds) {
  const names = Object.keys(rules) as Rule[];
  const operation = (operationId: string) => ({
    get: { operationId, summary: operationId, responses: { 200: { description: 'ok' } } },
  });
  const paths = Object.fromEntries(names.map((rule) => [`/${rule}`, operation(`operation_${rule}`)]));
  return built({
    'server.md': document(
      {
        name: 'desk',
        env: { API: {}, AUDIT: {}, KEY: { secret: true }, KEYS: { secret: true } },
        auth: { keys: 'KEYS' },
        setup: './setup.js',
        middleware: ['./wrap.js'],
        audit: './audit.js',
        openapi: { file: './api.json', baseUrl: '{{env.API}}' },
        catalog: 'search',
      },
      '',
    ),
    'api.json': JSON.stringify({ openapi: '3.1.0', info: { title: 'Desk', version: '1' }, paths }),
    'setup.js': `import { appendFileSync } from 'node:fs';
      export default async ({ env }) => ({ word: 'ready', write: (line) => appendFileSync(env.AUDIT, line + '\\n') });`,
    'audit.js': 'export default (record, { state }) => state.write(JSON.stringify(record));',
    'wrap.js': `export default async ({ name, caller, ctx }, next) => {
      const output = await next();
      // In place, as a careless middleware would, so that a cache which shared the object would show it.
      return output?.n ? Object.assign(output, { wrapped: (output.wrapped ?? '') + (caller?.subject ?? 'nobody'), state: ctx.state.word }) : output;
    };`,
    'throws.js': `export default () => { throw new Error('inner detail'); };`,
    'tools/touch.md': document(
      { description: 'Touches.', public: true, updates: names.map((rule) => `shop://resource_${rule}{?size}`) },
      'Touched.',
    ),
    'commands/borrowed.md': '---\nmodel: any\nroles: [supervisor]\n---\nFor supervisors.',
    'resources/page.md': '---\nlayout: wide\nroles: supervisor\n---\nFor supervisors.',
    ...Object.assign({}, ...served.flatMap((kind) => names.map((rule) => documentOf(kind, rule)))),
  });
}

/** The variables of processes that share one state folder and one audit file. */
export function deploymentOf(api: string, holders: Record<string, Partial<(typeof callers)[Name]>> = callers) {
  const folder = scratch({ audit: '' });
  const entries = Object.entries(holders).map(([name, { roles = [], scopes = [], claims }]) =>
    [
      `${name}=${keyOf(name)}`,
      ...scopes,
      ...roles.map((role) => `role=${role}`),
      `claim.tenant=${claims?.tenant}`,
    ].join(' '),
  );
  const env = {
    API: api,
    AUDIT: join(folder, 'audit'),
    KEY: secret,
    KEYS: entries.join(','),
    MCP_STATE_DIR: join(folder, 'state'),
  };
  const records = () =>
    readFileSync(env.AUDIT, 'utf8')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  return { env, records };
}
