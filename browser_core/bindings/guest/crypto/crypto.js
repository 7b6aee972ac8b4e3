// https://w3c.github.io/webcrypto/

import { engine, service } from "../kernel.js";
import { expose, INTERNAL, include, requireInternal, sameObject } from "../webidl/index.js";
import { requireBytes } from "../encoding/bytes.js";
import { subtleCrypto } from "./subtle.js";

const MAX_RANDOM_BYTES = 65536;

/** @param {number} count */
export function randomBytes(count) {
  return new Uint8Array(service.randomBytes(count));
}

class Crypto {
  #subtle = subtleCrypto.create();

  constructor(token = /** @type {unknown} */ (undefined)) {
    requireInternal(token);
  }

  get subtle() {
    return this.#subtle;
  }

  /** @param {ArrayBufferView} array */
  getRandomValues(array) {
    const bytes = requireBytes(array);
    if (!/int/i.test(engine.className(array))) {
      throw new DOMException("The array is not of an integer type.", "TypeMismatchError");
    }
    if (bytes.length > MAX_RANDOM_BYTES) {
      throw new DOMException(`The array is over ${MAX_RANDOM_BYTES} bytes.`, "QuotaExceededError");
    }
    bytes.set(randomBytes(bytes.length));
    return array;
  }

  /** https://w3c.github.io/webcrypto/#Crypto-method-randomUUID */
  randomUUID() {
    const bytes = randomBytes(16);
    bytes[6] = (bytes[6] & 0x0f) | 0x40;
    bytes[8] = (bytes[8] & 0x3f) | 0x80;
    return bytes.toHex().replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  }
}

expose({ Crypto });
include(globalThis, {
  get crypto() {
    return sameObject(globalThis, "crypto", () => new Crypto(INTERNAL));
  },
});
