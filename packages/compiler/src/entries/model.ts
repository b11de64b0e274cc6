// The checked project.

export { unnamed } from '../check/server.js';
export type { ActionModel } from '../model/action.js';
export type { PromptModel } from '../model/content.js';
export { type BorrowedPart, type NativePrompt, nativePromptsOf } from '../model/content.js';
export type { Argument, ExecAction } from '../model/exec.js';
export { fixedText, printedByDefault, withValues } from '../model/fixed-text.js';
export { type HookModel, hookModulePath } from '../model/hook.js';
export { type MountModel, snapshotPath } from '../model/mount.js';
export type { ServerModel } from '../model/server.js';
export { actionsOf, handlersOf, runnablesOf } from '../model/server.js';
export { type LiveDatabases, seededSchemasOf, sqlActionsOf } from '../model/sql.js';
export type { Template, TemplateNode } from '../model/template.js';
export { fieldsRead } from '../model/template.js';
export { type ExampleModel, type ToolModel, testExampleOf } from '../model/tool.js';
export { printSnapshot } from '../mount/snapshot.js';
export { printAnswers, syncedPath } from '../sql/answers.js';
