import { join } from 'node:path';
import { repository } from './project.js';

/** A folder of others' published files, which this repository may not hold. The tests that read it are skipped without it. */
export const published = process.env.INKWIRE_TEST_PUBLISHED ?? join(repository, '../shared');
