import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { hosts } from '../../packages/compiler/src/hosts/limits.js';
import { inkwire, repository, scratch, writeFiles } from '../support/project.js';
import { hostIds, userOf } from './support/real-hosts.js';
import type { Script, Transcript } from './support/scripted-model.js';

const readme = readFileSync(join(repository, 'README.md'), 'utf8');
const fromReadme = (path: string) => readme.split(`title="${path}"\n`)[1].split('\n```')[0];
const tool = (keys: string, body = '', description = 'A tool.') =>
  `---\ndescription: ${description}\n${keys}\n---\n${body}`;
const png = 'iVBORw0KGgoAAAANSUhEUgAAABAAAAAQCAAAAAA6mKC9AAAAD0lEQVR4nGNoQAMMI1sAAAUMgAFaSOXNAAAAAElFTkSuQmCC';
const longDescription = `${'Sells things. '.repeat(400)}The end.`;

const shop = {
  // With a limit of its own, the server leaves the cutting to the host.
  'server.md': '---\nname: shop\nlimits: { resultText: 100000 }\n---\n',
  'tools/find_orders.md': fromReadme('tools/find_orders.md'),
  'tools/find_orders.ts': fromReadme('tools/find_orders.ts'),
  'tools/order.ts': "export default () => ({ id: 7, note: 'for staff' });",
  'tools/as_body.md': tool('output: { id: integer, note: string }\nrun: ./order.ts', 'Order {{output.id}}'),
  'tools/as_json.md': tool('output: { id: integer }\nrun: ./order.ts'),
  'tools/as_both.md': tool('output: { id: integer }\nstructured: true\nrun: ./order.ts', 'Order {{output.id}}'),
  'tools/viewed.md': tool('run: ./viewed.ts\nview: { table: output.rows }', 'One row.'),
  'tools/viewed.ts': "export default () => ({ rows: [{ note: 'for the view' }] });",
  // A host that declares no Apps is sent no view's data, so this stands for what one that does would get.
  'tools/with_meta.md': tool('run: ./with_meta.ts'),
  'tools/with_meta.ts':
    "export default (_, ctx) => ctx.raw({ content: [{ type: 'text', text: 'One row.' }], _meta: { 'inkwire/view': { output: 'for the view' } } });",
  'tools/app_only.md': tool('visibility: app', 'Clicked.'),
  'tools/refuse.md': tool('run: ./refuse.ts'),
  'tools/refuse.ts': "export default (_, ctx) => { throw ctx.error('No such order.'); };",
  'tools/chart.md': tool('', 'Sales\n{{image "./chart.png"}}\nby month'),
  'tools/chart.png': Buffer.from(png, 'base64'),
  'tools/invoice.md': tool(
    '',
    'Invoice\n{{link "shop://invoices/7" "Invoice 7"}}\n{{embed "Paid" "shop://state"}}\nThanks',
  ),
  'tools/report.md': tool('input: { length: integer }\nrun: ./report.ts'),
  'tools/report.ts': "export default ({ length }) => 'Order 7 is on time.\\n'.repeat(length / 20);",
  'tools/wipe.md': tool('confirm: Wipe the shelf?\nrun: ./wipe.ts', 'Wiped.'),
  'tools/wipe.ts':
    "import { writeFileSync } from 'node:fs';\nexport default () => writeFileSync(new URL('../wiped', import.meta.url), '');",
  'tools/wordy.md': tool('', 'Said.', longDescription),
};

/** Puts `…` for what differs from run to run, as `call --host` does. */
function steady(text: string) {
  return text
    .replace(/(?<=^Wall time: )[\d.]+/, '…')
    .replace(/(?<=(source:|aved to:?|see:) )\/[^\s\]]+/g, '…')
    .replace(/\nConsider using tools like .*/, '');
}

