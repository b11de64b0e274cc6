import { dirname } from 'node:path';
import { overlayHost } from '@inkwire/compiler';
import { isDocument, isProject } from '@inkwire/compiler/editor';
import { ancestors, relativePath } from '../files/files.js';
import { type Editor, Project } from './project.js';

/** The projects that have a document open. */
export class Projects {
  readonly #editor: Editor;
  readonly #byRoot = new Map<string, Project>();
  /** By the document's absolute path. */
  readonly #byDocument = new Map<string, Project>();

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  all(): Project[] {
    return [...this.#byRoot.values()];
  }

  documentsOf(project: Project): string[] {
    return [...this.#byDocument].flatMap(([path, owner]) => (owner === project ? path : []));
  }

  /** The nearest project of which `path` is a document. It stays that while it is open, however it is edited. */
  of(path: string): Project | undefined {
    const known = this.#byDocument.get(path);
    if (known) return known;
    const root = ancestors(dirname(path)).find((folder) => {
      const inside = relativePath(folder, path);
      if (!isDocument(inside)) return false;
      return this.#byRoot.has(folder) || isProject(folder, inside, overlayHost(this.#editor.texts()));
    });
    if (root === undefined) return undefined;
    const project = this.#byRoot.get(root) ?? new Project(root, this.#editor);
    this.#byRoot.set(root, project);
    this.#byDocument.set(path, project);
    return project;
  }

  /** A project is closed with its last document. */
  closeDocument(path: string): void {
    const project = this.#byDocument.get(path);
    this.#byDocument.delete(path);
    if (!project || this.documentsOf(project).length > 0) return;
    this.#byRoot.delete(project.root);
    project.close();
  }
}
