const steps = [];

// An interrupt does not reach workerd, which has a process group of its own.
process.on('exit', () => {
  for (const step of steps) step();
});

/** Runs `step` when the scenario ends. */
export function afterScenario(step) {
  steps.push(step);
}

/** Runs the steps so far, the latest first. */
export async function cleanUp() {
  for (const step of steps.splice(0).reverse()) await step();
}
