// Requests that obey the proxy variables, for a server that sends any.
export { proxiedClient } from '../../node/platform/proxied-client.js';
