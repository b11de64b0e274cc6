// A job is one row of the table. Its `goal` is the most that ten times the size may cost, with room for a shared machine's
// noise. It has a `value`, or `measure` does it once and gives one.

/** `run` does the work and `after`, which is not timed, gets its result. One of them checks the outcome. */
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
export const linear = timed(12);

/** Work that should not depend on the size. */
export const constant = timed(1.3);

/** Memory that should not depend on the size. V8 lets garbage pile up to a bound, which the usual size does not reach. */
export const memory = (name, value) => ({ name, goal: 1.5, unit: 'MB', value });
