import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { listening } from '../../packages/runtime/test/serve/support.js';
import { generatedTests, inkwire, linkPackages, repository, scratch, typecheck } from '../support/project.js';
import { installSuites } from './suite.js';

const [stable, next] = ['0.1.16', '0.2.0-alpha.12'];

const names = (prefix: string, endings: string) => endings.split(/\s+/).map((ending) => prefix + ending);

const inBothGenerations = [
  'completion-complete',
  'dns-rebinding-protection',
  'json-schema-2020-12',
  'server-sse-multiple-streams',
  ...names('prompts-', 'list get-simple get-with-args get-embedded-resource get-with-image'),
  ...names('resources-', 'list read-text read-binary templates-read'),
  'tools-list',
  ...names('tools-call-', 'simple-text image audio embedded-resource mixed-content error with-progress'),
];

const in2025 = [
  ...inBothGenerations,
  'logging-set-level',
  'ping',
  'server-initialize',
  ...names('elicitation-', 'sep1034-defaults sep1330-enums'),
  ...names('resources-', 'subscribe unsubscribe'),
  ...names('tools-call-', 'with-logging sampling elicitation'),
];

const in2026 = [
  ...inBothGenerations,
  'caching',
  'sep-2164-resource-not-found',
  'server-stateless',
  ...names('http-', 'header-validation custom-header-server-validation'),
  ...names(
    'input-required-result-',
    `basic-elicitation basic-sampling basic-list-roots request-state multiple-input-requests multi-round
     missing-input-response non-tool-request result-type unsupported-methods tampered-state capability-check
     ignore-extra-params validate-input`,
  ),
  ...names(
    'tasks-',
    `lifecycle capability-negotiation wire-fields request-state-removal mrtr-input mrtr-composition request-headers
     dispatch-and-envelope required-task-error`,
  ),
];

/** `unchecked` scenarios run and make no check. docs/protocol.md says why. */
const runs = [
  { version: stable, args: '--suite all', passed: in2025, unchecked: ['server-sse-polling'] },
  {
    version: next,
    args: '--requirements 2025-11-25',
    passed: [...in2025, 'server-session-lifecycle'],
    unchecked: ['server-sse-polling'],
  },
  { version: next, args: '--requirements 2026-07-28', passed: in2026, unchecked: ['tasks-status-notifications'] },
  ...names('sep-2640-skills-', 'directory enumeration manifest').map((name) => {
    return { version: next, args: `--scenario ${name}`, passed: [name], unchecked: [] };
  }),
];

const root = scratch();

beforeAll(async () => {
  cpSync(join(repository, 'test/conformance/project'), root, { recursive: true });
  linkPackages(root);
  const { code, stderr } = await inkwire(root, 'build');
  expect({ code, warned: /warning/.test(stderr) }, stderr).toEqual({ code: 0, warned: false });
});

test('the documents make a project that typechecks and passes its generated tests', async () => {
  for (const { code, output } of [await typecheck(root), await generatedTests(root)]) expect(code, output).toBe(0);
});

describe('@modelcontextprotocol/conformance', () => {
  let url: string;
  let runSuite: Awaited<ReturnType<typeof installSuites>>;

  beforeAll(async () => {
    runSuite = await installSuites([stable, next]);
    ({ url } = await listening(root));
  });

  // Some checks give an answer only half a second, which a loaded machine can miss.
  test.for(runs)('$version $args', { retry: 1 }, async ({ version, args, passed, unchecked }) => {
    expect(await runSuite(version, url, args.split(' '))).toEqual({ faults: [], passed: passed.toSorted(), unchecked });
  });
});
