// The operations of Web Crypto on secret keys. The guest has checked their parameters.

import { costing, hashName, nodeCrypto } from "./node-crypto.js";

const BLOCK = 16;
const HALF_BLOCK = 8;
const WRAP_ROUNDS = 6;
const WRAP_CHECK = 0xa6;
/** Cloudflare refuses more. */
const MAX_NATIVE_ITERATIONS = 100_000;
const UNITS_PER_HMAC = 4;
const SHORTEST_DIGEST = 20;

/** @param {Uint8Array[]} parts */
function join(...parts) {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((offset, part) => {
    whole.set(part, offset);
    return offset + part.length;
  }, 0);
  return whole;
}

/** @type {(mode: string, encrypts: boolean, key: Uint8Array, iv: Uint8Array | null) => any} */
function aes(mode, encrypts, key, iv) {
  const { createCipheriv, createDecipheriv } = nodeCrypto();
  return (encrypts ? createCipheriv : createDecipheriv)(`aes-${key.length * 8}-${mode}`, key, iv);
}

/** @type {(cipher: any, data: Uint8Array) => Uint8Array} */
const whole = (cipher, data) => join(cipher.update(data), cipher.final());

/** @type {(hash: string, key: Uint8Array, data: Uint8Array) => Uint8Array} */
export const hmac = (hash, key, data) =>
  nodeCrypto().createHmac(hashName(hash), key).update(data).digest();

/** @type {(encrypts: boolean, key: Uint8Array, data: Uint8Array, iv: Uint8Array) => Uint8Array} */
export const aesCbc = (encrypts, key, data, iv) => whole(aes("cbc", encrypts, key, iv), data);

/**
 * Only the last `bits` of the block count, and they wrap around.
 * @type {(key: Uint8Array, data: Uint8Array, counter: Uint8Array, bits: number) => Uint8Array}
 */
export function aesCtr(key, data, counter, bits) {
  const [start, period] = [BigInt(`0x${counter.toHex()}`), 1n << BigInt(bits)];
  if (data.length > Number(period) * BLOCK) throw new Error("The counter would repeat.");
  const split = Number(period - (start % period)) * BLOCK;
  const wrapped = Uint8Array.fromHex((start - (start % period)).toString(16).padStart(32, "0"));
  return join(
    whole(aes("ctr", true, key, counter), data.subarray(0, split)),
    whole(aes("ctr", true, key, wrapped), data.subarray(split)),
  );
}

/**
 * @param {boolean} encrypts
 * @param {Uint8Array} key
 * @param {Uint8Array} data
 * @param {Uint8Array} iv
 * @param {Uint8Array} additionalData
 * @param {number} tagBytes
 */
export function aesGcm(encrypts, key, data, iv, additionalData, tagBytes) {
  const cipher = aes("gcm", encrypts, key, iv).setAAD(additionalData);
  if (encrypts) return join(whole(cipher, data), cipher.getAuthTag().subarray(0, tagBytes));
  if (data.length < tagBytes) throw new Error("The data is shorter than its tag.");
  return whole(cipher.setAuthTag(data.subarray(-tagBytes)), data.subarray(0, -tagBytes));
}

/** https://www.rfc-editor.org/rfc/rfc3394#section-2.2, which the host lacks. */
export const aesKw = costing(
  (_wraps, _key, data) => data.length * WRAP_ROUNDS,
  /** @type {(wraps: boolean, key: Uint8Array, data: Uint8Array) => Uint8Array} */
  (wraps, key, data) => {
    const state = wraps ? join(new Uint8Array(HALF_BLOCK).fill(WRAP_CHECK), data) : data;
    const count = state.length / HALF_BLOCK - 1;
    if (!Number.isInteger(count) || count < 2) throw new Error("That length cannot be wrapped.");
    const cipher = aes("ecb", wraps, key, null).setAutoPadding(false);
    const view = new DataView(state.buffer, state.byteOffset);
    for (let turn = 0; turn < WRAP_ROUNDS * count; turn++) {
      const step = wraps ? turn + 1 : WRAP_ROUNDS * count - turn;
      const at = (((step - 1) % count) + 1) * HALF_BLOCK;
      if (!wraps) view.setUint32(4, view.getUint32(4) ^ step);
      const block = cipher.update(
        join(state.subarray(0, HALF_BLOCK), state.subarray(at, at + HALF_BLOCK)),
      );
      state.set(block.subarray(0, HALF_BLOCK));
      state.set(block.subarray(HALF_BLOCK), at);
      if (wraps) view.setUint32(4, view.getUint32(4) ^ step);
    }
    if (wraps) return state;
    if (state.subarray(0, HALF_BLOCK).some((byte) => byte !== WRAP_CHECK)) {
      throw new Error("The wrapped key is not authentic.");
    }
    return state.subarray(HALF_BLOCK);
  },
);

/** @type {(hash: string, key: Uint8Array, salt: Uint8Array, info: Uint8Array, length: number) => ArrayBuffer} */
export const hkdf = (hash, key, salt, info, length) =>
  nodeCrypto().hkdfSync(hashName(hash), key, salt, info, length);

/** https://www.rfc-editor.org/rfc/rfc8018#section-5.2 */
export const pbkdf2 = costing(
  (hash, _key, _salt, iterations, length) => {
    const blocks = Math.ceil(
      length / Math.max(SHORTEST_DIGEST, Number(hash.slice("SHA-".length)) / 8 || 0),
    );
    return blocks * iterations * (iterations > MAX_NATIVE_ITERATIONS ? UNITS_PER_HMAC : 1);
  },
  /** @type {(hash: string, key: Uint8Array, salt: Uint8Array, iterations: number, length: number) => Uint8Array} */
  (hash, key, salt, iterations, length) => {
    if (iterations <= MAX_NATIVE_ITERATIONS) {
      return nodeCrypto().pbkdf2Sync(key, salt, iterations, length, hashName(hash));
    }
    let derived = new Uint8Array();
    for (let number = 1; derived.length < length; number++) {
      let link = hmac(
        hash,
        key,
        join(salt, Uint8Array.fromHex(number.toString(16).padStart(8, "0"))),
      );
      const block = Uint8Array.from(link);
      for (let turn = 1; turn < iterations; turn++) {
        link = hmac(hash, key, link);
        for (let at = 0; at < block.length; at++) block[at] ^= link[at];
      }
      derived = join(derived, block);
    }
    return derived.subarray(0, length);
  },
);
