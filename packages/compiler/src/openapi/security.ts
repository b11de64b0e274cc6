// `credentials`, and which of them an operation sends.

import { child, childPlace, keyPlace, type Sourced } from '../base/source.js';
import { checkSettingUrl } from '../check/actions/http-url.js';
import { headerName } from '../check/actions/http-values.js';
import type { CheckContext } from '../check/shared/context.js';
import { suggest } from '../diagnostics/suggest.js';
import type { HttpCredential } from '../model/http.js';
import { literalTemplate } from '../template/parts.js';
import { type ApiFile, catchUnsupported, type Mapping, mappingOf, textOf, textsOf } from './api-file.js';
import type { Operation } from './operations.js';
import type { CredentialSetting } from './shapes.js';
import { upgradeScheme } from './swagger.js';

export const keyPositions = { header: 'headers', query: 'query', cookie: 'cookies' } as const;

export function schemesOf(api: ApiFile): Map<string, Mapping> {
  const readable = (value: unknown): Mapping =>
    catchUnsupported(
      () => api.follow(value),
      () => ({}),
    );
  const schemes = readable(
    api.isSwagger ? api.root.securityDefinitions : readable(api.root.components).securitySchemes,
  );
  return new Map(Object.entries(schemes).map(([name, scheme]) => [name, upgradeScheme(readable(scheme))]));
}

function tokenUrlOf(scheme: Mapping): string | undefined {
  return textOf(mappingOf(mappingOf(scheme.flows).clientCredentials).tokenUrl);
}

export type SchemeKind = Exclude<HttpCredential['kind'], 'connection'>;

/** What a scheme needs, or nothing for a kind that cannot be sent, such as digest or mutual TLS. */
export function kindOf(scheme: Mapping): SchemeKind | undefined {
  if (scheme.type === 'apiKey') return 'apiKey';
  if (scheme.type === 'oauth2' || scheme.type === 'openIdConnect')
    return tokenUrlOf(scheme) ? 'clientCredentials' : 'bearer';
  const name = scheme.type === 'http' && textOf(scheme.scheme)?.toLowerCase();
  return name === 'basic' || name === 'bearer' ? name : undefined;
}

/** Returns what is wrong, as a remedy, if the setting does not suit the scheme. */
function credentialOf(
  scheme: Mapping,
  setting: Sourced<CredentialSetting>,
  context: CheckContext,
): HttpCredential | string {
  const { value } = setting;
  const kind = kindOf(scheme);
  const given = typeof value === 'string' ? {} : value;
  const variablesOf = (first?: string, second?: string): string[] =>
    typeof value === 'string' ? [value] : first ? [first, second ?? []].flat() : [];
  if (given.connection) {
    const names = context.connections ?? [];
    if (Object.keys(given).length > 1) return 'Write `connection` alone.';
    if (kind !== 'bearer' && kind !== 'clientCredentials')
      return 'A connection is sent as a bearer token. Give it under `headers` instead.';
    if (names.includes(given.connection)) return { kind: 'connection', name: given.connection, variables: [] };
    return `Declare \`${given.connection}\` under \`connections\`.`;
  }
  if (kind === 'basic') {
    const variables = variablesOf(given.username, given.password);
    return variables.length > 0 ? { kind, variables } : 'Write `{ username: VARIABLE, password: VARIABLE }`.';
  }
  if (kind === 'clientCredentials' || (kind === 'bearer' && given.tokenUrl)) {
    const own =
      given.tokenUrl &&
      checkSettingUrl({ value: given.tokenUrl, place: childPlace(setting.place, 'tokenUrl') }, context);
    const tokenUrl = own || literalTemplate(tokenUrlOf(scheme) ?? '');
    const variables = variablesOf(given.clientId, given.clientSecret);
    if (variables.length === 0) return 'Write `{ clientId: VARIABLE, clientSecret: VARIABLE }`.';
    return { kind: 'clientCredentials', variables, tokenUrl, scopes: given.scopes ?? [], audience: given.audience };
  }
  const [, position] = Object.entries(keyPositions).find(([written]) => written === scheme.in) ?? [];
  const name = textOf(scheme.name) ?? '';
  const isKey = kind === 'apiKey' && position && (position === 'query' ? name : headerName.test(name));
  if (!isKey && kind !== 'bearer')
    return 'This kind of scheme cannot be sent. Give what the API needs under `headers`.';
  if (typeof value !== 'string') return 'Name one variable of `env`.';
  return isKey ? { kind: 'apiKey', in: position, name, variables: [value] } : { kind: 'bearer', variables: [value] };
}

