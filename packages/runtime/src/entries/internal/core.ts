// For the compiler: defaults, and what generated code must give the runtime.

export type { App, Limits } from '../../core/app.js';
export { parseCaller } from '../../core/caller.js';
export { connectionVariable } from '../../core/connections.js';
export { defaultLimits, defaultTimeoutMs } from '../../core/defaults.js';
export { day, durationMs } from '../../core/duration.js';
export { hostResultLimits } from '../../core/render/host-limits.js';
export { runtimeVersion } from '../../core/runtime-version.js';
export { sdkNames, skillsSdkNames, stdioSdkNames, tasksSdkNames } from '../../core/sdk.js';
export type { Tool } from '../../core/tool.js';
