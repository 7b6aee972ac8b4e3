// Short ways to declare members and interfaces that need no code of their own.

import { defineSlot } from "../slots.js";
import { expose, include } from "./index.js";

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

/**
 * Defines members as ECMAScript does, that is, not enumerable.
 * @param {object} target
 * @param {object} source
 */
export function defineBuiltIns(target, source) {
  const descriptors = Object.getOwnPropertyDescriptors(source);
  for (const descriptor of Object.values(descriptors)) descriptor.enumerable = false;
  Object.defineProperties(target, descriptors);
}

/** @type {import("../slots.js").Slot<Record<string, any>>} */
export const valuesSlot = defineSlot("platform object");

/**
 * Exposes an interface whose attributes never change, and gives a function that makes an instance.
 * @param {string} name
 * @param {Record<string, unknown>} fixed Attributes with their values. Null leaves one to the instance.
 * @param {any} Parent
 */
export function defineRecord(name, fixed, Parent = Object) {
  function Interface() {
    throw new TypeError("Illegal constructor");
  }
  const { prototype } = Interface;
  Object.setPrototypeOf(prototype, Parent.prototype);
  expose({ [name]: Interface });
  showMembers(prototype, valuesSlot.get, Object.keys(fixed));
  /** @param {Record<string, unknown>} values */
  const create = (values = {}, instance = Reflect.construct(Parent, [], Interface)) => {
    valuesSlot.set(instance, { ...fixed, ...values });
    return instance;
  };
  return { prototype, create };
}