describe.each(hostIds)('%s', (id) => {
  const host = hosts.find((one) => one.id === id);
  const room = host.resultText.most;
  const longest = Math.min(64, host.toolName.most - (host.prefix?.('shop').length ?? 0));
  const [fitting, overlong] = ['f'.repeat(longest), 'o'.repeat(longest + 1)];
  const root = scratch({
    ...shop,
    [`tools/${fitting}.md`]: tool('', 'It fits.'),
    // No tool's name may have more than 64 characters.
    ...(longest < 64 && { [`tools/${overlong}.md`]: tool('', 'It does not.') }),
  });
  const script = {
    readme: { tool: 'find_orders', input: { customer: 'Ada' } },
    body: { tool: 'as_body' },
    json: { tool: 'as_json' },
    both: { tool: 'as_both' },
    error: { tool: 'refuse' },
    image: { tool: 'chart' },
    link: { tool: 'invoice' },
    name: { tool: fitting },
    overlong: { tool: 'report', input: { length: room + 20 } },
  } satisfies Script;
  let user: Awaited<ReturnType<typeof userOf>>;
  let seen: Transcript;
  let warnings: { code: string; message: string }[];
  const listed = (name: string) => seen.tools.find((one) => one.name.endsWith(name));
  const warned = (code: string, name = '') => warnings.some((one) => one.code === code && one.message.includes(name));
  const check = async () => JSON.parse((await inkwire(root, 'check', '--host', id, '--json')).stdout).diagnostics;

  beforeAll(async () => {
    user = await userOf(id, root);
    await user.inkwire('install', id);
    warnings = await check();
    seen = await user.turn({
      ...script,
      confirm: { tool: 'wipe' },
      viewed: { tool: 'viewed' },
      meta: { tool: 'with_meta' },
      ordered: { tool: 'find_orders', input: { customer: 'Ada', wait_for_previous: true } },
    });
  });

  test('lists each tool with its description and its rules', () => {
    expect(listed('find_orders')).toMatchObject({
      description: 'Find orders by customer.',
      schema: { properties: { customer: { description: 'name or e-mail address' } }, required: ['customer'] },
    });
    const limit = JSON.stringify(listed('find_orders').schema.properties.limit);
    expect(limit).toMatch(/maximum\W+50/);
    expect(limit).toMatch(/default\W+10/);
  });

  test("shows the README's body, and no field that a body leaves out", () => {
    expect(seen.results.readme.text).toContain('- Order 7: 42.5');
    expect(seen.results.body.text).toContain('Order 7');
    expect(seen.context).not.toContain('for staff');
  });

  test("shows its model neither a view's data nor a tool that is for views", () => {
    for (const { text } of [seen.results.viewed, seen.results.meta]) expect(text).toContain('One row.');
    expect(seen.context).not.toContain('for the view');
    expect(listed('app_only')).toBeUndefined();
  });

  test('shows JSON, an error, an image and a link', () => {
    expect(seen.results.json.text).toContain('{"id":7}');
    expect(seen.results.error.text).toContain('No such order.');
    expect(seen.results.image).toMatchObject({ text: expect.stringMatching(/Sales\n.*by month/s), images: [png] });
    expect(seen.results.link.text).toMatch(/Invoice\n.*shop:\/\/invoices\/7.*\n.*Paid.*\n.*Thanks/s);
  });

  test('runs nothing that needs a yes when nobody is there, and `check` says whether it could ask', () => {
    expect(existsSync(join(root, 'wiped'))).toBe(false);
    expect(seen.results.confirm.text).toMatch(warned('host-cannot-ask', 'wipe') ? /cannot be asked/ : /did not run/);
  });

  test.runIf(id === 'gemini')('may pass the argument that it adds to every schema', () => {
    expect(listed('find_orders').schema.properties).toHaveProperty('wait_for_previous');
    expect(seen.results.ordered.text).toContain('- Order 7: 42.5');
  });

  test('keeps a name at its limit, and cuts what `check` says it cuts', () => {
    expect([seen.results.name.text.includes('It fits.'), warned('host-tool-name', fitting)]).toEqual([true, false]);
    expect([listed(overlong), warned('host-tool-name', overlong)]).toEqual([undefined, longest < 64]);
    const kept = longDescription.slice(0, host.description?.most);
    expect(listed('wordy').description.replace(/… \[truncated]$/, '')).toBe(kept);
    expect(warned('host-description', 'wordy')).toBe(kept !== longDescription);
    expect(warned('host-result-size')).toBe(true);
  });

  test.each(Object.entries(script))('`call --host` prints what its model got: %s', async (label, call) => {
    const { stdout } = await inkwire(root, 'call', call.tool, JSON.stringify(call.input ?? {}), '--host', id, '--json');
    const { text, images } = seen.results[label];
    const [printed, got] = [JSON.parse(stdout), steady(text)];
    expect(printed).toMatchObject({ images: images.length, cut: label === 'overlong' });
    // Codex cuts the middle out twice, which moves the place by a few characters.
    const ends = (whole: string) => [whole.slice(0, 3000), whole.slice(-3000)];
    expect(ends(printed.text)).toEqual(ends(got));
    expect(Math.abs(printed.text.length - got.length)).toBeLessThan(10);
  });

  test.runIf(id === 'codex')('shows the same to its own models, which call tools from JavaScript', async () => {
    const printed = (call: string) => ({
      tool: 'exec',
      input: `text((await tools.mcp__shop__${call}).content[0].text)`,
    });
    const { results } = await user.turn(
      {
        list: { tool: 'exec', input: "text(ALL_TOOLS.find(({ name }) => name.endsWith('find_orders')))" },
        readme: printed("find_orders({ customer: 'Ada' })"),
        fitting: printed(`report({ length: ${room} })`),
        overlong: printed(`report({ length: ${room + 20} })`),
      },
      { model: [] },
    );
    expect(results.list.text).toMatch(/maximum\W+50/);
    expect(results.readme.text).toContain('- Order 7: 42.5');
    expect([results.fitting, results.overlong].map(({ text }) => text.includes('truncated'))).toEqual([false, true]);
  });

  test('installed for the user, passes on whole a result that the server cut to the limit that `check` gives', async () => {
    const most = Number(/at most (\d+)/.exec(warnings.find(({ code }) => code === 'host-result-size').message)[1]);
    writeFiles(root, { 'server.md': `---\nname: shop\nlimits: { resultText: ${most} }\n---\n` });
    expect(await check()).not.toContainEqual(expect.objectContaining({ code: 'host-result-size' }));
    const elsewhere = await userOf(id, scratch());
    await elsewhere.inkwire('-C', root, 'install', id, '--user');
    const { results } = await elsewhere.turn({ cut: { tool: 'report', input: { length: 200_000 } } });
    const start = 'Order 7 is on time.\n'.repeat(most / 20);
    expect(results.cut.text.includes(`${start}\n[Cut: the last ${200_000 - most} of 200000 characters`)).toBe(true);
  });

  test('by default, passes on whole what the server cut for it', async () => {
    writeFiles(root, { 'server.md': '---\nname: shop\n---\n' });
    await user.inkwire('install', id);
    const { results } = await user.turn({ cut: { tool: 'report', input: { length: 200_000 } } });
    expect(results.cut.text).toMatch(/\[Cut: the last \d+ of 200000 characters/);
    expect(results.cut.text).not.toMatch(/truncated|too large/);
    expect(results.cut.text.length).toBeGreaterThan(room * 0.9);
  });
});
