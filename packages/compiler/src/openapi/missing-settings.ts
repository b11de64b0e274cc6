import type { Place } from '../base/source.js';
import type { Report } from '../diagnostics/diagnostic.js';
import type { HttpCredential, HttpFields } from '../model/http.js';
import { type Mapping, textOf } from './api-file.js';
import type { Operation, OperationDetails } from './operations.js';

interface Provided {
  hasServer: boolean;
  sent: HttpCredential[][];
  /** The security schemes that no credential covers. */
  lacking: string[];
}

function isAuthorization(parameter: Mapping): boolean {
  return parameter.in === 'header' && textOf(parameter.name)?.toLowerCase() === 'authorization';
}

/** What the chosen operations need and `server.md` does not give. Each setting is reported once, not once per operation. */
export class MissingSettings {
  #withoutServer: Operation | undefined;
  #withoutAuthorization: Operation | undefined;
  readonly #schemes = new Set<string>();

  note(operation: Operation, { parameters }: OperationDetails, { hasServer, sent, lacking }: Provided): void {
    if (!hasServer) this.#withoutServer ??= operation;
    if (sent.length === 0 && parameters.some(isAuthorization)) this.#withoutAuthorization ??= operation;
    for (const scheme of lacking) this.#schemes.add(scheme);
  }

  report(place: Place, schemes: ReadonlyMap<string, Mapping>, headers: HttpFields, report: Report): void {
    if (this.#withoutServer) {
      const message = `The API file gives no whole server address for \`${this.#withoutServer.route}\`.`;
      report('missing-base-url', place, message, 'Add `baseUrl: https://…`, or `baseUrl: "{{env.API_URL}}"`.');
    }
    const isSent = (header: string): boolean => headers.some(([name]) => name.toLowerCase() === header.toLowerCase());
    const lacking = [...this.#schemes].filter((name) => {
      const scheme = schemes.get(name);
      return !isSent(scheme?.type === 'apiKey' ? (textOf(scheme.name) ?? '') : 'authorization');
    });
    if (lacking.length > 0) {
      const message = `The API asks for \`${lacking.join('`, `')}\`, and requests will go without.`;
      const remedy = `Add \`credentials: { ${lacking[0]}: API_TOKEN }\`, and declare that variable under \`env\`.`;
      report('missing-credentials', place, message, remedy);
    } else if (this.#withoutAuthorization && !isSent('authorization')) {
      const message = `\`${this.#withoutAuthorization.route}\` asks for \`Authorization\`, which is never a tool's argument.`;
      report('missing-credentials', place, message, 'Add `headers: { Authorization: "Bearer {{env.API_TOKEN}}" }`.');
    }
  }
}
