// Reporting faults, and showing them.
export type { Place } from '../base/source.js';
export { childPlace, keyPlace } from '../base/source.js';
export type { Diagnostic, Report } from '../diagnostics/diagnostic.js';
export { formatDiagnostic } from '../diagnostics/format.js';
export { nearest, suggest } from '../diagnostics/suggest.js';
export { codes } from '../diagnostics/table.js';
export { createReporter } from '../read/reporter.js';
