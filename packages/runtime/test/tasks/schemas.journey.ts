import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { beforeAll, describe, expect, test } from 'vitest';
import { eventually } from '../../../../test/support/eventually.js';
import { built } from '../../../../test/support/project.js';
import { published } from '../../../../test/support/samples.js';
import { deployment, forever, keys, overHttp, projectFiles } from './served.js';

const folder = join(published, 'schemas');

function checkerFor(file: string) {
  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  ajv.addSchema(JSON.parse(readFileSync(join(folder, file), 'utf8')), 'wire');
  return (name: string, value: unknown) => {
    ajv.validate(`wire#/$defs/${name}`, value);
    expect(ajv.errors, `${name}: ${JSON.stringify(value)}`).toBeNull();
  };
}

describe.runIf(existsSync(folder))('the official schemas', () => {
  let root: string;
  beforeAll(async () => {
    root = await built(projectFiles);
  });

  test('accept every message of 2025-11-25', async () => {
    const check = checkerFor('mcp-2025-11-25.json');
    const { stdio, replica } = deployment(root);
    const { request, call, start, reaches, sent, send, received, capabilities } = await stdio('2025-11-25');
    check('ServerCapabilities', capabilities);
    check('ListToolsResult', (await request('tools/list')).result);
    const { result: handle } = await call('survey', {}, { _meta: { progressToken: 'p' } });
    check('CreateTaskResult', handle);
    const { taskId } = handle.task;
    check('GetTaskResult', await reaches(taskId, 'input_required'));
    const waiting = request('tasks/result', { taskId });
    const question = await eventually(() => sent('elicitation/create')[0] ?? expect.fail());
    check('ElicitRequest', question);
    send({ id: question.id, result: { action: 'accept', content: { name: 'Ada' } } });
    check('CallToolResult', (await waiting).result);
    check('ProgressNotification', sent('notifications/progress')[0]);
    check('GetTaskResult', await reaches(await start('refuse'), 'failed'));
    check('CancelTaskResult', (await request('tasks/cancel', { taskId: await start('work', { ms: forever }) })).result);
    await request('tasks/get', { taskId: 'unknown' });
    for (const message of received) check('JSONRPCMessage', message);

    const { url } = await replica();
    const ada = overHttp(() => url, '2025-11-25', keys.ada);
    await ada.start('work');
    check('ListTasksResult', (await ada.request('tasks/list')).result);
  });

  test('accept every message of the extension', async () => {
    const [check, checkCore] = ['tasks-extension.json', 'mcp-2026-07-28.json'].map(checkerFor);
    const { stdio, marked } = deployment(root);
    const { request, call, start, reaches, received, child, exited } = await stdio('2026-07-28');
    const { result: handle } = await call('survey');
    check('CreateTaskResult', handle);
    const { taskId } = handle;
    const asking = await reaches(taskId, 'input_required');
    check('GetTaskResult', asking);
    checkCore('InputRequests', asking.inputRequests);
    const inputResponses = { who: { action: 'accept', content: { name: 'Ada' } } };
    check('UpdateTaskResult', (await request('tasks/update', { taskId, inputResponses })).result);
    const completed = await reaches(taskId, 'completed');
    check('GetTaskResult', completed);
    checkCore('CallToolResult', completed.result);

    const [cancelled, cutOff] = [await start('work', { ms: forever }), await start('work', { id: 'cut', ms: forever })];
    check('GetTaskResult', await reaches(cancelled, 'working'));
    check('CancelTaskResult', (await request('tasks/cancel', { taskId: cancelled })).result);
    check('GetTaskResult', await reaches(cancelled, 'cancelled'));
    for (const message of received) checkCore('JSONRPCMessage', message);
    await marked('work cut');
    child.stdin.end();
    await exited;
    check('GetTaskResult', await (await stdio('2026-07-28')).reaches(cutOff, 'failed'));
  });
});
