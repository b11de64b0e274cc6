// A bare editor, which speaks to the language server over stdio.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createMessageConnection } from 'vscode-languageserver/node';
import { cli } from './peers/inkwire.mjs';

/** Starts the language server and opens the document at `path`. It resolves once that has its diagnostics. */
export async function openInEditor(folder, path, text) {
  const uri = pathToFileURL(join(folder, path)).href;
  const server = spawn(process.execPath, [cli, 'lsp'], { stdio: ['pipe', 'pipe', 'inherit'] });
  const connection = createMessageConnection(server.stdout, server.stdin);
  let version = 0;

  /** Sends a notification, and resolves with the diagnostics of the new version. */
  const diagnosed = (method, params) =>
    new Promise((resolve) => {
      connection.onNotification('textDocument/publishDiagnostics', (published) => {
        if (published.uri === uri && published.version === version) resolve(published.diagnostics);
      });
      connection.sendNotification(`textDocument/${method}`, params);
    });

  connection.listen();
  await connection.sendRequest('initialize', { processId: process.pid, rootUri: null, capabilities: {} });
  return {
    diagnostics: await diagnosed('didOpen', { textDocument: { uri, version, languageId: 'markdown', text } }),
    change: (changed) =>
      diagnosed('didChange', { textDocument: { uri, version: ++version }, contentChanges: [{ text: changed }] }),
    /** A request about a position in the document. */
    ask: (method, position, params) =>
      connection.sendRequest(`textDocument/${method}`, { textDocument: { uri }, position, ...params }),
    stop() {
      connection.dispose();
      server.kill();
    },
  };
}
