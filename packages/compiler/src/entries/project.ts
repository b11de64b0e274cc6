// A project on disk: its files, its lock and its packages, and Inkwire's own.
export { packageRoot, runtimeFolder } from '../base/assets.js';
export { ancestors, relativePath } from '../base/paths.js';
export { serialQueue } from '../base/queue.js';
export { escapeRegExp } from '../base/regexp.js';
export { decodeText } from '../base/text.js';
export { FileNames } from '../base/unique-names.js';
export { isRecord } from '../base/values.js';
export { banner } from '../emit/printer/module.js';
export { gitIgnored } from '../read/git-ignored.js';
export { linkFault, walk } from '../read/walk.js';
export type { SdkFacts, SdkFeature } from '../sdk/features.js';
export { clientPackage, serverPackage } from '../sdk/features.js';
export { findPackage } from '../sdk/installed.js';
export type { Lock } from '../sdk/lock.js';
export { digest, layoutFreeDigest, lockPath, lockVersion } from '../sdk/lock.js';
export { packageName, runtimePackages, testPackages } from '../sdk/packages.js';
