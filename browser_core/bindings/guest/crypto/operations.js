// What each algorithm does with a key. The host does the arithmetic.

import { service } from "../kernel.js";
import { fail, failingAs, fromBase64Url } from "./key.js";

/** @import { Key } from "./key.js" */
/** @import { Parameters } from "./normalize.js" */

const { stringify } = JSON;
const TAG_LENGTHS = [32, 64, 96, 104, 112, 120, 128];

/** @type {(holds: boolean, message: string) => void} */
function demand(holds, message) {
  if (!holds) throw new Error(message);
}

/** @type {(parameters: Parameters, key: Key, data: Uint8Array, encrypts: boolean) => ArrayBuffer} */
export const cipher = (parameters, { jwk, algorithm }, data, encrypts) =>
  failingAs("OperationError", () => {
    const {
      name,
      additionalData = new Uint8Array(),
      counter,
      iv,
      label,
      length,
      tagLength = 128,
    } = parameters;
    if (name === "RSA-OAEP")
      return service.rsaOaep(stringify(jwk), encrypts, data, algorithm.hash.name, label);
    const secret = fromBase64Url(jwk.k);
    if (name === "AES-KW") return service.aesKw(encrypts, secret, data);
    if (name === "AES-CBC") return service.aesCbc(encrypts, secret, data, iv);
    if (name === "AES-CTR") {
      demand(counter.length === 16 && length > 0 && length <= 128, "The counter is not valid.");
      return service.aesCtr(secret, data, counter, length);
    }
    demand(TAG_LENGTHS.includes(tagLength), "The tag length is not valid.");
    return service.aesGcm(encrypts, secret, data, iv, additionalData, tagLength / 8);
  });

/** @type {(parameters: Parameters, key: Key, data: Uint8Array) => ArrayBuffer} */
export const sign = ({ name, hash, saltLength }, { jwk, algorithm }, data) =>
  failingAs("OperationError", () =>
    name === "HMAC"
      ? service.hmac(algorithm.hash.name, fromBase64Url(jwk.k), data)
      : service.sign(stringify(jwk), data, (hash ?? algorithm.hash)?.name, saltLength),
  );

/** @type {(parameters: Parameters, key: Key, signature: Uint8Array, data: Uint8Array) => boolean} */
export function verify(parameters, key, signature, data) {
  const { name, hash = key.algorithm.hash, saltLength } = parameters;
  if (name !== "HMAC")
    return service.verify(stringify(key.jwk), data, signature, hash?.name, saltLength);
  const expected = new Uint8Array(sign(parameters, key, data));
  const difference = expected.reduce((bits, byte, at) => bits | (byte ^ signature[at]), 0);
  return difference === 0 && signature.length === expected.length;
}

/** @type {(parameters: Parameters, key: Key, bits: number | null) => ArrayBuffer} */
export function deriveBits(parameters, { jwk }, bits) {
  const { name, hash, info, iterations, public: other, salt } = parameters;
  if (
    other &&
    (other.type !== "public" || other.algorithm.name !== name || other.jwk.crv !== jwk.crv)
  ) {
    fail("InvalidAccessError", "The other key is not a public key of the same kind.");
  }
  return failingAs("OperationError", () => {
    if (other) return firstBits(service.agreeOnSecret(stringify(jwk), stringify(other.jwk)), bits);
    demand(bits !== null && bits % 8 === 0, "The length must be a multiple of 8.");
    demand(iterations !== 0, "There must be an iteration.");
    if (!bits) return new ArrayBuffer(0);
    const secret = fromBase64Url(jwk.k);
    return name === "HKDF"
      ? service.hkdf(hash.name, secret, salt, info, bits / 8)
      : service.pbkdf2(hash.name, secret, salt, iterations, bits / 8);
  });
}

/** @type {(secret: ArrayBuffer, bits: number | null) => ArrayBuffer} */
function firstBits(secret, bits) {
  if (bits === null) return secret;
  demand(bits <= secret.byteLength * 8, "The secret is shorter than that.");
  const bytes = new Uint8Array(secret).slice(0, Math.ceil(bits / 8));
  if (bits % 8) bytes[bytes.length - 1] &= 0xff00 >> (bits % 8);
  return bytes.buffer;
}
