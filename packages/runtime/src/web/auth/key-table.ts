import type { AuthInfo } from '@modelcontextprotocol/server';

/** Finds a key in a time that depends neither on the number of keys, nor on how close a guess is to one. */
export class KeyTable {
  readonly #byHash = new Map<number, AuthInfo[]>();
  /** With it, nobody outside can tell which guesses share a key's hash. */
  readonly #seed = Math.random() * 2 ** 32;

  add(authInfo: AuthInfo): void {
    const hash = this.#hashOf(authInfo.token);
    this.#byHash.set(hash, [...(this.#byHash.get(hash) ?? []), authInfo]);
  }

  find(guess: string): AuthInfo | undefined {
    return this.#byHash.get(this.#hashOf(guess))?.find(({ token }) => timingSafeEqual(guess, token));
  }

  /** FNV-1a. A digest of Web Crypto would cost each request a trip to another thread. */
  #hashOf(text: string): number {
    let hash = this.#seed;
    for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 16_777_619);
    return hash;
  }
}

/** Its time tells nothing of where a guess first differs from the key. Web Crypto has no such function. */
function timingSafeEqual(guess: string, key: string): boolean {
  let difference = guess.length ^ key.length;
  for (let index = 0; index < key.length; index++) difference |= guess.charCodeAt(index) ^ key.charCodeAt(index);
  return difference === 0;
}
