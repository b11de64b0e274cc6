import type { Caller } from '../../core/context.js';
import { authInfoOf, type TokenKind } from './bearer.js';
import { KeyTable } from './key-table.js';

const shortestKey = 16;
// Quotes count only around the value of a role or a claim, since a key may hold any character.
const quotedGrant = /(?:role|claim\.[^\s=,]+)=(?:"[^"\n]*"|'[^'\n]*')/.source;
const entryPattern = new RegExp(`(?:[ \\t]${quotedGrant}|[^,\\n])+`, 'g');
const wordPattern = new RegExp(`${quotedGrant}\\S*|\\S+`, 'g');
const grantPattern = /^(?:role|claim\.([^=]+))=(?:"([^"]+)"|'([^']+)'|([^"'].*))$/;

/** Fixed keys from a variable: `holder=key scope role=name claim.name=value`, with commas or line breaks between holders. */
export function apiKeys(variable: string): TokenKind {
  return {
    variable,
    open(app) {
      const entries = (app.settings[variable] ?? '').match(entryPattern)?.filter((entry) => entry.trim() !== '') ?? [];
      if (entries.length === 0) throw new Error(`${variable} is not set. Give it entries such as \`ada=KEY\`.`);
      const known = new KeyTable();
      const callers = new Map<string, Caller[]>();
      for (const [index, entry] of entries.entries()) {
        const [, holder, key, words = ''] = /^\s*([^\s=]+)\s*=\s*(\S+)(.*)$/s.exec(entry) ?? [];
        const place = `Entry ${index + 1} of ${variable}`;
        if (!holder || !key) throw new Error(`${place} must read \`holder=key\`, with any scopes after it.`);
        // Otherwise the tenant's name would be a valid key.
        if (/^(?:roles?$|claims?\.)/.test(holder)) {
          throw new Error(`${place} starts with a role or a claim. Put it after its key, with only a space between.`);
        }
        if (key.length < shortestKey) throw new Error(`${place} has a key of under ${shortestKey} characters.`);
        if (known.find(key)) throw new Error(`${place} repeats a key.`);
        const caller = { id: `key:${holder}`, subject: holder, ...grantsIn(words, place) };
        const earlier = callers.get(holder) ?? [];
        checkSameHolder(caller, earlier, place);
        callers.set(holder, [...earlier, caller]);
        known.add(authInfoOf(key, caller));
      }
      return { verify: (token) => known.find(token) };
    },
  };
}

function grantsIn(text: string, place: string): Pick<Caller, 'roles' | 'scopes' | 'claims'> {
  const roles: string[] = [];
  const scopes: string[] = [];
  const claims = new Map<string, string>();
  for (const word of text.match(wordPattern) ?? []) {
    const [, claim, ...forms] = grantPattern.exec(word) ?? [];
    const value = forms.find(Boolean);
    if (value === undefined) {
      if (/^(?:=|roles?=|claims?[.=])/.test(word)) {
        throw new Error(`${place} must give a role as \`role=name\`, and a claim as \`claim.name=value\`.`);
      }
      // Read as a scope, the second word of `claim.tenant=Acme Corp` would put it in one tenant with `Acme Labs`.
      if (roles.length + claims.size > 0) {
        throw new Error(
          `${place} has a word after a role or a claim. Put scopes first, and quote a value with spaces.`,
        );
      }
      scopes.push(word);
    } else if (claim === undefined) roles.push(value);
    else if (claims.has(claim)) throw new Error(`${place} gives the claim \`${claim}\` twice.`);
    else claims.set(claim, value);
  }
  return { roles, scopes, ...(claims.size > 0 && { claims: Object.fromEntries(claims) }) };
}

/** A holder's keys share tasks, files and a rate, so they must not be those of two tenants. */
function checkSameHolder({ claims = {} }: Caller, earlier: Caller[], place: string): void {
  for (const other of earlier) {
    const [name] =
      Object.entries(other.claims ?? {}).find(([key, value]) => Object.hasOwn(claims, key) && claims[key] !== value) ??
      [];
    if (name) {
      throw new Error(
        `${place} has the holder of an earlier one, with another \`claim.${name}\`. Give each caller a name of their own.`,
      );
    }
  }
}
