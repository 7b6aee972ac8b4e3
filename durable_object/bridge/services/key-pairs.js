// The operations of Web Crypto on public and private keys, each of which crosses as a JWK's text.

import { costing, hashName, nodeCrypto } from "./node-crypto.js";

const OAEP_PADDING = 4;
const PSS_PADDING = 6;
const CURVES = /** @type {Record<string, string>} */ ({
  "P-256": "prime256v1",
  "P-384": "secp384r1",
  "P-521": "secp521r1",
});

/** RSA's work grows with the cube of the key, and finding primes with a further power. */
const usingKey = (/** @type {string} */ jwk) => 500 + (jwk.length / 150) ** 3;
const findingPrimes = (/** @type {number} */ bits) => 500 + (bits / 100) ** 4;

/** @param {string} jwk */
function keyObject(jwk) {
  const key = JSON.parse(jwk);
  return nodeCrypto()[key.d ? "createPrivateKey" : "createPublicKey"]({ key, format: "jwk" });
}

/** @param {any} key */
function asJwk(key) {
  const members = Object.entries(key.export({ format: "jwk" }));
  return Object.fromEntries(members.filter(([, value]) => typeof value === "string"));
}

export const generateKeyPair = costing(
  (_type, _curve, bits) => findingPrimes(bits),
  /** @type {(type: string, namedCurve: string, modulusLength: number, publicExponent: number) => object} */
  (type, namedCurve, modulusLength, publicExponent) => {
    const options = type === "rsa" ? { modulusLength, publicExponent } : { namedCurve };
    return asJwk(nodeCrypto().generateKeyPairSync(type, options).privateKey);
  },
);

/** Throws unless it is a whole and sound key. */
export const checkKey = costing(usingKey, (/** @type {string} */ jwk) => asJwk(keyObject(jwk)));

/** @type {(type: "pkcs8" | "spki", key: Uint8Array) => object} */
export const decodeKey = (type, key) =>
  asJwk(
    nodeCrypto()[type === "spki" ? "createPublicKey" : "createPrivateKey"]({
      key,
      type,
      format: "der",
    }),
  );

export const encodeKey = costing(
  usingKey,
  /** @type {(jwk: string, type: "pkcs8" | "spki") => Uint8Array} */
  (jwk, type) => keyObject(jwk).export({ type, format: "der" }),
);

/** @type {(curve: string, point: Uint8Array) => Uint8Array} */
export const uncompressPoint = (curve, point) =>
  nodeCrypto().ECDH.convertKey(point, CURVES[curve], undefined, undefined, "uncompressed");

/**
 * workerd's one-step `sign` and `verify` ignore the padding, so only Ed25519 may use them.
 * @type {(jwk: string, saltLength: number | undefined) => object}
 */
const signingKey = (jwk, saltLength) => ({
  key: JSON.parse(jwk),
  format: "jwk",
  dsaEncoding: "ieee-p1363",
  ...(saltLength === undefined ? {} : { padding: PSS_PADDING, saltLength }),
});

export const sign = costing(
  usingKey,
  /** @type {(jwk: string, data: Uint8Array, hash?: string, saltLength?: number) => Uint8Array} */
  (jwk, data, hash, saltLength) => {
    const key = signingKey(jwk, saltLength);
    if (!hash) return nodeCrypto().sign(null, data, key);
    return nodeCrypto().createSign(hashName(hash)).update(data).sign(key);
  },
);

export const verify = costing(
  usingKey,
  /** @type {(jwk: string, data: Uint8Array, signature: Uint8Array, hash?: string, saltLength?: number) => boolean} */
  (jwk, data, signature, hash, saltLength) => {
    try {
      const key = signingKey(jwk, saltLength);
      if (!hash) return nodeCrypto().verify(null, data, key, signature);
      return nodeCrypto().createVerify(hashName(hash)).update(data).verify(key, signature);
    } catch {
      return false; // A signature of the wrong length.
    }
  },
);

export const rsaOaep = costing(
  usingKey,
  /** @type {(jwk: string, encrypts: boolean, data: Uint8Array, hash: string, label?: Uint8Array) => Uint8Array} */
  (jwk, encrypts, data, hash, label) => {
    const oaepLabel = label?.length ? label : undefined;
    const options = {
      key: keyObject(jwk),
      padding: OAEP_PADDING,
      oaepHash: hashName(hash),
      oaepLabel,
    };
    return nodeCrypto()[encrypts ? "publicEncrypt" : "privateDecrypt"](options, data);
  },
);

export const agreeOnSecret = costing(
  usingKey,
  /** @type {(own: string, other: string) => Uint8Array} */
  (own, other) =>
    nodeCrypto().diffieHellman({ privateKey: keyObject(own), publicKey: keyObject(other) }),
);
