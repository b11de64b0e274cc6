import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Position, Range } from '@inkwire/compiler';
import * as lsp from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';

/** Nothing for a document that is no file, such as an untitled one or an old revision. */
export function pathOf(uri: string): string | undefined {
  return uri.startsWith('file:') ? resolve(fileURLToPath(uri)) : undefined;
}

/** The compiler drops a byte order mark, which some editors count as a character. */
function markLength(document: TextDocument | undefined, line: number): number {
  return line === 0 && document?.getText().startsWith('\ufeff') ? 1 : 0;
}

export function fromEditor(document: TextDocument, { line, character }: lsp.Position): Position {
  return { line: line + 1, column: Math.max(character - markLength(document, line), 0) + 1 };
}

/** The editor's open files, and the compiler's places in its terms. */
export class OpenFiles {
  readonly documents = new lsp.TextDocuments(TextDocument);
  /** Made anew after a file is opened or closed. */
  #byPath: Map<string, TextDocument> | undefined;

  constructor() {
    const forget = (): void => {
      this.#byPath = undefined;
    };
    this.documents.onDidOpen(forget);
    this.documents.onDidClose(forget);
  }

  texts(): Record<string, string> {
    return Object.fromEntries(Array.from(this.#documentsByPath(), ([path, document]) => [path, document.getText()]));
  }

  /** An open file keeps the editor's spelling of its URI. */
  uriOf(path: string): string {
    return this.#documentsByPath().get(path)?.uri ?? pathToFileURL(path).href;
  }

  locate(root: string, { file, range }: { file: string; range: Range }): lsp.Location {
    const uri = this.uriOf(resolve(root, file));
    const document = this.documents.get(uri);
    const toEditor = ({ line, column }: Position): lsp.Position => {
      const position = { line: line - 1, character: column - 1 + markLength(document, line - 1) };
      if (!document) return position;
      const offset = document.offsetAt(position);
      const splitsPair = (document.getText().codePointAt(offset - 1) ?? 0) > 0xffff;
      return document.positionAt(splitsPair ? offset - 1 : offset);
    };
    return { uri, range: { start: toEditor(range.start), end: toEditor(range.end) } };
  }

  workspaceEdit(root: string, edits: { file: string; range: Range; newText: string }[]): lsp.WorkspaceEdit {
    const changes: Record<string, lsp.TextEdit[]> = {};
    for (const edit of edits) {
      const { uri, range } = this.locate(root, edit);
      changes[uri] ??= [];
      changes[uri].push({ range, newText: edit.newText });
    }
    return { changes };
  }

  #documentsByPath(): Map<string, TextDocument> {
    this.#byPath ??= new Map(
      this.documents.all().flatMap((document) => {
        const path = pathOf(document.uri);
        return path === undefined ? [] : [[path, document]];
      }),
    );
    return this.#byPath;
  }
}
