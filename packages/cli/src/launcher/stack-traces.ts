import { existsSync, readFileSync } from 'node:fs';
import type { SourceMap } from 'node:module';
import { dirname, resolve } from 'node:path';

/**
 * Makes stack frames in the script `file` name their sources. Node's own support would parse the map at every start,
 * where this waits for the first stack that is read.
 */
export function mapStackTraces(file: string): void {
  const format = Error.prepareStackTrace ?? ((error, frames) => [error, ...frames].join('\n    at '));
  let map: SourceMap | undefined;

  function sourceOf(place: string, line: string, column: string): string {
    map ??= new (process.getBuiltinModule('node:module').SourceMap)(JSON.parse(readFileSync(`${file}.map`, 'utf8')));
    const entry = map.findEntry(Number(line) - 1, Number(column) - 1);
    if (!('originalSource' in entry && entry.originalSource)) return place;
    const position = `${entry.originalLine + 1}:${entry.originalColumn + 1}`;
    const source = resolve(dirname(file), entry.originalSource);
    // Where dist/ was deployed without its sources, the frame keeps the file that is there.
    return existsSync(source) ? `${source}:${position}` : `${place}, from ${entry.originalSource}:${position}`;
  }

  Error.prepareStackTrace = (error, frames) => {
    const stack = format(error, frames);
    try {
      const places = new RegExp(`${file.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}:(\\d+):(\\d+)`, 'g');
      return stack.replace(places, sourceOf);
    } catch {
      // A newer build has removed the map.
      return stack;
    }
  };
}
