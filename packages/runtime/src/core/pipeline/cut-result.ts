import type { App } from '../app.js';
import type { Call } from '../call.js';
import { clientName } from '../client-name.js';
import type { AgentDocument } from '../document.js';
import { cutForHost, hostResultLimits } from '../render/host-limits.js';
import { cutToLimits } from '../render/limits.js';

/** A result within the limits that were set, or else within those of the host that asked. `notes` will follow it. */
export function cutResult(
  app: App,
  { runnable, request }: Call,
  document: AgentDocument,
  notes: string,
  advice?: () => string,
): AgentDocument {
  const isSet = runnable.limits ?? app.definition.limits?.resultText;
  const host = request && !isSet ? hostResultLimits.get(clientName(request)) : undefined;
  if (host) return cutForHost(document, host, app.limits, notes, advice);
  return cutToLimits(document, runnable.limits ?? app.limits, advice);
}
