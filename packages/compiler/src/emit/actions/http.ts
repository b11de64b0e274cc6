import {
  argumentPathOf,
  type Encoding,
  type HttpAction,
  type HttpCredential,
  type HttpFields,
  type HttpValue,
  type PathPiece,
} from '../../model/http.js';
import type { Expression, Template, TemplateNode } from '../../model/template.js';
import { type Code, call, code, literal, member, templateText } from '../printer/code.js';
import type { Module } from '../printer/module.js';
import { emitText, emitValue, scopeParameter } from '../printer/template.js';
import { TemplateWriter } from '../printer/template-writer.js';

/** The runtime's function, and the media type that it assumes. */
const encoders: Record<Encoding, [name: string, usualType?: string]> = {
  scalar: ['scalar'],
  jsonText: ['jsonText'],
  json: ['jsonBody', 'application/json'],
  plain: ['plainBody'],
  form: ['formBody', 'application/x-www-form-urlencoded'],
  multipart: ['multipartBody', 'multipart/form-data'],
  file: ['fileBody', 'application/octet-stream'],
  part: ['formPart'],
  patch: ['patchBody', 'application/merge-patch+json'],
  files: ['fileParts', 'application/octet-stream'],
};

/** Passes each value that a template prints, in blocks too, through one function. */
class EscapingWriter extends TemplateWriter {
  readonly #printed = new Set<Expression>();
  readonly #escape: string;

  constructor(module: Module, escapeFunction: string) {
    super(module);
    this.#escape = escapeFunction;
  }

  marked(nodes: readonly TemplateNode[]): TemplateNode[] {
    return nodes.map((node) => {
      if ('nodes' in node) return { ...node, nodes: this.marked(node.nodes), otherwise: this.marked(node.otherwise) };
      if (node.kind !== 'print') return node;
      const value: Expression = { ...node.value, type: 'string', optional: false };
      this.#printed.add(value);
      return { ...node, value };
    });
  }

  override expression(value: Expression): string {
    return this.#printed.has(value) ? `${this.#escape}(${super.expression(value)})` : super.expression(value);
  }
}

class RequestWriter {
  /** The names of the scope that the code so far uses. */
  readonly roots: string[] = [];
  readonly #module: Module;

  constructor(module: Module) {
    this.#module = module;
  }

