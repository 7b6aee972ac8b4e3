// https://w3c.github.io/IndexedDB/#key-path-construct

import { blobSlot } from "../file-api/blob.js";
import { isObject, toDOMString, toSequence } from "../webidl/index.js";
import { encodeKey } from "./keys.js";

/** @typedef {string | string[]} KeyPath */

/** As text, because it is large once compiled. */
const IDENTIFIER = "^[\\p{ID_Start}$_][\\p{ID_Continue}$\\u200c\\u200d]*$";
const BLOB_PROPERTIES = ["size", "type", "name", "lastModified"];

/**
 * @param {any} value
 * @returns {KeyPath}
 */
export const toKeyPath = (value) =>
  isObject(value) && value[Symbol.iterator] ? toSequence(value, toDOMString) : `${value}`;

/** @param {KeyPath} keyPath */
export function requireValidKeyPath(keyPath) {
  const paths = [keyPath].flat();
  const names = paths.flatMap((path) => (path ? path.split(".") : []));
  const isName = (/** @type {string} */ name) =>
    /^[a-z$_][\w$]*$/i.test(name) || new RegExp(IDENTIFIER, "u").test(name);
  if (paths.length === 0 || !names.every(isName)) {
    throw new DOMException("The key path is not valid.", "SyntaxError");
  }
}

/**
 * https://w3c.github.io/IndexedDB/#evaluate-a-key-path-on-a-value
 * @param {any} value
 * @param {KeyPath} keyPath
 * @returns {unknown} Undefined if the path leads nowhere.
 */
export function evaluateKeyPath(value, keyPath) {
  if (typeof keyPath !== "string") {
    const parts = keyPath.map((path) => evaluateKeyPath(value, path));
    return parts.includes(undefined) ? undefined : parts;
  }
  for (const name of keyPath ? keyPath.split(".") : []) {
    const isOwn =
      (isObject(value) || typeof value === "string") && Object.hasOwn(Object(value), name);
    if (!isOwn && !(blobSlot.find(value) && BLOB_PROPERTIES.includes(name))) return undefined;
    value = value[name];
  }
  return value;
}

/**
 * The keys that a value has in an index.
 * @param {unknown} value
 * @param {import("./schema.js").IndexSchema} index
 * @returns {[number, boolean, string][]}
 */
export function indexKeys(value, { id, keyPath, multiEntry, unique }) {
  const found = evaluateKeyPath(value, keyPath);
  const values = multiEntry && Array.isArray(found) ? found : [found];
  const keys = new Set(values.map((each) => encodeKey(each)));
  return [...keys].flatMap((key) => (typeof key === "string" ? [[id, unique, key]] : []));
}

/**
 * https://w3c.github.io/IndexedDB/#check-that-a-key-could-be-injected-into-a-value
 * @param {any} value
 * @param {string} keyPath
 */
export function canInjectKey(value, keyPath) {
  for (const name of keyPath.split(".").slice(0, -1)) {
    if (!isObject(value) || !Object.hasOwn(value, name)) break;
    value = value[name];
  }
  return isObject(value);
}

/**
 * https://w3c.github.io/IndexedDB/#inject-a-key-into-a-value-using-a-key-path
 * @param {any} value
 * @param {string} keyPath
 * @param {number} key
 */
export function injectKey(value, keyPath, key) {
  for (const [index, name] of keyPath.split(".").entries()) {
    const isLast = index === keyPath.split(".").length - 1;
    if (isLast || !Object.hasOwn(value, name)) {
      const flags = { enumerable: true, writable: true, configurable: true };
      Object.defineProperty(value, name, { value: isLast ? key : {}, ...flags });
    }
    value = value[name];
  }
}
