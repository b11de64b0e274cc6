import type { Origin } from './call.js';
import type { Caller } from './context.js';
import type { Access } from './tool.js';

/** Over stdio, whoever starts the server may use everything, unless they have asked to be someone. */
function passesAll({ transport, impersonated }: Origin): boolean {
  return transport === 'stdio' && !impersonated;
}

/** Whether the caller has one of `roles`, or none is asked for. */
export function hasRole(caller: Pick<Caller, 'roles'> | undefined, roles: Access['roles']): boolean {
  return !roles || roles.some((role) => caller?.roles.includes(role));
}

/** Whether it exists for this caller. */
export function isVisible({ roles, public: open }: Access, origin: Origin): boolean {
  if (origin.anonymous) return open === true;
  return passesAll(origin) || hasRole(origin.caller, roles);
}

/** Whether the caller lacks a scope. They still see it, and can ask for a wider token. */
export function lacksScope({ scopes }: Access, origin: Origin): boolean {
  return scopes !== undefined && !passesAll(origin) && scopes.some((scope) => !origin.caller?.scopes.includes(scope));
}
