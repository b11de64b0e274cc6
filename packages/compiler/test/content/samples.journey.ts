import { cpSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { SkillsClient } from '@modelcontextprotocol/client/ext/skills';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { beforeAll, describe, expect, test } from 'vitest';
import { connect, eras } from '../../../../test/support/client.js';
import { inkwire, scratch } from '../../../../test/support/project.js';
import { published } from '../../../../test/support/samples.js';

const bundle = join(published, 'samples/bundle');

const filesIn = (folder) =>
  readdirSync(join(bundle, folder), { recursive: true }).filter((path) =>
    statSync(join(bundle, folder, path)).isFile(),
  );

/** Holds a reply to its definition in the protocol's schema, as it came over the wire. */
function wireChecker(era, transport) {
  const ajv = addFormats(new Ajv2020({ strict: false }));
  ajv.addSchema(JSON.parse(readFileSync(join(published, `schemas/mcp-${era}.json`), 'utf8')), 'mcp');
  const { onmessage } = transport;
  let last: unknown;
  transport.onmessage = (message, extra) => {
    last = structuredClone(message.result);
    onmessage(message, extra);
  };
  return async (definition, request) => {
    const result = await request;
    ajv.validate(`mcp#/$defs/${definition}`, last);
    expect(ajv.errors).toBeNull();
    return result;
  };
}

describe.runIf(existsSync(bundle))('a published collection, unedited and with no install', () => {
  let root: string;
  beforeAll(async () => {
    root = scratch();
    cpSync(bundle, root, { recursive: true });
    expect(await inkwire(root, 'build')).toMatchObject({ code: 0 });
  });

  test.each(eras)('gives each prompt whole under %s', async (era) => {
    const { client, transport } = await connect(root, era);
    const valid = wireChecker(era, transport);
    const paths = ['prompts', 'commands', 'agents'].flatMap((folder) => filesIn(folder).map((file) => [folder, file]));
    const { prompts } = await valid('ListPromptsResult', client.listPrompts());
    expect(prompts).toHaveLength(paths.length);
    for (const [folder, file] of paths) {
      const source = readFileSync(join(bundle, folder, file), 'utf8').replaceAll('\r\n', '\n');
      const body = source.replace(/^\s*---\n.*?\n---[ \t]*\n/s, '');
      const name = file.replace(/(\.prompt|\.agent)?\.md$/, '');
      const { messages } = await valid('GetPromptResult', client.getPrompt({ name }));
      expect(messages).toEqual([{ role: 'user', content: { type: 'text', text: body.replaceAll('$ARGUMENTS', '') } }]);
      const filled = await client.getPrompt({ name, arguments: { arguments: 'MARKER' } });
      expect(filled.messages[0].content.text).toContain('MARKER');
    }
  });

  test.each(eras)('gives each file of each skill byte for byte under %s', async (era) => {
    const { client, transport } = await connect(root, era);
    const valid = wireChecker(era, transport);
    const { resources } = await valid('ListResourcesResult', client.listResources());
    await valid('ListResourceTemplatesResult', client.listResourceTemplates());
    expect(resources).toHaveLength(filesIn('skills').length);
    for (const { uri } of resources) {
      const { contents } = await valid('ReadResourceResult', client.readResource({ uri }));
      expect(Buffer.from(contents[0].text)).toEqual(readFileSync(join(bundle, 'skills', uri.slice('skill://'.length))));
    }

    const extension = new SkillsClient(client);
    const { skills } = await extension.list();
    const withValidName = readdirSync(join(bundle, 'skills')).filter((folder) =>
      /^name: [a-z-]+$/m.test(readFileSync(join(bundle, 'skills', folder, 'SKILL.md'), 'utf8').split('\n---')[0]),
    );
    expect(skills).toHaveLength(withValidName.length);
    for (const skill of skills) expect((await extension.read(skill)).text).toContain(skill.frontmatter.name);
  });
});
