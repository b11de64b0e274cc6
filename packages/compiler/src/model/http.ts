import type { Expression, IfNode, Template } from './template.js';

/** OpenAPI's ways to write a list or a mapping. `tabDelimited` is Swagger's `tsv`. */
export const styles = [
  'simple',
  'label',
  'matrix',
  'form',
  'spaceDelimited',
  'pipeDelimited',
  'tabDelimited',
  'deepObject',
] as const;

export interface Style {
  style: (typeof styles)[number];
  explode: boolean;
  allowReserved?: boolean;
}

export type HttpFields = [name: string, value: HttpValue][];

export type HttpValue =
  | { kind: 'data'; data: unknown }
  /** With `escape`, each value that the template prints is escaped for that syntax. */
  | { kind: 'template'; template: Template; escape?: 'xml' | 'cookie' }
  | { kind: 'list'; items: HttpValue[] }
  /** An `optional` one is absent if all of its fields are. */
  | { kind: 'mapping'; fields: HttpFields; optional?: boolean }
  | { kind: 'styled'; value: HttpValue; style: Style }
  /** At each of `paths` below it, a string of digits is a number. */
  | { kind: 'int64'; value: HttpValue; paths: string[][] }
  | { kind: 'encoded'; value: HttpValue; encoding: Encoding; mediaType?: string };

/** `scalar` makes a number or a boolean of text, and `jsonText` makes a string. The rest make bodies, or their parts. */
export type Encoding =
  'scalar' | 'jsonText' | 'json' | 'plain' | 'form' | 'multipart' | 'file' | 'files' | 'part' | 'patch';

/** A stretch of what follows the base URL. */
export type PathPiece =
  | { kind: 'text'; text: string }
  /** `name` is for the matrix style. `except` has the values that would spell the path of another operation. */
  | { kind: 'value'; value: HttpValue; name?: string; except?: string[] }
  /** The operator's text, whose slashes count. */
  | { kind: 'trusted'; value: HttpValue }
  | { kind: 'choice'; condition: Pick<IfNode, 'value' | 'negated'>; pieces: PathPiece[]; otherwise: PathPiece[] };

/** `variables` are names in `env`: the key or token, or else a user and password, or a client's id and secret. */
export type HttpCredential = { variables: string[] } & (
  | { kind: 'apiKey'; in: 'headers' | 'query' | 'cookies'; name: string }
  | { kind: 'bearer' | 'basic' }
  | { kind: 'connection'; name: string }
  | { kind: 'clientCredentials'; tokenUrl: Template; scopes: string[]; audience?: string }
);

/** The paths are keys that lead into a reply's JSON. */
export type Pagination = { items?: string[]; more?: string[]; maxPages?: number } & (
  | { by: 'link' }
  | { by: 'next'; path: string[] }
  | { by: 'cursor'; path: string[]; param: string }
  | { by: 'header'; name: string; param: string }
  | { by: 'page' | 'offset'; param: string }
);

/** What a body reads of a reply. The runtime's type of this name says what each part means. */
export interface ExpectedFields {
  fields: string[][];
  needs: 'content' | 'any field' | 'one of these';
  readsStatus?: true;
}

/** How a request is sent, and its reply read. */
export interface HttpOptions {
  retry?: { times?: number; on?: number[] };
  /** The header's name. */
  idempotencyKey?: string;
  paginate?: Pagination;
  /** By status, or by class such as `5xx`. */
  errors?: [status: string, message: Template][];
}

export interface HttpAction extends HttpOptions {
  kind: 'http';
  /** Which step it is, from 1. */
  step?: number;
  expected?: ExpectedFields;
  method: string;
  /** Scheme, host and perhaps the start of the path. It reads nothing but `env`. */
  base: Template;
  path: PathPiece[];
  query: HttpFields;
  headers: HttpFields;
  cookies?: HttpFields;
  body?: HttpValue;
  /** Alternatives, of which the first whose variables are set is sent. */
  credentials?: HttpCredential[][];
}

/** The keys below `input`, if the value is an argument, or a field of one, as the caller gave it. */
export function argumentPathOf(value: HttpValue): string[] | undefined {
  if (value.kind === 'styled') return argumentPathOf(value.value);
  const [node, next] = value.kind === 'template' ? value.template.nodes : [];
  const keysOf = (part: Expression): string[] | undefined => {
    if (part.kind === 'field') return keysOf(part.of)?.concat(part.name);
    // A default changes nothing for a value that is given.
    if (part.kind === 'call' && part.callee === 'fallback') return part.args[0] && keysOf(part.args[0]);
    return part.kind === 'root' && part.name === 'input' ? [] : undefined;
  };
  return node?.kind === 'print' && !next ? keysOf(node.value) : undefined;
}
