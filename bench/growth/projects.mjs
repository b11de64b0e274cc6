// What the scenarios share: projects, their servers and checked requests.
import { equal } from 'node:assert/strict';
import { hash } from 'node:crypto';
import { join } from 'node:path';
import { handshake, httpClient, modern, resultOf, stdioClient } from '../clients.mjs';
import { project } from '../install.mjs';
import { callTool, expectText, timeCleanBuild, timeProgram } from '../measure.mjs';
import { cli, inkwire } from '../peers/inkwire.mjs';
import { afterScenario } from './clean-up.mjs';

export const range = (size) => Array.from({ length: size }, (_, index) => index);

/** One object of all that `make` gives for each index below `size`. */
export const merged = (size, make) => Object.assign({}, ...range(size).map((index) => make(index)));

/** A document's text. YAML reads JSON as it is. */
export function document(keys, body = '') {
  const lines = Object.entries(keys).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`);
  return `---\n${lines.join('')}---\n${body}`;
}

export const greeting = (keys) =>
  document({ description: 'Greets.', input: { name: 'string' }, ...keys }, 'Hello, {{input.name}}.');
export const greet = (client, name) => callTool(client, { name, arguments: { name: 'Ada' } }, 'Hello, Ada.');

let projects = 0;
export const newProject = (files) => project(inkwire, `growth-${++projects}`, files);

/** Runs the `inkwire` command, which must print `expected`. */
export function runCommand(folder, args, expected) {
  expectText(timeProgram([cli, ...args], folder).stdout, expected);
}

export function cleanBuild(folder) {
  expectText(timeCleanBuild(inkwire.build, folder).stdout, 'Built');
}

export function builtProject(files) {
  const folder = newProject(files);
  cleanBuild(folder);
  return folder;
}

/** Shakes hands, and stops the client when the scenario ends. */
export async function connected(client) {
  afterScenario(client.stop);
  await handshake(client);
  return client;
}

export const stateIn = (folder) => ({ MCP_STATE_DIR: join(folder, '.state') });

export const overStdio = (folder) => connected(stdioClient(inkwire.stdio, folder, modern, stateIn(folder)));

export async function overHttp(folder, { env, ...options } = {}) {
  return connected(await httpClient(inkwire.http, folder, modern, { ...options, env: { ...stateIn(folder), ...env } }));
}

export async function listTools(client, expectedCount) {
  equal((await resultOf(client, 'tools/list')).tools.length, expectedCount);
}

export const keyOf = (index) => hash('sha256', String(index)).slice(0, 48);
export const keyAuth = { env: { API_KEYS: { secret: true } }, auth: { keys: 'API_KEYS' } };
