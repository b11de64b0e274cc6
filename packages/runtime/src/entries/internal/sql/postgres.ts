// For the compiler, which has PostgreSQL prepare queries.

export { itemTypesOf } from '../../../features/sql/postgres/arrays.js';
export { runBatch } from '../../../features/sql/postgres/batch.js';
export { prepare } from '../../../features/sql/postgres/parameter-types.js';
export { isConnectionError } from '../../../features/sql/postgres/transaction.js';
export { connectTo, findPglite, pglitePackage, startPglite } from '../../../features/sql/scratch/pglite.js';
export { extensionsOf, offsetOf, runScripts } from '../../../features/sql/scratch/postgres.js';
export { PostgresPool } from '../../../node/drivers/postgres-pool.js';
