// For the compiler, which has MySQL prepare queries.

export { configure, openPreferringTls, optionsOf } from '../../../features/sql/mysql/connection.js';
export { isJson } from '../../../features/sql/mysql/values.js';