export function checkCredentials(
  settings: Sourced<Record<string, CredentialSetting>> | undefined,
  schemes: ReadonlyMap<string, Mapping>,
  context: CheckContext,
): Map<string, HttpCredential> {
  const { report, env } = context;
  const credentials = new Map<string, HttpCredential>();
  if (!settings) return credentials;
  for (const name of Object.keys(settings.value)) {
    const setting = child(settings, name);
    const scheme = schemes.get(name);
    if (!scheme) {
      const remedy =
        schemes.size > 0 ? suggest(name, schemes.keys()) : 'The file has none. Give the key under `headers`.';
      report(
        'invalid-credentials',
        keyPlace(settings.place, name),
        `\`${name}\` is no security scheme of the API file.`,
        remedy,
      );
      continue;
    }
    const credential = credentialOf(scheme, setting, context);
    if (typeof credential === 'string') {
      report('invalid-credentials', setting.place, `This does not suit the security scheme \`${name}\`.`, credential);
      continue;
    }
    credential.variables = credential.variables.map((variable) => variable.replace(/^\{\{\s*env\.(\w+)\s*\}\}$/, '$1'));
    if (credential.variables.some((variable) => !Object.hasOwn(env, variable))) {
      const remedy = 'Write the name of a variable, and declare it: `env: { API_TOKEN: { secret: true } }`.';
      report(
        'invalid-credentials',
        setting.place,
        `\`${name}\` names something that is no variable of \`env\`.`,
        remedy,
      );
    }
    credentials.set(name, credential);
  }
  return credentials;
}

/** The alternatives of an operation that the credentials cover. Failing that, a part of one, and what it lacks. */
export function securityOf(
  api: ApiFile,
  { definition }: Operation,
  credentials: ReadonlyMap<string, HttpCredential>,
): { sent: HttpCredential[][]; lacking: string[] } {
  const stated = definition.security ?? api.root.security;
  // Many files declare a scheme and never say where it applies.
  const requirements = Array.isArray(stated) ? stated : [Object.fromEntries(credentials)];
  const alternatives = requirements.map((requirement) => Object.entries(mappingOf(requirement)));
  const isCovered = ([name]: [string, unknown]): boolean => credentials.has(name);
  const credentialsOf = (entries: [string, unknown][]): HttpCredential[] =>
    entries.flatMap(([name, scopes]) => {
      const credential = credentials.get(name);
      if (credential?.kind !== 'clientCredentials' || credential.scopes.length > 0) return credential ?? [];
      return { ...credential, scopes: textsOf(scopes) };
    });
  const whole = alternatives.filter((entries) => entries.length > 0 && entries.every(isCovered));
  // A shared key never stands in for the caller's own account.
  const personal = whole.map(credentialsOf).find((group) => group.some(({ kind }) => kind === 'connection'));
  if (whole.length > 0) return { sent: personal ? [personal] : whole.map(credentialsOf), lacking: [] };
  const partial = alternatives.find((entries) => entries.some(isCovered));
  const isOptional = alternatives.some((entries) => entries.length === 0);
  const lacking = isOptional ? [] : (partial ?? alternatives[0] ?? []).filter((entry) => !isCovered(entry));
  return { sent: partial ? [credentialsOf(partial)] : [], lacking: lacking.map(([name]) => name) };
}
