// A project pays only for the features that it uses.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { connect, textOf } from '../../../test/support/client.js';
import { built } from '../../../test/support/project.js';
import { handled } from './documents.js';

describe('a server with one handler', () => {
  let root: string;
  let script: string;
  /** Each module that has code in the script, by its path in its package. */
  let modules: string[];
  beforeAll(async () => {
    root = await built(handled('loaded', 'export default () => process.moduleLoadList.join("\\n");'));
    const name = readdirSync(join(root, 'dist')).find((file) => /^server-\w+\.js$/.test(file));
    script = readFileSync(join(root, 'dist', name), 'utf8');
    const { sources } = JSON.parse(readFileSync(join(root, 'dist', `${name}.map`), 'utf8'));
    modules = sources.flatMap((source) => /.*node_modules\/(.*)/.exec(source)?.[1] ?? []);
  });

  test("holds no feature's code", () => {
    const runtime = modules.flatMap((path) => /^inkwire\/dist\/runtime\/(.*)/.exec(path)?.[1] ?? []);
    expect(runtime).toContain('core/actions/run.js');
    const forFeatures = [
      /^(?!(core|mcp|web|node)\/)/,
      /^core\/(state\/|actions\/(?!run)|render\/(compare|format|media|required|writer)|schema\/zod)/,
      /^mcp\/content\//,
      /^web\/(auth\/|handler)/,
      /^node\/(state\/|drivers\/|factory|handler|platform\/(fetch|prox))/,
    ];
    expect(runtime.filter((path) => forFeatures.some((pattern) => pattern.test(path)))).toEqual([]);
  });

  test('holds only the packages that the SDK, validation and HTTP need', () => {
    const packages = new Set(modules.map((path) => /^(@[^/]+\/)?[^/]+/.exec(path)[0]));
    expect([...packages].sort()).toEqual([
      '@cfworker/json-schema',
      '@hono/node-server',
      '@modelcontextprotocol/core',
      '@modelcontextprotocol/server',
      '@opentelemetry/api',
      'hono',
      'inkwire',
      'zod',
    ]);
    expect(modules.filter((path) => /ajv|\/locales\/(?!en\.)/i.test(path))).toEqual([]);
  });

  test("leaves out the SDK's schemas that it does not use", () => {
    // A field of a schema that only clients have.
    expect(script).not.toContain('autoRefresh');
  });

  test("loads none of Node's large modules over stdio", async () => {
    const { client } = await connect(root);
    const loaded = textOf(await client.callTool({ name: 'loaded', arguments: {} }));
    expect(loaded).toMatch(/^NativeModule net$/m);
    expect(loaded).not.toMatch(/^NativeModule (crypto|http2?|tls|v8|worker_threads|fs\/promises|.*undici)$/m);
  });
});