  request({ method, base, path, query, headers, cookies = [], body, credentials = [] }: HttpAction): object {
    const unlessEmpty = (fields: HttpFields): object | undefined =>
      fields.length > 0 ? this.fields(fields) : undefined;
    const alternatives = credentials.map((group) => group.map((entry) => this.#credential(entry, base)));
    return {
      method,
      base: this.#text(base),
      path: path.length > 0 ? this.#path(path) : undefined,
      query: unlessEmpty(query),
      headers: unlessEmpty(headers),
      cookies: unlessEmpty(cookies),
      body: body && this.#value(body),
      credentials: alternatives.length > 1 ? this.#call('firstSet', ...alternatives) : alternatives[0],
    };
  }

  #import(name: string): string {
    return this.#module.runtime('inkwire/runtime/http', name);
  }

  #call(name: string, ...args: unknown[]): Code {
    return call(this.#import(name), ...args.filter((arg) => arg !== undefined));
  }

  #text({ nodes }: Template, syntax?: 'xml' | 'cookie'): Code {
    const escapeFunction = syntax && this.#import(syntax === 'xml' ? 'escapeXml' : 'escapeCookie');
    const writer = escapeFunction ? new EscapingWriter(this.#module, escapeFunction) : new TemplateWriter(this.#module);
    const text = writer.text(writer instanceof EscapingWriter ? writer.marked(nodes) : nodes);
    this.roots.push(...writer.roots);
    return code(text);
  }

  #typed(template: Template): Code {
    const { expression, roots } = emitValue(template, this.#module);
    this.roots.push(...roots);
    return code(expression);
  }

  fields(fields: HttpFields): object {
    return Object.fromEntries(fields.map(([name, value]) => [name, this.#value(value)]));
  }

  #value(value: HttpValue): unknown {
    switch (value.kind) {
      case 'data':
        return value.data;
      case 'template':
        return value.escape ? this.#text(value.template, value.escape) : this.#typed(value.template);
      case 'list':
        return value.items.map((item) => this.#value(item));
      case 'mapping':
        return value.optional ? this.#call('unlessEmpty', this.fields(value.fields)) : this.fields(value.fields);
      case 'styled':
        return this.#call('styled', this.#value(value.value), value.style);
      case 'int64': {
        const isOneId = value.paths.every((path) => path.length === 0);
        return this.#call('int64', this.#value(value.value), isOneId ? undefined : value.paths);
      }
      case 'encoded': {
        const [name, usualType] = encoders[value.encoding];
        return this.#call(name, this.#value(value.value), value.mediaType === usualType ? undefined : value.mediaType);
      }
    }
  }

  #path(pieces: PathPiece[]): Code {
    const parts = pieces.map((piece) =>
      piece.kind === 'text' ? templateText(piece.text) : `\${${literal(this.#slot(piece))}}`,
    );
    return code(`${this.#import('path')}\`${parts.join('')}\``);
  }

  #slot(piece: Exclude<PathPiece, { kind: 'text' }>): unknown {
    if (piece.kind === 'choice') {
      const writer = new TemplateWriter(this.#module);
      const test = writer.condition(piece.condition);
      this.roots.push(...writer.roots);
      return code(`${test} ? ${this.#path(piece.pieces).text} : ${this.#path(piece.otherwise).text}`);
    }
    const value = this.#value(piece.value);
    if (piece.kind === 'trusted') return this.#call('trusted', value);
    const { name, except } = piece;
    return name || except ? this.#call('parameter', value, { name, except }) : value;
  }

  #credential(credential: HttpCredential, base: Template): Code {
    if (credential.kind === 'connection') return this.#call('connectionToken', credential.name);
    this.roots.push('env');
    const values = credential.variables.map((name) => code(`env${member(name)}`));
    if (credential.kind === 'apiKey') return this.#call('apiKey', credential.in, credential.name, ...values);
    if (credential.kind !== 'clientCredentials') return this.#call(credential.kind, ...values);
    const { tokenUrl, scopes, audience } = credential;
    const [id, secret] = values;
    return this.#call('clientCredentials', {
      tokenUrl: this.#text(tokenUrl),
      base: this.#text(base),
      id,
      secret,
      scopes,
      audience,
    });
  }
}

/** The query parameters that an argument fills, so that a link to the next page can be put in the tool's own terms. */
function queryArgumentsOf({ method, path, query }: HttpAction): object | undefined {
  const inUrl = path.flatMap((piece, index): HttpFields => {
    const before = path[index - 1];
    const name = before?.kind === 'text' && /[?&]([^?&=]+)=$/.exec(before.text)?.[1];
    return name && piece.kind === 'value' ? [[name, piece.value]] : [];
  });
  const entries = [...inUrl, ...query].flatMap(([name, value]) => {
    const keys = argumentPathOf(value);
    return keys?.length ? [[name, keys.join('.')]] : [];
  });
  return method === 'GET' && entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function optionsOf(action: HttpAction, module: Module): object {
  const { step, retry, idempotencyKey, paginate, errors, expected } = action;
  return {
    step,
    expected,
    retry,
    idempotencyKey,
    paginate: paginate && call(module.runtime('inkwire/runtime/http', 'paginate'), paginate),
    errors: errors && Object.fromEntries(errors.map(([status, message]) => [status, emitText(message, module)])),
    queryArguments: step && !paginate ? undefined : queryArgumentsOf(action),
  };
}

/** Named values as code, and the names of the scope that it uses. */
export function emitFields(values: HttpFields, module: Module): { fields: object; roots: string[] } {
  const writer = new RequestWriter(module);
  return { fields: writer.fields(values), roots: writer.roots };
}

export function emitHttp(action: HttpAction, module: Module): Code {
  const http = module.runtime('inkwire/runtime/http', 'http');
  const writer = new RequestWriter(module);
  const request = literal(writer.request(action));
  const options = literal(optionsOf(action, module));
  const typeArguments = action.step ? '<Input, Output, Steps>' : '<Input, Output>';
  const describe = `(${scopeParameter(writer.roots)}) => (${request})`;
  return code(`${http}${typeArguments}(${describe}${options === '{}' ? '' : `, ${options}`})`);
}
