const utf8 = new TextDecoder();

/** Bytes as a `SourceFile` has them: with `\n` line ends and no byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  return utf8.decode(bytes).replace(/\r\n?/g, '\n');
}
