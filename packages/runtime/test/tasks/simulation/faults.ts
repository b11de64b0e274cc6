/** Each takes one fix out of the engine's source, and names the rule that must then break. */
export const faults: Record<string, { rule: RegExp; edits: [file: string, fix: string, fault: string][] }> = {
  'installs share their work': {
    rule: /own install/,
    edits: [['kinds.ts', "install ? `:${install.id}` : ''", "''"]],
  },
  'a visitor takes any queued task': {
    rule: /short-lived process/,
    edits: [['membership.ts', "role === 'worker' || role === 'server'", 'true']],
  },
  'a revision ignores a schema in a file': {
    rule: /revision that understands/,
    edits: [['kinds.ts', '${name}@${revision}', "${name}@${revision.split('.')[0]}"]],
  },
  'an old worker takes over a newer task': {
    rule: /revision that understands/,
    edits: [['sweep.ts', 'startedAt < acceptorStartedAt || !understands', 'false']],
  },
  'a lease runs out by the clock, in a stall too': {
    rule: /healthy finishes/,
    edits: [['queries.ts', 'missed = missed + 1', `missed = missed + max(1, ($2 - counted_at) / $3)`]],
  },
  'heartbeats follow the time of day': {
    rule: /healthy finishes|accepted task ends/,
    edits: [['options.ts', 'const report =', 'system.monotonic = store.now; const report =']],
  },
  'a blocked process counts as dead': {
    rule: /healthy finishes/,
    edits: [['membership.ts', 'present: 60', 'present: 4']],
  },
  'a silent process loses its result': {
    rule: /not thrown away/,
    edits: [['task-run.ts', '!current || hasEnded(current)', 'true']],
  },
  'a task runs though its write got no reply': {
    rule: /refused task never runs/,
    edits: [['scheduler.ts', "task.etag === '' && !this.#context.store.failsCleanly", 'false']],
  },
  'an interrupted action starts again': {
    rule: /starts twice/,
    edits: [['transitions.ts', 'acting ? work.retriesLeft > 0', 'acting ? true']],
  },
  'results have no share': {
    rule: /within a share/,
    edits: [['task-run.ts', 'isOverShare && !hasBegun(this.#work)', 'false']],
  },
  "one caller's results fill the store": {
    rule: /of room/,
    edits: [['capacity.ts', 'held.bytes + bytes <= small', 'false']],
  },
  'the queue is first come, first served': {
    rule: /of turns/,
    edits: [
      ['sqlite-store.ts', 'owner = $6', '$6 = $6'],
      ['fair-share.ts', 'return allotted;', "return new Map([['', places]]);"],
    ],
  },
  'an end whose reply was lost is not announced': {
    rule: /announced once/,
    edits: [['writer.ts', 'if (draft.end) this.#inDoubt.add(draft)', '{}']],
  },
  "a caller finds another's task": {
    rule: /sees another/,
    edits: [['engine.ts', 'task.owner !== (await this.#ownerOf(caller))', 'false']],
  },
};
