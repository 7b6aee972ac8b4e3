// https://webidl.spec.whatwg.org/#javascript-binding

import { sharedValue } from "../kernel.js";
import { defineSlot } from "../slots.js";

const { defineProperty, getOwnPropertyDescriptor, getOwnPropertyNames } = Object;

/** Passed to a constructor that pages may not call. */
export const INTERNAL = sharedValue("internal", () => Symbol("internal"));

/** @param {unknown} token */
export function requireInternal(token) {
  if (token !== INTERNAL) throw new TypeError("Illegal constructor");
}

/**
 * @param {number} given `arguments.length`
 * @param {number} required
 */
export function requireArguments(given, required) {
  if (given < required) {
    throw new TypeError(`${required} argument(s) required, but only ${given} present.`);
  }
}

/** This realm's interface objects by name, whatever the page has done to its globals. */
export const interfaces = /** @type {Record<string, any>} */ (Object.create(null));

/**
 * Copies the members of `source`, an object or a mixin's prototype, as Web IDL defines them.
 * @param {object} target
 * @param {object} source
 */
export function include(target, source) {
  for (const key of Reflect.ownKeys(source)) {
    if (key === "constructor") continue;
    const descriptor = /** @type {PropertyDescriptor} */ (getOwnPropertyDescriptor(source, key));
    descriptor.enumerable = typeof key === "string";
    defineProperty(target, key, descriptor);
  }
}

/**
 * Makes a class an interface object and a global. The bundler may rename a class, so each is
 * given under its name: `expose({ Node, Element })`.
 * @param {Record<string, Function>} classes
 * @param {any} [namespace] What holds them in place of the global object.
 */
export function expose(classes, namespace = undefined) {
  const prefix = namespace ? `${namespace[Symbol.toStringTag]}.` : "";
  for (const [name, value] of Object.entries(classes)) {
    const { prototype } = value;
    for (const key of getOwnPropertyNames(prototype)) {
      if (key !== "constructor") defineProperty(prototype, key, { enumerable: true });
    }
    for (const key of getOwnPropertyNames(value)) {
      if (!["length", "name", "prototype"].includes(key)) {
        defineProperty(value, key, { enumerable: true });
      }
    }
    defineProperty(value, "name", { value: name });
    defineProperty(prototype, Symbol.toStringTag, { value: prefix + name, configurable: true });
    defineProperty(namespace ?? globalThis, name, { value, writable: true, configurable: true });
    interfaces[prefix + name] = value;
  }
}

/**
 * @param {Function} target
 * @param {Record<string, number>} constants
 */
export function defineConstants(target, constants) {
  for (const [name, value] of Object.entries(constants)) {
    defineProperty(target, name, { value, enumerable: true });
    defineProperty(target.prototype, name, { value, enumerable: true });
  }
}

/**
 * @param {unknown} value
 * @returns {value is Record<PropertyKey, any>}
 */
export function isObject(value) {
  return typeof value === "function" || (typeof value === "object" && value !== null);
}

const NO_MEMBERS = Object.freeze(Object.create(null));

/**
 * https://webidl.spec.whatwg.org/#js-dictionary
 * @param {unknown} value
 * @returns {Record<string, any>}
 */
export function toDictionary(value) {
  if (value === undefined || value === null) return NO_MEMBERS;
  if (!isObject(value)) throw new TypeError("The provided value is not a dictionary.");
  return value;
}

/**
 * https://webidl.spec.whatwg.org/#js-sequence
 * @template T
 * @param {unknown} value
 * @param {(item: any) => T} convert
 * @returns {T[]}
 */
export function toSequence(value, convert) {
  if (!isObject(value)) throw new TypeError("The provided value is not a sequence.");
  const items = [];
  for (const item of /** @type {Iterable<unknown>} */ (/** @type {unknown} */ (value))) {
    items.push(convert(item));
  }
  return items;
}

/** @param {unknown} value */
export function toDOMString(value) {
  return `${value}`;
}

/** @param {unknown} value */
export function toNullableString(value) {
  return value === undefined || value === null ? null : `${value}`;
}

/**
 * An unsigned type with https://webidl.spec.whatwg.org/#EnforceRange
 * @param {any} value
 * @param {number} most
 */
export function toEnforcedInteger(value, most) {
  const integer = Math.trunc(+value);
  if (!(integer >= 0 && integer <= most)) throw new TypeError(`The value is not in 0 to ${most}.`);
  return integer || 0;
}

/**
 * @template {string} T
 * @param {unknown} value
 * @param {readonly T[]} values
 * @returns {T}
 */
export function toEnumeration(value, values) {
  const text = /** @type {T} */ (`${value}`);
  if (!values.includes(text)) throw new TypeError(`'${text}' is not one of: ${values.join(", ")}.`);
  return text;
}

/**
 * @param {unknown} value
 * @returns {Function}
 */
export function toCallback(value) {
  if (typeof value !== "function") throw new TypeError("The callback is not a function.");
  return value;
}

/** @type {import("../slots.js").Slot<Record<string, any>>} */
const sameObjects = defineSlot("same objects");

/**
 * https://webidl.spec.whatwg.org/#SameObject
 * @template {object} Owner
 * @template T
 * @param {Owner} owner
 * @param {string} name
 * @param {(owner: Owner) => T} create
 * @returns {T}
 */
export function sameObject(owner, name, create) {
  let objects = sameObjects.find(owner);
  if (objects === undefined) {
    objects = /** @type {Record<string, any>} */ (Object.create(null));
    sameObjects.set(owner, objects);
  }
  objects[name] ??= create(owner);
  return objects[name];
}

/**
 * Makes an interface with an indexed getter iterable, and with `methods` a declared `iterable<>`.
 * @param {object} prototype
 * @param {boolean} [methods]
 */
export function defineIndexedIterator(prototype, methods = false) {
  const { entries, forEach, keys, values } = Array.prototype;
  defineProperty(prototype, Symbol.iterator, { value: values, writable: true, configurable: true });
  if (methods) include(prototype, { entries, forEach, keys, values });
}

/**
 * https://webidl.spec.whatwg.org/#Unscopable
 * @param {object} prototype
 * @param {string[]} names
 */
export function defineUnscopables(prototype, names) {
  const value = Object.create(null);
  for (const name of names) value[name] = true;
  defineProperty(prototype, Symbol.unscopables, { value, configurable: true });
}
