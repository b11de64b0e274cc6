import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { connect, eras } from '../../../../test/support/client.js';
import { built } from '../../../../test/support/project.js';
import { published } from '../../../../test/support/samples.js';
import { invalidSample, validSample } from '../../src/schema/sample.js';

const folder = join(published, 'samples/tool-definitions');

describe.runIf(existsSync(folder))('published tool definitions, pasted in as front matter', () => {
  test.each(eras)('are listed with their rules intact to a %s client', async (era) => {
    const texts = readdirSync(folder).map((file) => readFileSync(join(folder, file), 'utf8'));
    const root = await built(
      Object.fromEntries(texts.map((text, index) => [`tools/t${index}.md`, `---\n${text}\n---\nok`])),
    );
    const { client } = await connect(root, era);
    const { tools } = await client.listTools();
    for (const { name, inputSchema } of texts.map((text) => JSON.parse(text))) {
      expect(tools.find((tool) => tool.name === name)?.inputSchema).toMatchObject(inputSchema);
      const call = (args: unknown) => client.callTool({ name, arguments: args as Record<string, unknown> });
      expect(await call(validSample(inputSchema))).toMatchObject({ content: [{ text: 'ok' }] });
      const invalid = invalidSample(inputSchema);
      if (invalid) expect(await call(invalid)).toMatchObject({ isError: true });
    }
  });
});
