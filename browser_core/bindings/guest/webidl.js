// https://webidl.spec.whatwg.org/#javascript-binding

import { sharedValue } from "./kernel.js";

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
 */
export function expose(classes) {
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
    defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
    defineProperty(globalThis, name, { value, writable: true, configurable: true });
    interfaces[name] = value;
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
