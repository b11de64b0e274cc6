import type { Project } from './project.js';

const documentExtension = /(?:\.prompt|\.agent)?\.md$/i;

export function isMarkdown(path: string): boolean {
  return documentExtension.test(path);
}

/** A README describes its folder, and is never served. */
export function isMarkdownDocument(path: string): boolean {
  return isMarkdown(path) && !/\/readme\.md$/i.test(path);
}

/** The documents below `folder`. A name is the path below it, less the extension, with `/` as `_`. */
export function documentsIn(project: Project, folder: string): { path: string; name: string }[] {
  return project
    .list(folder)
    .filter(isMarkdownDocument)
    .map((path) => {
      const name = path.slice(folder.length + 1).replace(documentExtension, '');
      // macOS and other systems store accents in file names differently.
      return { path, name: name.replaceAll('/', '_').normalize() };
    });
}
