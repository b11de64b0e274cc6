import { closeSync, fstatSync, openSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { cacheFile } from '../files/cache-file.js';
import { writeAtomically } from '../files/files.js';
import { stampOf } from '../files/stamps.js';

/** By then the first requests have been answered, and the functions that they need are compiled. */
const warmAfterMs = 1000;

/** An entry is a checksum of four bytes, a byte that is 1 if the server had warmed up, a key, and the bytecode. */
const [warmAt, keyAt] = [4, 5];
/** V8 makes a copy of bytecode that does not start at a multiple of this. */
const alignment = 8;

interface Entry {
  bytecode: Buffer;
  warm: boolean;
}

/** Compiles `filename` with the bytecode that an earlier start left in the user's cache. */
export function cachedScript(filename: string): Script {
  const key = keyOf(filename);
  const source = readFileSync(filename, 'utf8');
  if (process.env.NODE_DISABLE_COMPILE_CACHE) return new Script(source, { filename });
  const entry = readEntry(filename, key);
  const script = new Script(source, { filename, cachedData: entry?.bytecode });
  const accepted = script.cachedDataRejected ? undefined : entry;
  const save = (warm: boolean): void => saveEntry(filename, key, script, warm);
  if (!accepted) setImmediate(save, false).unref();
  if (!accepted?.warm) setTimeout(save, warmAfterMs, true).unref();
  return script;
}

/** What the bytecode was made from, padded to align it. V8 itself checks only the length of the source. */
function keyOf(filename: string): Buffer {
  const text = `2 ${filename} ${stampOf(filename)} ${process.arch} ${Object.values(process.versions)}\n`;
  const key = Buffer.alloc(Math.ceil((keyAt + Buffer.byteLength(text)) / alignment) * alignment - keyAt);
  key.write(text);
  return key;
}

/** A new build of a project takes the place of the last one. */
function entryFile(filename: string): string {
  return cacheFile('code', `${dirname(filename)} ${process.execPath}`);
}

function readEntry(filename: string, key: Buffer): Entry | undefined {
  try {
    const file = openSync(entryFile(filename), 'r');
    const [{ uid }, entry] = [fstatSync(file), readFileSync(file)];
    closeSync(file);
    // V8 runs bytecode unchecked, so an entry that is damaged, or another user's, is never passed to it.
    const usable =
      uid === (process.geteuid?.() ?? uid) &&
      entry.subarray(keyAt, keyAt + key.length).equals(key) &&
      entry.readUInt32LE() === crc32(entry.subarray(warmAt));
    return usable ? { bytecode: entry.subarray(keyAt + key.length), warm: entry[warmAt] === 1 } : undefined;
  } catch {
    return undefined;
  }
}

function saveEntry(filename: string, key: Buffer, script: Script, warm: boolean): void {
  try {
    const entry = Buffer.concat([Buffer.alloc(warmAt), Buffer.of(Number(warm)), key, script.createCachedData()]);
    entry.writeUInt32LE(crc32(entry.subarray(warmAt)));
    writeAtomically(entryFile(filename), entry, { mode: 0o600 });
  } catch {
    // Without a cache, as under a read-only home folder, the next start is only slower.
  }
}
