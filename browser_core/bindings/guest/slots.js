// Internal slots that work across realms. A class's own #private field is simpler, and serves
// wherever only that class, in its own realm, looks inside.

import { engine, sharedValue } from "./kernel.js";

/**
 * @template T
 * @typedef {object} Slot
 * @property {(object: any) => T} get Throws a TypeError for an object without the slot.
 * @property {(object: any) => T | undefined} find
 * @property {(object: object, value: T) => void} set
 * @property {number} key What the engine knows it by.
 */

/**
 * @param {string} name The type that an error names.
 * @param {string} part Tells the slots of one type apart.
 * @returns {Slot<any>}
 */
export const defineSlot = (name, part = "") =>
  sharedValue(`slot ${name} ${part}`, () => engine.newSlot(name));
