import { expect, test } from 'vitest';
import { inkwire, scratch } from '../../../test/support/project.js';
import { findTopic, readPages, searchTermsOf, sectionsOf } from '../src/manual/pages.js';
import { search } from '../src/manual/search.js';
import { renderTemplates } from '../src/project/templates.js';

const pages = readPages();

test('each topic that the manual or AGENTS.md points to can be opened', () => {
  const guide = renderTemplates('projects/base', { commands: { inkwire: 'inkwire' } }).get('AGENTS.md') ?? '';
  const named = [...(/Also try (.*)/.exec(guide)?.[1] ?? '').matchAll(/`(\w+)`/g)];
  const linked = pages.flatMap(({ text }) => [...text.matchAll(/\(inkwire docs ([^)]+)\)/g)]);
  expect([named.length > 3, linked.length > 50]).toEqual([true, true]);
  const topics = [...named, ...linked].map(([, topic]) => topic).filter((topic) => topic !== 'architecture');
  expect(topics.filter((topic) => !findTopic(pages, topic))).toEqual([]);
});

test.each([
  ['roles', /^teams/],
  ['seed a scratch database', /^databases#/],
  ['add a role to a tool', /^teams/],
  ['api keys', /^authorization/],
  ['chart', /^views/],
  ['partails', /^format\/templates#partials/],
])('a search for "%s" finds its section', (words, topic) => {
  expect(
    search(pages, words)
      .slice(0, 2)
      .map((section) => section.topic),
  ).toContainEqual(expect.stringMatching(topic));
});

test.each([
  ['how do I add a tool', 'format#a-tool'],
  ['deploy', 'deploying'],
  ['SSO', 'sign-in'],
  ['log in', 'sign-in'],
  ['timeout', 'format#a-tool'],
  ['permission', 'teams#who-may-use-what'],
  ['run a background job', 'tasks'],
  ['connect to postgres', 'databases#postgresql-and-mysql'],
])('the best match for "%s" is %s', (words, topic) => {
  expect(search(pages, words)[0].topic).toBe(topic);
});

test('no two sections claim one search term, and the terms are not printed', async () => {
  const terms = pages.flatMap((page) => sectionsOf(page)).flatMap(searchTermsOf);
  expect(terms.filter((term, index) => terms.indexOf(term) !== index)).toEqual([]);
  expect((await inkwire(scratch(), 'docs', 'login')).stdout).toMatch(/^From sign-in:\s+# Signing in\s+With/);
});

test.each([
  ['prompts', '{{role "user"}}'],
  ['how do I add a prompt', '{{role "user"}}'],
  ['resources', '### URI templates'],
  ['view', '## Charts'],
  ['Unknown-Path', 'unknown-path (error)'],
])('`docs %s` prints enough to act on', async (words, wanted) => {
  expect((await inkwire(scratch(), 'docs', ...words.split(' '))).stdout).toContain(wanted);
});

test('words that the manual lacks fail, with a way on', async () => {
  const { code, stderr } = await inkwire(scratch(), 'docs', 'zqxj', 'wvkk');
  expect([code, stderr]).toEqual([
    1,
    'error: The manual has nothing on `zqxj wvkk`. `inkwire docs` lists its topics.\n',
  ]);
});
