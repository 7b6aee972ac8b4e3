// Internal slots that work across realms. A class's own #private field is simpler, and serves
// wherever only that class, in its own realm, looks inside.

import { sharedValue } from "./kernel.js";

/**
 * @template T
 * @typedef {object} Slot
 * @property {(object: any) => T} get Throws a TypeError for an object without the slot.
 * @property {(object: any) => T | undefined} find
 * @property {(object: object, value: T) => void} set
 */

/** Its subclasses put their private fields on the object that they are given. */
export class Stamp {
  /** @param {object} object */
  constructor(object) {
    // biome-ignore lint/correctness/noConstructorReturn: this is how a field reaches any object
    return object;
  }
}

/**
 * @param {string} name
 * @returns {Slot<any>}
 */
export function defineSlot(name) {
  return sharedValue(`slot ${name}`, () => {
    class Field extends Stamp {
      /** @type {unknown} */
      #value;

      /** @type {Slot<any>} */
      static slot = {
        get(object) {
          try {
            return object.#value;
          } catch {
            throw new TypeError(`Illegal invocation: the value is not of type '${name}'.`);
          }
        },
        find: (object) =>
          typeof object === "object" && object !== null && #value in object
            ? object.#value
            : undefined,
        set(object, value) {
          (#value in object ? object : new Field(object)).#value = value;
        },
      };
    }
    return Field.slot;
  });
}
