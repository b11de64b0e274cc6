import type { CheckContext } from '../check/shared/context.js';
import { isMarkdownDocument } from '../read/names.js';
import { placeOfPath } from '../read/walk.js';

const folders = ['tools', 'prompts', 'commands', 'agents', 'resources', 'skills', 'hooks'];

/** Reports documents in a folder such as `tool/`, which is not read. That is an error if the project has no others. */
export function checkFolderNames({ project, report }: CheckContext, isEmpty: boolean): void {
  for (const folder of folders) {
    const capitalized = folder.replace(/^./, (letter) => letter.toUpperCase());
    // Where case does not count, `Tools` is `tools`.
    const cased = project.exists(folder) ? [] : [capitalized, capitalized.slice(0, -1)];
    for (const written of [folder.slice(0, -1), ...cased].filter((name) => project.exists(name))) {
      const path = project.list(written).find(isMarkdownDocument);
      if (!path) continue;
      const message = `Documents in \`${written}/\` are not read${isEmpty ? ', so there is nothing to serve' : ''}.`;
      report(isEmpty ? 'empty-project' : 'misnamed-folder', placeOfPath(path), message, `Move them to \`${folder}/\`.`);
    }
  }
}
