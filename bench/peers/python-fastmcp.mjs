import { join } from 'node:path';
import { legacy, stdioClient } from '../clients.mjs';
import { checkout, condaProgram } from '../install.mjs';

export const missingFastmcp = 'Python FastMCP is left out: install micromamba, or set BENCH_PYTHON.';

/** A function that starts a script of this folder with its arguments, or nothing if FastMCP is not installed. */
export function pythonFastmcp(name = 'python-fastmcp.py') {
  const program = process.env.BENCH_PYTHON || condaProgram('python-fastmcp', 'fastmcp=3.1', 'python');
  const env = { FASTMCP_CHECK_FOR_UPDATES: 'off', FASTMCP_LOG_LEVEL: 'ERROR' };
  const script = join(checkout, 'bench/peers', name);
  return program && ((...args) => stdioClient([script, ...args], checkout, legacy, env, program));
}
