const encoder = new TextEncoder();
/** Few enough to pass as the arguments of one call. */
const chunkLength = 8192;

export function utf8(text: string): Uint8Array<ArrayBuffer> {
  return encoder.encode(text) as Uint8Array<ArrayBuffer>;
}

/** Whether `text` takes more than `limit` bytes in UTF-8. Most texts need no encoding to tell. */
export function exceedsBytes(text: string, limit: number): boolean {
  return text.length > limit || (text.length * 3 > limit && utf8(text).length > limit);
}

export function concatBytes(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  if (parts.length === 1) return parts[0] as Uint8Array<ArrayBuffer>;
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** One character for each byte, as `btoa` and HTTP headers take it. */
export function toLatin1(bytes: Uint8Array): string {
  let text = '';
  for (let start = 0; start < bytes.length; start += chunkLength) {
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + chunkLength));
  }
  return text;
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(toLatin1(bytes));
}

/** Takes the standard and the URL alphabet. Throws for any other text. */
export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const latin1 = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
  const bytes = new Uint8Array(latin1.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = latin1.charCodeAt(index);
  return bytes;
}

export function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** In Base64 with the URL alphabet and no padding. */
export async function sha256(text: string): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', utf8(text)));
  return toBase64(digest).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}
