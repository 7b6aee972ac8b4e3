// Keys, as text that sorts as they do. It is stored, so every later release must read it.
// https://w3c.github.io/IndexedDB/#key-construct
//
// A key is a letter for its type, its content, and END. So no key begins with another, and one may
// follow another in an index's entry.

import { viewBytes } from "../encoding/bytes.js";
import { engine } from "../kernel.js";

const [NUMBER, DATE, STRING, BINARY, ARRAY] = "bcdef";
const END = "\x01";
/** Sorts after every key. Appended to one, it sorts between that and the next. */
export const AFTER = "~";

// Code units that would be taken for END, or sort otherwise in Python, follow an escape.
const LOW_ESCAPE = "\x02";
const HIGH_ESCAPE = "\ud7ff";
const SHIFT = 0x20;
// biome-ignore-start lint/suspicious/noControlCharactersInRegex: they are what is escaped
const UNSAFE = /[\0-\x02\ud7ff-\uffff]/g;
const ESCAPED = /[\x02\ud7ff]./gs;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: they are what is escaped

const { fromCharCode } = String;
const { getTime } = Date.prototype;
const digits = new Uint8Array(8);
const float = new DataView(digits.buffer);

/** @param {string} unit */
function escapeUnit(unit) {
  const [mark, base] = unit < HIGH_ESCAPE ? [LOW_ESCAPE, 0] : [HIGH_ESCAPE, 0xd7ff];
  return mark + fromCharCode(unit.charCodeAt(0) - base + SHIFT);
}

/** @param {string} pair */
const unescapeUnit = (pair) =>
  fromCharCode(pair.charCodeAt(1) - SHIFT + (pair[0] === HIGH_ESCAPE ? 0xd7ff : 0));

/** @param {boolean} isNegative */
function flipSign(isNegative) {
  float.setInt32(0, float.getInt32(0) ^ (isNegative ? -1 : 1 << 31));
  if (isNegative) float.setInt32(4, ~float.getInt32(4));
}

/** @type {(type: string, number: number) => string | null} */
function encodeNumber(type, number) {
  if (Number.isNaN(number)) return null;
  float.setFloat64(0, number || 0);
  flipSign(number < 0);
  return type + digits.toHex().replace(/0+$/, "") + END;
}

/**
 * https://w3c.github.io/IndexedDB/#convert-a-value-to-a-key
 * @param {any} value
 * @param {unknown[]} seen
 * @returns {string | null} Null if it is not a valid key.
 */
export function encodeKey(value, seen = []) {
  if (typeof value === "number") return encodeNumber(NUMBER, value);
  if (typeof value === "string") return STRING + value.replace(UNSAFE, escapeUnit) + END;
  if (typeof value !== "object" || value === null || seen.includes(value)) return null;
  const kind = engine.className(value);
  if (kind === "Date") return encodeNumber(DATE, getTime.call(value));
  if (kind !== "Array") {
    if ((ArrayBuffer.isView(value) ? value.buffer : value).detached) return null;
    const bytes = viewBytes(value);
    return bytes && BINARY + bytes.toHex() + END;
  }
  let text = ARRAY;
  for (let index = 0, { length } = value; index < length; index++) {
    const item = Object.hasOwn(value, index) ? encodeKey(value[index], [...seen, value]) : null;
    if (item === null) return null;
    text += item;
  }
  return text + END;
}

/** @param {string} message */
export const dataError = (message) => new DOMException(message, "DataError");

/** @param {unknown} value */
export function toKey(value) {
  const key = encodeKey(value);
  if (key === null) throw dataError("The value is not a valid key.");
  return key;
}

/** @param {string} key */
export const numberIn = (key) => (key[0] === NUMBER ? decodeKey(key) : null);

/**
 * https://w3c.github.io/IndexedDB/#convert-a-key-to-a-value
 * @param {string} key
 */
export function decodeKey(key) {
  let at = 0;

  function* items() {
    while (key[at] !== END) yield next();
    at++;
  }

  /** @returns {any} */
  function next() {
    const type = key[at++];
    if (type === ARRAY) return [...items()];
    const content = key.slice(at, key.indexOf(END, at));
    at += content.length + 1;
    if (type === STRING) return content.replace(ESCAPED, unescapeUnit);
    if (type === BINARY) return Uint8Array.fromHex(content).buffer;
    digits.setFromHex(content.padEnd(16, "0"));
    flipSign(digits[0] < 0x80);
    return type === DATE ? new Date(float.getFloat64(0)) : float.getFloat64(0);
  }

  return next();
}
