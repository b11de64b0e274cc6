// A job is one row of the table. `measure` does it once, checks the outcome and gives a number of `unit`s.

/**
 * The most that ten times the size may cost. Times have room for a shared machine's noise. Memory has room for the
 * garbage that V8 lets pile up, which is bounded but not reached at the usual size.
 */
export const goals = { linear: 12, constant: 1.3, memory: 1.5 };

/** `after` gets the result of `run`, and is not timed. */
const timed = (goal) => (name, run, after) => ({
  name,
  goal,
  unit: 'ms',
  async measure() {
    const began = performance.now();
    const result = await run();
    const value = performance.now() - began;
    await after?.(result);
    return value;
  },
});

/** Work that is done for each item. */
export const linear = timed(goals.linear);
/** Work that should not depend on the size. */
export const constant = timed(goals.constant);
