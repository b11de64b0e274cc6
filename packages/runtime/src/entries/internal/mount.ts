// For `inkwire sync`.
export { Secrets } from '../../core/secrets/secrets.js';
export { askForLists } from '../../features/mount/lists.js';
export type { Endpoint } from '../../features/mount/mount.js';
export { httpEndpoint } from '../../features/mount/over-http.js';
export { stdioEndpoint } from '../../features/mount/over-stdio.js';
export { nodePlatform } from '../../node/platform/node-platform.js';
export { proxiedClient } from '../../node/platform/proxied-client.js';
