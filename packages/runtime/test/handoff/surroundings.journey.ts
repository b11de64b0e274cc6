import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { expect, test } from 'vitest';
import { eras, textOf } from '../../../../test/support/client.js';
import { inkwireTarball } from '../../../../test/support/packages.js';
import {
  built,
  generatedTests,
  inkwire,
  linkPackages,
  run,
  scratch,
  typecheck,
} from '../../../../test/support/project.js';
import { serve } from '../../../../test/support/upstream.js';
import { runtimePackages, testPackages } from '../../../compiler/src/sdk/packages.js';
import { httpClient, launch, listening, rpc } from '../serve/support.js';
import { callsOf, facts, office, projectFiles } from './support.js';

test("over HTTP a token's subject and a key's holder of the same name are two callers", async () => {
  const { privateKey, publicKey } = await generateKeyPair('ES256');
  const keys = JSON.stringify({ keys: [await exportJWK(publicKey)] });
  const issuer = await serve((_request, response) => response.end(keys));
  const audience = 'https://desk.example/mcp';
  const root = await built(
    projectFiles(
      `auth: { issuer: "${issuer}", audience: "${audience}", jwks: "${issuer}/keys", keys: KEYS }`,
      'KEYS: { secret: true }',
    ),
  );
  const site = office(root);
  const apiKey = 'k'.repeat(24);
  const { url } = await listening(root, { ...site.env, KEYS: `ada=${apiKey}` });
  const token = await new SignJWT({ iss: issuer, aud: audience, sub: 'ada' })
    .setExpirationTime('10m')
    .setProtectedHeader({ alg: 'ES256' })
    .sign(privateKey);

  for (const era of eras) {
    const as = async (bearer: string) =>
      callsOf(await httpClient(url, era, { headers: { authorization: `Bearer ${bearer}` } }));
    const [subject, holder] = [await as(token), await as(apiKey)];
    const [bySubject, byHolder] = [await subject.handOff({ job: era, hold: true }), await holder.handOff({ job: 'b' })];

    await site.operator('grant', '--own', '--to', 'ada');
    await holder.reaches(byHolder, 'completed');
    for (const id of [bySubject, byHolder]) expect(await subject.status(id)).toBeUndefined();
    expect(await holder.status(bySubject)).toBeUndefined();

    await site.operator('grant', '--own', '--to', 'ada', '--issuer', issuer);
    await site.marked(era);
    const watch = await subject.watch(bySubject);
    site.release(era);
    expect((await watch.reply).structuredContent).toEqual({ ...facts('completed'), ended: 'changed' });
    expect(await subject.status(byHolder)).toBeUndefined();
    await site.operator('revoke', '--all', '--to', 'ada', '--issuer', issuer);
  }
});

test('beside tasks, a handoff is invisible to tasks/*, and the generated tests pass', async () => {
  const root = await built(projectFiles());
  const site = office(root);
  const ada = await site.owner('ada');
  const id = await ada.handOff({ job: 'a', hold: true });

  const [era] = eras;
  const server = launch(root, [], { ...site.env, MCP_CALLER_KEY: ada.key });
  const ask = (method: string, params = {}) => {
    const request = rpc(era, method, params);
    server.send(request);
    return server.reply(request.id);
  };
  await ask('initialize', { protocolVersion: era, capabilities: {}, clientInfo: { name: 'test', version: '1' } });
  const { taskId } = (await ask('tools/call', { name: 'chore', task: {} })).result.task;
  await ask('tools/call', { name: 'send', arguments: { job: 'b', hold: true } });
  expect(textOf((await ask('tasks/result', { taskId })).result)).toBe('done');
  expect((await ask('tasks/list')).result.tasks).toMatchObject([{ taskId }]);
  expect((await ask('tasks/cancel', { taskId: id })).error.code).toBe(-32602);
  expect(await ada.status(id)).toEqual(facts('running'));

  linkPackages(root);
  expect((await inkwire(root, 'generate')).code).toBe(0);
  expect((await typecheck(root)).output).toBe('');
  const tests = await generatedTests(root);
  expect(tests.code, tests.output).toBe(0);
});

test('on SDK 2.0.0 handoffs work, and carry no PostgreSQL code', async () => {
  const sdk = { '@modelcontextprotocol/server': '2.0.0', '@modelcontextprotocol/client': '2.0.0' };
  const dependencies = { ...runtimePackages, ...testPackages, ...sdk, inkwire: `file:${inkwireTarball()}` };
  const root = scratch({
    ...Object.fromEntries(Object.entries(projectFiles()).filter(([path]) => !path.includes('risky'))),
    'package.json': JSON.stringify({ type: 'module', dependencies }),
  });
  const install = await run('npm', ['install', '--no-audit', '--no-fund'], { cwd: root });
  expect(install.code, install.output).toBe(0);
  const build = await inkwire(root, 'build');
  expect(build.code, build.output).toBe(0);
  const scripts = readdirSync(join(root, 'dist')).filter((name) => /\.c?js$/.test(name));
  const bundled = scripts.map((name) => readFileSync(join(root, 'dist', name), 'utf8')).join();
  expect(bundled.includes('SCRAM-SHA-256')).toBe(false);
  const tests = await generatedTests(root);
  expect(tests.code, tests.output).toBe(0);

  for (const era of eras) {
    const site = office(root);
    const ada = await site.owner('ada', [], era);
    const id = await ada.handOff({ job: 'a', hold: true });
    await site.marked('a');
    const watch = await ada.watch(id);
    site.release('a');
    expect((await watch.reply).structuredContent).toEqual({ ...facts('completed'), ended: 'changed' });
  }
});
