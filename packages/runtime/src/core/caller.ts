import type { Caller } from './context.js';

/** A caller as people write one down. Of `id` and `subject`, each stands in for the other. */
export type CallerFields = Partial<Caller> & (Pick<Caller, 'id'> | Pick<Caller, 'subject'>);

/** Takes only a caller's fields: tasks store the caller, and an app's record of a user holds much else. */
export function toCaller({ id, subject, issuer, roles = [], scopes = [], claims }: CallerFields): Caller {
  const key = id ?? subject;
  // Users with no id of their own would share their tasks and sessions.
  if ((typeof key !== 'string' && typeof key !== 'number') || key === '') {
    throw new TypeError('A caller needs an `id` or a `subject`.');
  }
  if (![roles, scopes].every(Array.isArray)) throw new TypeError("A caller's `roles` and `scopes` must be lists.");
  return {
    id: id === undefined && issuer ? `${issuer}#${key}` : String(key),
    subject: String(subject ?? key),
    ...(issuer && { issuer }),
    roles: [...roles],
    scopes: [...scopes],
    ...(claims && { claims }),
  };
}

/** Reads `--as`. The id is never a real caller's, so trying the server as someone opens none of their tasks or grants. */
export function parseCaller(json: string): Caller {
  try {
    const { subject, roles, scopes, claims, ...unknown } = JSON.parse(json);
    const [stray] = Object.keys(unknown);
    if (stray !== undefined) throw new Error(`\`${stray}\` is not one of subject, roles, scopes and claims.`);
    if (typeof subject !== 'string' || subject === '') throw new Error('It needs a `subject`.');
    return toCaller({ id: `as:${subject}`, subject, roles, scopes, claims });
  } catch (error) {
    throw new Error(`--as takes a caller such as '{"subject":"ada","roles":["admin"]}'. ${(error as Error).message}`);
  }
}
