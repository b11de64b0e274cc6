// Every operation of real API files is called, and a validator that shares no code with Inkwire judges the request.

import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import express from 'express';
import { middleware } from 'express-openapi-validator';
import swagger2openapi from 'swagger2openapi';
import { describe, expect, onTestFinished, test } from 'vitest';
import { connect, textOf } from '../../../../test/support/client.js';
import { built, linkPackages, typecheck } from '../../../../test/support/project.js';
import { published } from '../../../../test/support/samples.js';
import { compile } from '../../src/compile.js';
import { checkHosts } from '../../src/hosts/check-hosts.js';
import { parseYaml } from '../../src/read/yaml.js';
import { validSample } from '../../src/schema/sample.js';

const folder = join(published, 'samples/openapi');

/** The tools whose requests the validator refuses, by file and cause. Each such request still has to arrive. */
const exceptions: Record<string, Record<string, string[]>> = {
  'netlify-swagger2.yml': {
    'Two paths differ only in the name of a parameter, and the validator finds the other': ['getSiteDatabaseMigration'],
  },
  'parameters-style.json': {
    'The validator does not read objects in paths, headers, cookies and delimited queries': [
      'cookies_form_nonExploded',
      'headers_simple_exploded',
      'headers_simple_nonExploded',
      'headers_standard',
      'paths_label_exploded',
      'paths_label_nonExploded',
      'paths_matrix_exploded',
      'paths_matrix_nonExploded',
      'paths_simple_exploded',
      'paths_simple_nonExploded',
      'paths_standard',
      'query_pipeDelimited_nonExploded',
      'query_spaceDelimited_nonExploded',
    ],
    'The validator does not split the delimited parts of a multipart body': [
      'formData_form_nonExploded',
      'formData_spaceDelimited_nonExploded',
      'form_data_pipeDelimited_nonExploded',
    ],
  },
  'polymorphism.json': {
    'No well-typed value matches just one branch of the `oneOf`': [
      'post_anything_nested-one-of-object-ref',
      'post_anything_nested-one-of-object-with-nested-one-of',
      'post_anything_nested-one-of-ref',
      'post_anything_one-of-object',
      'post_anything_one-of-object-ref',
      'post_one-of-with-type',
    ],
  },
  'schema-circular.json': {
    'The validator asks for an Authorization parameter, which OpenAPI says to ignore': ['put_circular'],
  },
};

/** The file as the validator takes it: OpenAPI 3, served at the root, and without what only replies need. */
async function forValidator(text: string) {
  const parsed = parseYaml(text, 'data');
  const document = parsed.swagger
    ? (await swagger2openapi.convertObj(parsed, { patch: true, anchors: true })).openapi
    : parsed;
  const items = Object.values(document.paths);
  const operations = items
    .flatMap(Object.values)
    .filter((entry) => entry.responses || entry.requestBody || entry.summary);
  delete document.components?.responses;
  for (const owner of [document, ...items, ...operations]) delete owner.servers;
  for (const operation of operations) {
    operation.responses = { 200: { description: 'Accepted.' } };
    // The validator does not know these defaults.
    if (operation.requestBody?.content) operation.requestBody.required ??= false;
    for (const parameter of operation.parameters ?? []) {
      if (parameter.in) parameter.style ??= ['path', 'header'].includes(parameter.in) ? 'simple' : 'form';
    }
  }
  return { document, count: operations.length };
}

async function serveValidator(apiSpec) {
  const arrived: string[] = [];
  const server = express()
    .use((request, _response, next) => {
      arrived.push(`${request.method} ${request.url}`);
      const pairs = request.headers.cookie?.split('; ').map((pair) => pair.split('=').map(decodeURIComponent));
      request.cookies = Object.fromEntries(pairs ?? []);
      next();
    })
    .use(express.json({ strict: false, type: ['json', '+json'] }), express.urlencoded({ extended: true }))
    .use(express.text({ type: (request) => !/json|form/.test(request.headers['content-type'] ?? '') }))
    .use(
      middleware({ apiSpec, validateApiSpec: false, validateSecurity: false, validateRequests: { coerceTypes: true } }),
    )
    .use((_request, response) => response.json({ accepted: true }))
    .use((error, _request, response, _next) => response.status(400).json({ refused: error.message }))
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, arrived };
}

/** A schema that asks for every field of its first levels, and for two items of each list there. */
function demanding(schema, levels) {
  if (levels === 0) return schema;
  if (schema.items && (schema.maxItems ?? 2) >= 2 && !schema.uniqueItems) return { minItems: 2, ...schema };
  if (!schema.properties || schema.anyOf || schema.oneOf) return schema;
  const properties = Object.entries(schema.properties).map(([name, field]) => [name, demanding(field, levels - 1)]);
  return {
    ...schema,
    properties: Object.fromEntries(properties),
    required: [...Object.keys(schema.properties), ...(schema.required ?? [])],
  };
}

describe.runIf(existsSync(folder))('real API files', () => {
  test.each(existsSync(folder) ? readdirSync(folder) : [])('%s', async (file) => {
    const text = readFileSync(join(folder, file), 'utf8');
    const root = await built({
      [file]: text,
      'server.md': `---\nname: api\nenv: { API: {} }\nopenapi: { file: ${file}, include: all, baseUrl: "{{env.API}}" }\n---`,
    });
    const { model, diagnostics } = await compile({ root });
    expect(diagnostics.filter(({ code }) => code !== 'missing-credentials')).toEqual([]);
    expect
      .soft(
        checkHosts(model)
          .filter(({ code }) => code !== 'host-tool-count' && code !== 'costly-tool-list')
          .map(({ message }) => message),
      )
      .toEqual([]);
    linkPackages(root);
    expect.soft((await typecheck(root)).output).toBe('');

    const { document, count } = await forValidator(text);
    const { origin, arrived } = await serveValidator(document);
    const { client } = await connect(root, undefined, { env: { API: origin } });
    expect((await client.listTools()).tools.filter(({ name }) => name !== 'describe_operation')).toHaveLength(count);

    const refusals = new Map<string, string>();
    for (const { name, input } of model.tools) {
      // The tool lets a value match several branches of a `oneOf`, and the validator does not.
      const exclusive = JSON.parse(JSON.stringify(input.json).replaceAll('"anyOf":', '"oneOf":'));
      const fullest =
        validSample(demanding(exclusive, 2)) ?? validSample(demanding(input.json, 2)) ?? validSample(input.json);
      // An object in a path needs some of its optional fields.
      const needed = Object.entries(fullest).filter(([key]) => input.json.required?.includes(key));
      for (const sample of [Object.fromEntries(needed), fullest]) {
        arrived.length = 0;
        const result = await client.callTool({ name, arguments: sample });
        expect.soft(arrived, `${name}: ${textOf(result)}`).toHaveLength(1);
        if (result.isError) refusals.set(name, `${arrived} ${textOf(result).split('\n').at(-1)}`);
      }
    }
    const excepted = Object.values(exceptions[file] ?? {}).flat();
    expect(Object.fromEntries(refusals)).toEqual(
      Object.fromEntries(excepted.map((name) => [name, expect.any(String)])),
    );
  });
});
