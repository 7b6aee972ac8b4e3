// Attributes that need no code of their own.

import { include } from "../webidl.js";

/**
 * Defines read-only attributes that show the members of the same names in an object's state.
 * @param {object} prototype
 * @param {(object: any) => Record<string, any>} stateOf
 * @param {string[]} names
 */
export function showMembers(prototype, stateOf, names) {
  for (const name of names) {
    include(prototype, {
      get [name]() {
        return stateOf(this)[name];
      },
    });
  }
}

/**
 * Defines a global that is made when first read. As with [Replaceable], a page may overwrite it.
 * @template T
 * @param {string} name
 * @param {() => T} create
 * @returns {() => T}
 */
export function defineSingleton(name, create) {
  /** @type {T | undefined} */
  let instance;
  const get = () => {
    instance ??= create();
    return instance;
  };
  include(globalThis, {
    get [name]() {
      return get();
    },
    set [name](/** @type {unknown} */ value) {
      const descriptor = { value, writable: true, enumerable: true, configurable: true };
      Object.defineProperty(globalThis, name, descriptor);
    },
  });
  return get;
}
