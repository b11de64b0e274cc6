import { concatBytes, fromBase64, toBase64, toHex, utf8 } from './bytes.js';

/** Encrypts JSON for a client or a store that must neither read nor change it. */
export interface Sealer {
  /** The same in the processes that can open each other's seals. */
  readonly keyId: string;
  /** `context` is not stored, and `unseal` needs the same one. */
  seal(value: unknown, context: string): Promise<string>;
  /** Rejects if the text was changed, or sealed under another key or context. */
  unseal<Value>(sealed: string, context: string): Promise<Value>;
}

const keyBytes = 32;
const keyIdBytes = 8;
const nonceBytes = 12;
const tagBytes = 16;

/**
 * AES-256-GCM, under a key of its own for each `purpose`. With no `secret`, only this sealer opens its seals.
 * A seal is the nonce, the tag and the ciphertext in Base64. Stored tasks hold such texts, so the layout is fixed.
 */
export async function createSealer(secret: string | undefined, purpose: string): Promise<Sealer> {
  const { subtle } = crypto;
  const material = secret ? utf8(secret) : crypto.getRandomValues(new Uint8Array(keyBytes));
  const master = await subtle.importKey('raw', material, 'HKDF', false, ['deriveBits']);
  const derivation = { name: 'HKDF', hash: 'SHA-256', salt: new Uint8Array(), info: utf8(purpose) };
  const derived = new Uint8Array(await subtle.deriveBits(derivation, master, (keyBytes + keyIdBytes) * 8));
  const key = await subtle.importKey('raw', derived.subarray(0, keyBytes), 'AES-GCM', false, ['encrypt', 'decrypt']);

  return {
    keyId: toHex(derived.subarray(keyBytes)),

    async seal(value, context) {
      const iv = crypto.getRandomValues(new Uint8Array(nonceBytes));
      const algorithm = { name: 'AES-GCM', iv, additionalData: utf8(context) };
      const encrypted = new Uint8Array(await subtle.encrypt(algorithm, key, utf8(JSON.stringify(value))));
      return toBase64(concatBytes([iv, encrypted.subarray(-tagBytes), encrypted.subarray(0, -tagBytes)]));
    },

    async unseal(sealed, context) {
      const bytes = fromBase64(sealed);
      // Decoding ignores spaces and spare bits, so a changed text could otherwise pass.
      if (toBase64(bytes) !== sealed) throw new Error('The text is not a seal.');
      const algorithm = { name: 'AES-GCM', iv: bytes.subarray(0, nonceBytes), additionalData: utf8(context) };
      const tagEnd = nonceBytes + tagBytes;
      const encrypted = concatBytes([bytes.subarray(tagEnd), bytes.subarray(nonceBytes, tagEnd)]);
      return JSON.parse(new TextDecoder().decode(await subtle.decrypt(algorithm, key, encrypted)));
    },
  };
}
