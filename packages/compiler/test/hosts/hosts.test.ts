import { expect, test } from 'vitest';
import { checkHosts, describeAsking } from '../../src/hosts/check-hosts.js';
import { toolListCost } from '../../src/hosts/cost.js';
import type { ServerModel } from '../../src/model/server.js';
import type { ToolModel } from '../../src/model/tool.js';
import { noInput } from '../../src/schema/check-schema.js';

const place = { file: { path: 'tools/t.md', text: '---\nname: t\ndescription: d\ntimeout: 1s\n---\n' }, keys: [] };

function server(tools: Partial<ToolModel>[], limits = {}) {
  const whole = tools.map((tool, index) => ({ name: `t${index}`, place, input: noInput, examples: [], ...tool }));
  return { name: 'orders', limits, tools: whole } as ServerModel;
}

const taking = (properties: object) => ({ input: { json: { properties } } });

test('an ordinary server suits every host', () => {
  expect(checkHosts(server([{ name: 'n'.repeat(52), description: 'd'.repeat(4096), timeoutMs: 300_000 }]))).toEqual([]);
});

test.each([
  [
    { name: 'n'.repeat(54) },
    'host-tool-name',
    2,
    /suit Gemini CLI .*`mcp_orders_`\), Cursor \(reportedly at most 59 .*`orders`\), VS Code/,
  ],
  [{ description: 'd'.repeat(4097) }, 'host-description', 3, /for Claude Code \(at most 4096\)\.$/],
  [taking({ size: { enum: [256, 512] } }), 'host-schema', 1, /`size` of `t0` has an `enum` of other .* Gemini CLI/],
  [taking({ a: { anyOf: [{ properties: { mode: { enum: ['', 'fast'] } } }] } }), 'host-schema', 1, /`a.mode`.*empty/],
  [taking({ rows: { items: { type: ['object', 'null'] } } }), 'host-schema', 1, /`rows`.*list of types/],
  [{ timeoutMs: 301_000 }, 'host-timeout', 4, /for Claude Desktop .*, Codex \(at most 300\)\.$/],
  [{ input: { json: { properties: { 'ids[]': {} } } } }, 'host-field-name', 1, /`ids\[\]`.*Claude Code/],
])('names the hosts that object: case %#', (tool, code, line, message) => {
  expect(checkHosts(server([tool]))).toMatchObject([{ code, line, message: expect.stringMatching(message) }]);
});

const serverWith = {
  'tool-name': (length: number) => server([{ name: 'n'.repeat(length) }]),
  'tool-count': (length: number) => server(Array.from({ length }, () => ({}))),
  description: (length: number) => server([{ description: 'd'.repeat(length) }]),
  'result-size': (resultText: number) => server([], { resultText }),
  timeout: (seconds: number) => server([{ timeoutMs: seconds * 1000 }]),
};

test.each([
  ['claude-code', { 'tool-name': 128 - 'mcp__orders__'.length, description: 4096, 'result-size': 49_800 }],
  ['claude-desktop', { 'tool-name': 64, 'result-size': 149_800, timeout: 300 }],
  ['codex', { 'tool-name': 64, 'tool-count': 128, 'result-size': 39_800, timeout: 300 }],
  ['copilot', { 'tool-name': 64 - 'orders-'.length, 'result-size': 20_280 }],
  ['gemini', { 'tool-name': 63 - 'mcp_orders_'.length, 'tool-count': 512, 'result-size': 39_800, timeout: 600 }],
  ['cursor', { 'tool-name': 59 - 'orders'.length, 'tool-count': 80 }],
  ['vscode', { 'tool-name': 64 - 'mcp_orders_'.length, 'tool-count': 128 }],
])('%s takes %j, and no more', (host, limits) => {
  for (const [kind, most] of Object.entries(limits)) {
    const objects = (amount: number) =>
      checkHosts(serverWith[kind](amount), [host]).some(({ code }) => code === `host-${kind}`);
    expect([kind, objects(most), objects(most + 1)]).toEqual([kind, false, true]);
  }
});

test('a handoff may run long', () => {
  expect(checkHosts(server([{ timeoutMs: 3_600_000, handoff: {} }]))).toEqual([]);
});

test('counts the tools that are listed, for the hosts asked about', () => {
  const many = (tool: object) => server(Array.from({ length: 81 }, () => tool));
  expect(checkHosts(many({}))).toMatchObject([
    { message: '81 tools are too many for Cursor (reportedly at most 80).' },
  ]);
  expect(checkHosts(many({}), ['vscode'])).toEqual([]);
  expect(checkHosts(many({ catalogued: true, name: 'a.b' }))).toEqual([]);
});

test('warns of a result limit that is set above what a host passes on', () => {
  expect(checkHosts(server([], { resultText: 50_000 }))).toMatchObject([{ code: 'host-result-size' }]);
});

test('the cost is by tool, worst first', () => {
  const { total, tools } = toolListCost(server([{}, { description: 'word '.repeat(100) }]));
  const [worst = 0, least = 0] = tools.map(({ tokens }) => tokens);
  expect(tools.map(({ name }) => name)).toEqual(['t1', 't0']);
  expect(total).toBe(worst + least);
  expect(worst - least).toBeGreaterThanOrEqual(100);
  expect(worst - least).toBeLessThan(110);
});

test("a catalog costs its own three tools, not its operations'", () => {
  const { tools } = toolListCost(server([{ catalogued: true }]));
  expect(tools.map(({ name }) => name).sort()).toEqual(['call_operation', 'describe_operation', 'search_operations']);
});

test('a handoff brings the two tools that observe it', () => {
  const { tools } = toolListCost(server([{ handoff: {} }]));
  expect(tools.map(({ name }) => name).sort()).toEqual(['handoff_status', 'handoff_watch', 't0']);
});

test('the default timeout counts for a host that is named', () => {
  const model = server([{}, { task: { support: 'optional' } }]);
  expect(checkHosts(model)).toEqual([]);
  expect(checkHosts(model, ['claude-code'])).toEqual([]);
  expect(checkHosts(model, ['gemini']).map(({ code }) => code)).toEqual(['host-timeout']);
});

test.each([{ confirm: {} }, { action: { asks: true } }])('names the hosts that cannot ask for %j', (tool) => {
  const model = server([tool], { resultText: 1000 });
  expect(describeAsking(model)).toMatch(/^1 tool asks the user, which Claude Desktop and Gemini CLI cannot/);
  expect([checkHosts(model), checkHosts(model, ['codex']), describeAsking(server([{}]))]).toEqual([[], [], undefined]);
  expect(checkHosts(model, ['gemini'])).toMatchObject([{ code: 'host-cannot-ask' }]);
});
