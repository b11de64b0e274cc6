// A job is one row of the table. `measure` does it once, checks the outcome and gives a number of `unit`s.

/** The most that ten times the size may cost. Each has room for a shared machine's noise. */
export const goals = { linear: 12, constant: 1.3 };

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
