// Making, importing and exporting keys. Within, every key is a JWK.

import { service } from "../kernel.js";
import { fail, failingAs, fromBase64Url, toBase64Url, USAGES } from "./key.js";
import { usagesOf } from "./normalize.js";

/** @import { Key } from "./key.js" */
/** @import { Parameters } from "./normalize.js" */
/** @typedef {Record<string, string>} Jwk */

const AES_LENGTHS = [128, 192, 256];
const CURVES = ["P-256", "P-384", "P-521"];
/** @type {Record<string, string>} */
const SIGNATURES = { HMAC: "HS", "RSA-PSS": "PS", "RSASSA-PKCS1-v1_5": "RS" };
const MAX_GENERATED_BITS = 4096;
/** By key type: the members of a public key, and those that a private one adds. */
const MEMBERS = /** @type {Record<string, string[][]>} */ ({
  oct: [["k"], []],
  RSA: [
    ["n", "e"],
    ["d", "p", "q", "dp", "dq", "qi"],
  ],
  EC: [["crv", "x", "y"], ["d"]],
  OKP: [["crv", "x"], ["d"]],
});

/** @param {string} name */
function keyType(name) {
  if (name.startsWith("RSA")) return "RSA";
  if (name.startsWith("EC")) return "EC";
  return name.endsWith("25519") ? "OKP" : "oct";
}

/** @type {(jwk: Jwk, withPrivate: boolean) => Jwk} */
function pick(jwk, withPrivate) {
  const [shown, hidden] = MEMBERS[jwk.kty];
  const names = ["kty", ...shown, ...(withPrivate ? hidden : [])];
  return Object.fromEntries(
    names.map((name) => [name, jwk[name] ?? fail("DataError", `The JWK lacks '${name}'.`)]),
  );
}

/**
 * The `alg` of its JWK. https://w3c.github.io/webcrypto/#jwk-mapping-alg
 * @param {Parameters} algorithm
 */
function jwkAlgorithm({ name, hash, length }) {
  const bits = hash?.name.slice("SHA-".length);
  if (name.startsWith("AES")) return `A${length}${name.slice("AES-".length)}`;
  if (name === "RSA-OAEP") return bits === "1" ? name : `${name}-${bits}`;
  if (name === "Ed25519") return name;
  return bits && SIGNATURES[name] + bits;
}

/** @type {(name: string, usages: string[], type?: string) => void} */
function requireUsages(name, usages, type) {
  const [ofPublic, ofPrivate] = usagesOf(name);
  const possible = [
    ...(type === "private" ? [] : ofPublic),
    ...(type === "public" ? [] : ofPrivate),
  ];
  if (!usages.every((usage) => possible.includes(usage))) {
    fail("SyntaxError", "Cannot create a key using the specified key usages.");
  }
}

/**
 * @param {Parameters} parameters
 * @param {Jwk} jwk
 * @param {boolean} extractable
 * @param {string[]} wanted
 * @returns {Key}
 */
function keyFrom({ name, hash, length, namedCurve }, jwk, extractable, wanted) {
  const type = jwk.kty === "oct" ? "secret" : jwk.d ? "private" : "public";
  /** @type {Parameters} */
  const algorithm = { name, hash, namedCurve };
  if (name === "HMAC" || name.startsWith("AES"))
    algorithm.length = length ?? fromBase64Url(jwk.k).length * 8;
  if (jwk.kty === "RSA") {
    const modulus = fromBase64Url(jwk.n);
    algorithm.modulusLength = modulus.length * 8 - (Math.clz32(modulus[0]) - 24);
    algorithm.publicExponent = [...fromBase64Url(jwk.e)];
  }
  const [ofPublic, ofPrivate] = usagesOf(name);
  const excluded = { public: ofPrivate, private: ofPublic, secret: [""] }[type];
  const usages = USAGES.filter((usage) => wanted.includes(usage) && !excluded.includes(usage));
  if (type !== "public" && usages.length === 0) fail("SyntaxError", "Usages cannot be empty.");
  return { type, extractable, algorithm, usages, jwk };
}

/**
 * https://w3c.github.io/webcrypto/#dfn-get-key-length, in bits. Null if any will do.
 * @param {Parameters} parameters
 */
export function keyLength({ name, hash, length }) {
  if (name.startsWith("AES") && !AES_LENGTHS.includes(length)) {
    fail("OperationError", "An AES key has 128, 192 or 256 bits.");
  }
  if (name !== "HMAC") return length ?? null;
  return length ?? (hash.name === "SHA-384" || hash.name === "SHA-512" ? 1024 : 512);
}

/** @param {Parameters} parameters */
function requireCurve({ namedCurve }) {
  if (namedCurve !== undefined && !CURVES.includes(namedCurve)) {
    fail("NotSupportedError", "The named curve is not supported.");
  }
}

/** @type {(parameters: Parameters, extractable: boolean, usages: string[]) => Key[]} */
export function generateKeys(parameters, extractable, usages) {
  const { name, namedCurve = "", modulusLength = 0, publicExponent } = parameters;
  const kty = keyType(name);
  requireCurve(parameters);
  requireUsages(name, usages);
  if (kty === "oct") {
    const bits = keyLength(parameters);
    if (bits === 0 || bits > 8 * 65536) fail("OperationError", "No key can have that length.");
    const k = toBase64Url(new Uint8Array(service.randomBytes(Math.ceil(bits / 8))));
    return [keyFrom(parameters, { kty, k }, extractable, usages)];
  }
  const exponent = Number(`0x0${publicExponent?.toHex() ?? ""}`);
  if (kty === "RSA" && (![3, 65537].includes(exponent) || modulusLength > MAX_GENERATED_BITS)) {
    fail(
      "OperationError",
      `The exponent must be 3 or 65537, and the modulus at most ${MAX_GENERATED_BITS} bits.`,
    );
  }
  if (!usagesOf(name)[1].some((usage) => usages.includes(usage))) {
    fail("SyntaxError", "Usages cannot be empty.");
  }
  const type = (kty === "OKP" ? name : kty).toLowerCase();
  const jwk = failingAs("OperationError", () =>
    service.generateKeyPair(type, namedCurve, modulusLength, exponent),
  );
  return [
    keyFrom(parameters, pick(jwk, true), extractable, usages),
    keyFrom(parameters, pick(jwk, false), true, usages),
  ];
}

