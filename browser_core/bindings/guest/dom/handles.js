// Ranges and node iterators live in Python, which moves them as the tree changes.

import { op } from "../kernel.js";
import { idOf, realmDocument } from "./wrappers.js";

/** @typedef {[home: number, handle: number]} Handle */

/** @type {FinalizationRegistry<number>} */
const finalizer = new FinalizationRegistry((handle) => op.releaseHandle(handle));

/**
 * Python keeps the object for as long as the result is reachable.
 * @param {number} handle
 * @returns {Handle}
 */
export function holdHandle(handle) {
  /** @type {Handle} */
  const held = [idOf(realmDocument()), handle];
  finalizer.register(held, handle);
  return held;
}
