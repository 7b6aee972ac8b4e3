// Ranges, node iterators and animations live in Python, which changes them as the page changes.

import { op } from "../kernel.js";
import { idOf, realmDocument } from "./wrappers.js";

/** @typedef {[home: number, handle: number]} Handle */

/** @type {FinalizationRegistry<Handle>} */
const finalizer = new FinalizationRegistry(([home, handle]) => {
  if (home === idOf(realmDocument())) op.releaseHandle(handle);
});

/**
 * Python keeps the object for as long as the result is reachable.
 * @param {number} handle
 * @returns {Handle}
 */
export function holdHandle(handle) {
  /** @type {Handle} */
  const held = [idOf(realmDocument()), handle];
  finalizer.register(held, [held[0], handle]);
  return held;
}