/**
 * @param {string} format
 * @param {any} data Bytes, or a JWK.
 * @param {Parameters} parameters
 * @param {boolean} extractable
 * @param {string[]} usages
 */
export function importKey(format, data, parameters, extractable, usages) {
  const { name, namedCurve, length } = parameters;
  const kty = keyType(name);
  const isDerivation = name === "HKDF" || name === "PBKDF2";
  const refused =
    kty === "oct" ? ["pkcs8", "spki", isDerivation && "jwk"] : [kty === "RSA" && "raw"];
  if (refused.includes(format))
    fail("NotSupportedError", `No ${name} key has the format ${format}.`);
  requireCurve(parameters);
  const isPrivate = format === "pkcs8" || (format === "jwk" && data.d !== undefined);
  requireUsages(name, usages, kty === "oct" ? undefined : isPrivate ? "private" : "public");
  if (isDerivation && extractable) fail("SyntaxError", `A ${name} key cannot be extractable.`);

  const crv = kty === "OKP" ? name : namedCurve;
  const jwk = failingAs("DataError", () => {
    const given = format === "jwk" ? data : toJwk(format, data, kty, crv);
    if (given.kty !== kty || (crv && given.crv !== crv))
      throw new Error(`It is not a key for ${crv ?? name}.`);
    const picked = pick(given, isPrivate);
    return kty === "oct" ? picked : pick(service.checkKey(JSON.stringify(picked)), isPrivate);
  });
  if (kty === "oct" && !isDerivation) {
    const bits = failingAs("DataError", () => fromBase64Url(jwk.k)).length * 8;
    const fits =
      name === "HMAC"
        ? bits > 0 && Math.ceil((length ?? bits) / 8) * 8 === bits
        : AES_LENGTHS.includes(bits);
    if (!fits) fail("DataError", `A ${name} key cannot have that length.`);
  }
  if (format === "jwk" && data.x !== undefined && kty === "OKP" && data.x !== jwk.x) {
    fail("DataError", "The public key is not the private key's.");
  }
  const key = keyFrom(parameters, jwk, extractable, usages);
  if (format === "jwk") requireAgreement(data, key);
  return key;
}

/** @type {(format: string, bytes: Uint8Array, kty: string, crv: string) => Jwk} */
function toJwk(format, bytes, kty, crv) {
  if (format !== "raw") return service.decodeKey(format, bytes);
  if (kty === "oct") return { kty, k: toBase64Url(bytes) };
  if (kty === "OKP") return { kty, crv, x: toBase64Url(bytes) };
  const point = new Uint8Array(service.uncompressPoint(crv, bytes)).subarray(1);
  const half = point.length / 2;
  return {
    kty,
    crv,
    x: toBase64Url(point.subarray(0, half)),
    y: toBase64Url(point.subarray(half)),
  };
}

/**
 * What a JWK says of its own use must allow what it is imported for.
 * @type {(jwk: Record<string, any>, key: Key) => void}
 */
function requireAgreement(
  { alg, ext, key_ops: operations, use },
  { algorithm, extractable, usages },
) {
  const { name, namedCurve } = algorithm;
  const own =
    name === "ECDSA" ? `ES${namedCurve.slice(2).replace("521", "512")}` : jwkAlgorithm(algorithm);
  const listed = operations === undefined ? usages : [...operations];
  const agrees =
    (alg === undefined ||
      own === undefined ||
      alg === own ||
      (alg === "EdDSA" && name === "Ed25519")) &&
    (use === undefined ||
      usages.length === 0 ||
      use === (usagesOf(name)[1].includes("sign") ? "sig" : "enc")) &&
    new Set(listed).size === listed.length &&
    usages.every((usage) => listed.includes(usage)) &&
    (ext === undefined || ext || !extractable);
  if (!agrees) fail("DataError", "The JWK's 'alg', 'use', 'key_ops' or 'ext' does not allow that.");
}

/** @type {(format: string, key: Key) => Record<string, unknown> | ArrayBufferLike} */
export function exportKey(format, { type, extractable, algorithm, usages, jwk }) {
  if (!extractable) fail("InvalidAccessError", "The key is not extractable.");
  if (format === "jwk") {
    const alg = jwkAlgorithm(algorithm);
    const members = Object.entries({
      ...jwk,
      ...(alg && { alg }),
      ext: true,
      key_ops: [...usages],
    });
    return Object.fromEntries(members.sort(([a], [b]) => (a < b ? -1 : 1)));
  }
  if (format === "raw" ? jwk.kty === "RSA" : type === "secret") {
    fail("NotSupportedError", `No ${algorithm.name} key has the format ${format}.`);
  }
  if ((format === "pkcs8") !== (type === "private")) {
    fail("InvalidAccessError", `A ${type} key cannot be exported as ${format}.`);
  }
  if (format !== "raw") return service.encodeKey(JSON.stringify(jwk), format);
  if (jwk.kty !== "EC") return fromBase64Url(jwk.k ?? jwk.x).buffer;
  return Uint8Array.of(4, ...fromBase64Url(jwk.x), ...fromBase64Url(jwk.y)).buffer;
}
