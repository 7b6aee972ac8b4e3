// https://w3c.github.io/webcrypto/#subtlecrypto-interface

import { decodeBytes, encodeUtf8, viewBytes } from "../encoding/bytes.js";
import { op } from "../kernel.js";
import { queueTask } from "../tasks.js";
import { include, isObject, requireArguments, toEnumeration, toSequence } from "../webidl/index.js";
import { defineRecord } from "../webidl/members.js";
import { createKey, fail, failingAs, keySlot, USAGES } from "./key.js";
import { exportKey, generateKeys, importKey, keyLength } from "./key-formats.js";
import { copyBytes, normalize } from "./normalize.js";
import { cipher, deriveBits, sign, verify } from "./operations.js";

const NativePromise = Promise;

/** @param {unknown} value */
const toFormat = (value) => toEnumeration(value, ["raw", "spki", "pkcs8", "jwk"]);
/** @param {unknown} value */
const toUsages = (value) => toSequence(value, (usage) => toEnumeration(usage, USAGES));

/** @type {(parameters: Record<string, any>, handle: unknown, usage: string) => import("./key.js").Key} */
function keyFor({ name }, handle, usage) {
  const key = keySlot.get(handle);
  if (key.algorithm.name !== name) fail("InvalidAccessError", `The key is not one for ${name}.`);
  if (!key.usages.includes(usage)) fail("InvalidAccessError", `The key's usages lack '${usage}'.`);
  return key;
}

/** @type {Record<string, (...values: any[]) => unknown>} */
const METHODS = {
  encrypt(algorithm, key, data) {
    const parameters = normalize(algorithm, "encrypt");
    return cipher(parameters, keyFor(parameters, key, "encrypt"), copyBytes(data), true);
  },
  decrypt(algorithm, key, data) {
    const parameters = normalize(algorithm, "encrypt");
    return cipher(parameters, keyFor(parameters, key, "decrypt"), copyBytes(data), false);
  },
  sign(algorithm, key, data) {
    const parameters = normalize(algorithm, "sign");
    return sign(parameters, keyFor(parameters, key, "sign"), copyBytes(data));
  },
  verify(algorithm, key, signature, data) {
    const parameters = normalize(algorithm, "sign");
    return verify(
      parameters,
      keyFor(parameters, key, "verify"),
      copyBytes(signature),
      copyBytes(data),
    );
  },
  digest: (algorithm, data) => op.digestBytes(normalize(algorithm, "digest").name, copyBytes(data)),
  generateKey(algorithm, extractable, keyUsages) {
    const usages = toUsages(keyUsages);
    const keys = generateKeys(normalize(algorithm, "generateKey"), !!extractable, usages);
    const [privateKey, publicKey] = keys.map(createKey);
    return publicKey ? { privateKey, publicKey } : privateKey;
  },
  deriveKey(algorithm, baseKey, derivedType, extractable, keyUsages) {
    const usages = toUsages(keyUsages);
    const parameters = normalize(algorithm, "deriveBits");
    const [wanted, sized] = ["importKey", "getKeyLength"].map((each) =>
      normalize(derivedType, each),
    );
    const secret = deriveBits(
      parameters,
      keyFor(parameters, baseKey, "deriveKey"),
      keyLength(sized),
    );
    return createKey(importKey("raw", new Uint8Array(secret), wanted, !!extractable, usages));
  },
  deriveBits(algorithm, baseKey, length = null) {
    const parameters = normalize(algorithm, "deriveBits");
    const bits = length === null ? null : length >>> 0;
    return deriveBits(parameters, keyFor(parameters, baseKey, "deriveBits"), bits);
  },
  importKey(givenFormat, keyData, algorithm, extractable, keyUsages) {
    const [format, usages] = [toFormat(givenFormat), toUsages(keyUsages)];
    const parameters = normalize(algorithm, "importKey");
    if (format === "jwk" && (!isObject(keyData) || viewBytes(keyData))) {
      throw new TypeError("The key data is not a JsonWebKey.");
    }
    const data = format === "jwk" ? keyData : copyBytes(keyData);
    return createKey(importKey(format, data, parameters, !!extractable, usages));
  },
  exportKey: (format, key) => exportKey(toFormat(format), keySlot.get(key)),
  wrapKey(format, key, wrappingKey, algorithm) {
    const parameters = normalize(algorithm, "wrapKey", "encrypt");
    const wrapper = keyFor(parameters, wrappingKey, "wrapKey");
    const exported = exportKey(toFormat(format), keySlot.get(key));
    const bytes = viewBytes(exported) ?? encodeUtf8(JSON.stringify(exported));
    return cipher(parameters, wrapper, bytes, true);
  },
  unwrapKey(givenFormat, wrapped, unwrappingKey, algorithm, keyAlgorithm, extractable, keyUsages) {
    const [format, usages] = [toFormat(givenFormat), toUsages(keyUsages)];
    const parameters = normalize(algorithm, "wrapKey", "encrypt");
    const wanted = normalize(keyAlgorithm, "importKey");
    const wrapper = keyFor(parameters, unwrappingKey, "unwrapKey");
    const bytes = new Uint8Array(cipher(parameters, wrapper, copyBytes(wrapped), false));
    const data =
      format === "jwk"
        ? failingAs("DataError", () => ({ ...JSON.parse(decodeBytes(bytes)) }))
        : bytes;
    return createKey(importKey(format, data, wanted, !!extractable, usages));
  },
};

export const subtleCrypto = defineRecord("SubtleCrypto", {});

// Each answers in a task, so that a chain of them is not one long script. But a proof of work
// awaits thousands of digests, for which tasks would be too slow.
for (const [name, method] of Object.entries(METHODS)) {
  include(subtleCrypto.prototype, {
    /** @param {unknown[]} values */
    [name](...values) {
      return new NativePromise((resolve) => {
        requireArguments(values.length, method.length);
        const result = method(...values);
        if (name === "digest") resolve(result);
        else queueTask(() => resolve(result));
      });
    },
  });
  Object.defineProperty(subtleCrypto.prototype[name], "length", { value: method.length });
}
