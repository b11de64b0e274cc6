import { equal } from 'node:assert/strict';
import { openInEditor } from '../editor.mjs';
import { expectText } from '../measure.mjs';
import { inkwire } from '../peers/inkwire.mjs';
import { toolsOf } from '../workload.mjs';
import { afterScenario } from './clean-up.mjs';
import { linear } from './jobs.mjs';
import { newProject, range } from './projects.mjs';

const path = 'tools/form.md';

/** A tool whose body has a line for each of its fields. */
const formOf = (fieldCount) => `---
description: Fills in a form.
input:
${range(fieldCount)
  .map((index) => `  field_${index}: string, answer ${index}\n`)
  .join('')}---
${range(fieldCount)
  .map((index) => `Answer ${index} is {{input.field_${index}}}.\n`)
  .join('')}`;

async function editorJobs(otherTools, fieldCount) {
  const text = formOf(fieldCount);
  const folder = newProject({ ...inkwire.files(toolsOf(otherTools)), [path]: text });
  const editor = await openInEditor(folder, path, text);
  afterScenario(editor.stop);
  const end = { line: text.split('\n').length - 1, character: '{{input.'.length };
  const firstField = { line: 3, character: 4 };
  let edits = 0;
  const restore = () => editor.change(text);
  return [
    linear(
      'Spawn to diagnostics',
      () => openInEditor(folder, path, text),
      ({ diagnostics, stop }) => {
        stop();
        equal(diagnostics.length, 0);
      },
    ),
    linear("An edit's diagnostics", async () => {
      const name = `nope${++edits}`;
      expectText((await editor.change(`${text}{{input.${name}}}`))[0].message, name);
    }),
    linear(
      'An edit and its completion',
      async () => {
        editor.change(`${text}{{input.`);
        equal((await editor.ask('completion', end)).length, fieldCount);
      },
      restore,
    ),
    linear('A rename', async () => {
      const { changes } = await editor.ask('rename', firstField, { newName: 'first' });
      equal(Object.values(changes).flat().length, 2);
    }),
  ];
}

const feature = 'Language server';
export const manyDocuments = { feature, size: 50, of: 'documents', start: (size) => editorJobs(size, 5) };
export const longDocument = { feature, size: 30, of: 'fields in a document', start: (size) => editorJobs(0, size) };
