import { expect, test } from 'vitest';
import { eras } from '../../../../test/support/client.js';
import { startPostgres } from '../../../../test/support/postgres.js';
import { countIn, type Send, sendOverHttp, use } from './policy-calls.js';
import { countingApi, deploymentOf, type Name, policyProject } from './policy-project.js';
import { listening } from './support.js';

test('1,000 interleaved calls of 20 callers over two replicas on PostgreSQL reach the right one, and leave 1,000 records', async () => {
  const names = Array.from({ length: 20 }, (_, index) => `user${index}`);
  const isSupervisor = (name: string) => names.indexOf(name) % 2 === 0;
  const holders = Object.fromEntries(
    names.map((name) => [name, { roles: isSupervisor(name) ? ['supervisor'] : [], claims: { tenant: `of-${name}` } }]),
  );
  const served = ['tool', 'task', 'operation', 'prompt', 'resource'] as const;
  const [project, postgres, api] = await Promise.all([policyProject(served), startPostgres(), countingApi()]);
  try {
    const { env, records } = deploymentOf(api.origin, holders as never);
    const replicas = await Promise.all(
      [1, 2].map(() => listening(project, { ...env, MCP_DATABASE_URL: postgres.url })),
    );
    let seed = 7;
    const pick = <Item>(items: readonly Item[]) => {
      seed = (seed * 48_271) % 2_147_483_647;
      return items[seed % items.length];
    };
    const plan = Array.from({ length: 1000 }, () => ({
      as: pick(names),
      era: pick(eras),
      kind: pick(served),
      rule: pick(['plain', 'cache', 'cache', 'roles', 'rate'] as const),
    }));
    const ownerOfValue = new Map<number, string>();
    const withinRate = new Map<string, number>();

    async function perform({ as, era, kind, rule }: (typeof plan)[number]) {
      const send: Send = (_, method, params) => sendOverHttp(pick(replicas).url, era, as, method, params);
      const [text, listed] = await Promise.all([use(send, era, as as Name, kind, rule), send(undefined, 'tools/list')]);
      expect(JSON.stringify(listed).includes('tool_roles')).toBe(isSupervisor(as));
      if (rule === 'roles' && !isSupervisor(as)) return expect(text).toMatch(/^error: .*(not found|no operation)/);
      if (rule === 'rate' && text.includes('Try again')) return;
      if (rule === 'rate') withinRate.set(`${as} ${kind}`, (withinRate.get(`${as} ${kind}`) ?? 0) + 1);
      expect(text).toContain(`by=${as} tenant=of-${as} wrapped=${as} `);
      expect(ownerOfValue.get(countIn(text)) ?? as).toBe(as);
      ownerOfValue.set(countIn(text), as);
    }

    const queue = [...plan];
    await Promise.all(
      Array.from({ length: 32 }, async () => {
        for (let next = queue.shift(); next; next = queue.shift()) await perform(next);
      }),
    );
    for (const { child } of replicas) child.kill('SIGTERM');
    await Promise.all(replicas.map(({ exited }) => exited));

    expect(Math.max(...withinRate.values())).toBe(2);
    expect(ownerOfValue.size, 'some calls must have been cache hits').toBeLessThan(
      records().filter(({ outcome }) => outcome === 'ok').length,
    );
    expect(new Set(records().map(({ id }) => id)).size).toBe(1000);
    expect(
      records()
        .map(({ caller }) => caller)
        .sort(),
    ).toEqual(plan.map(({ as }) => `key:${as}`).sort());
  } finally {
    await postgres.stop();
  }
});
