// https://w3c.github.io/webcrypto/#algorithm-normalization

import { requireBytes } from "../encoding/bytes.js";
import { isObject, toDOMString, toEnforcedInteger } from "../webidl/index.js";
import { fail, keySlot } from "./key.js";

/** @typedef {Record<string, any>} Parameters */

/** @param {unknown} value */
export const copyBytes = (value) => requireBytes(value).slice();

/** @param {number} bits */
const unsigned = (bits) => (/** @type {unknown} */ value) =>
  toEnforcedInteger(value, 2 ** bits - 1);

/** @type {Record<string, (value: any) => unknown>} */
const TYPES = {
  additionalData: copyBytes,
  counter: copyBytes,
  hash: (value) => ({ name: normalize(value, "digest").name }),
  info: copyBytes,
  iterations: unsigned(32),
  iv: copyBytes,
  label: copyBytes,
  length: unsigned(32),
  modulusLength: unsigned(32),
  namedCurve: toDOMString,
  public: keySlot.get,
  publicExponent: copyBytes,
  salt: copyBytes,
  saltLength: unsigned(32),
  tagLength: unsigned(8),
};

const AES = { generateKey: "length", importKey: "", getKeyLength: "length" };
const RSA = { generateKey: "modulusLength publicExponent hash", importKey: "hash" };
const EC = { generateKey: "namedCurve", importKey: "namedCurve" };
const OKP = { generateKey: "", importKey: "" };
const KDF = { importKey: "", getKeyLength: "" };

/**
 * The members of each operation's dictionary. Decrypting takes what encrypting does, and so on.
 * @type {Record<string, Record<string, string>>}
 */
const ALGORITHMS = {
  "AES-CBC": { ...AES, encrypt: "iv" },
  "AES-CTR": { ...AES, encrypt: "counter length" },
  "AES-GCM": { ...AES, encrypt: "additionalData? iv tagLength?" },
  "AES-KW": { ...AES, wrapKey: "" },
  ECDH: { ...EC, deriveBits: "public" },
  ECDSA: { ...EC, sign: "hash" },
  Ed25519: { ...OKP, sign: "" },
  HKDF: { ...KDF, deriveBits: "hash info salt" },
  HMAC: {
    generateKey: "hash length?",
    importKey: "hash length?",
    getKeyLength: "hash length?",
    sign: "",
  },
  PBKDF2: { ...KDF, deriveBits: "hash iterations salt" },
  "RSA-OAEP": { ...RSA, encrypt: "label?" },
  "RSA-PSS": { ...RSA, sign: "saltLength" },
  "RSASSA-PKCS1-v1_5": { ...RSA, sign: "" },
  "SHA-1": { digest: "" },
  "SHA-256": { digest: "" },
  "SHA-384": { digest: "" },
  "SHA-512": { digest: "" },
  X25519: { ...OKP, deriveBits: "public" },
};

/**
 * @param {unknown} algorithm
 * @param {string[]} operations It must have one of them.
 * @returns {Parameters}
 */
export function normalize(algorithm, ...operations) {
  const given = isObject(algorithm) ? algorithm : { name: `${algorithm}` };
  const { name: wanted } = given;
  if (wanted === undefined) throw new TypeError("The algorithm has no name.");
  const folded = `${wanted}`.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  const name = Object.keys(ALGORITHMS).find((each) => each.toLowerCase() === folded);
  const operation = name && operations.find((each) => each in ALGORITHMS[name]);
  if (!name || !operation) return fail("NotSupportedError", "Algorithm: Unrecognized name");
  /** @type {Parameters} */
  const parameters = { name };
  for (const [, member, optional] of ALGORITHMS[name][operation].matchAll(/(\w+)(\??)/g)) {
    const value = /** @type {Parameters} */ (given)[member];
    if (value !== undefined) parameters[member] = TYPES[member](value);
    else if (!optional) throw new TypeError(`The algorithm ${name} needs the member '${member}'.`);
  }
  return parameters;
}

/**
 * What keys of an algorithm can do, as those of a public key and those of a private one.
 * @param {string} name
 */
export function usagesOf(name) {
  const operations = ALGORITHMS[name];
  if ("sign" in operations) return [["verify"], ["sign"]];
  if ("deriveBits" in operations) return [[], ["deriveKey", "deriveBits"]];
  if ("wrapKey" in operations) return [["wrapKey"], ["unwrapKey"]];
  return [
    ["encrypt", "wrapKey"],
    ["decrypt", "unwrapKey"],
  ];
}
