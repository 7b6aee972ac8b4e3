// https://w3c.github.io/webcrypto/#cryptokey-interface

import { platformTypes } from "../messaging/structured-clone.js";
import { defineSlot } from "../slots.js";
import { expose, INTERNAL, requireInternal, sameObject } from "../webidl/index.js";
import { showMembers } from "../webidl/members.js";

/**
 * Plain JSON, so that it can be cloned and stored. Every later release must read it.
 * @typedef {object} Key
 * @property {"public" | "private" | "secret"} type
 * @property {boolean} extractable
 * @property {Record<string, any>} algorithm With `publicExponent` as an array.
 * @property {string[]} usages
 * @property {Record<string, string>} jwk The key itself, with no member about its use.
 */

/** @type {import("../slots.js").Slot<Key>} */
export const keySlot = defineSlot("CryptoKey");

export const USAGES = "encrypt decrypt sign verify deriveKey deriveBits wrapKey unwrapKey".split(
  " ",
);

/** @type {(name: string, message: string) => never} */
export function fail(name, message) {
  throw new DOMException(message, name);
}

/**
 * Gives whatever the action throws the name that the standard has for it.
 * @template T
 * @param {string} name
 * @param {() => T} action
 */
export function failingAs(name, action) {
  try {
    return action();
  } catch (error) {
    return fail(name, /** @type {Error} */ (error).message);
  }
}

/** @param {Uint8Array} bytes */
export const toBase64Url = (bytes) => bytes.toBase64({ alphabet: "base64url", omitPadding: true });

/** @param {string} text */
export const fromBase64Url = (text) => Uint8Array.fromBase64(text, { alphabet: "base64url" });

class CryptoKey {
  constructor(token = /** @type {unknown} */ (undefined)) {
    requireInternal(token);
  }

  get algorithm() {
    return sameObject(this, "algorithm", () => {
      const copy = JSON.parse(JSON.stringify(keySlot.get(this).algorithm));
      if (copy.publicExponent) copy.publicExponent = Uint8Array.from(copy.publicExponent);
      return copy;
    });
  }

  get usages() {
    return sameObject(this, "usages", () => [...keySlot.get(this).usages]);
  }
}

expose({ CryptoKey });
showMembers(CryptoKey.prototype, keySlot.get, ["type", "extractable"]);

/** @param {Key} key */
export function createKey(key) {
  const handle = new CryptoKey(INTERNAL);
  keySlot.set(handle, key);
  return handle;
}

platformTypes.set("CryptoKey", { describe: keySlot.find, create: createKey });
