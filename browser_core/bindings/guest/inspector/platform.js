// This realm's Web APIs as they were before any script of the page could change them.

import { realm, sharedValue } from "../kernel.js";
import { interfaces } from "../webidl/index.js";

const { getOwnPropertyDescriptors, getPrototypeOf, values } = Object;

/**
 * @typedef {object} Interface
 * @property {object | null} parent The prototype's prototype.
 * @property {PropertyDescriptorMap} members
 * @property {Record<string, any>} realm
 */

/** By prototype, for all realms. @type {WeakMap<object, Interface>} */
export const notedInterfaces = sharedValue("noted interfaces", () => new WeakMap());

/** @type {PropertyDescriptorMap | undefined} */
let globals;

/** Gives the members of the global object. Only its first call looks. */
export function notePlatform() {
  for (const { prototype } of globals ? [] : values(interfaces)) {
    if (prototype === undefined || notedInterfaces.has(prototype)) continue;
    const members = getOwnPropertyDescriptors(prototype);
    notedInterfaces.set(prototype, { parent: getPrototypeOf(prototype), members, realm });
  }
  globals ??= getOwnPropertyDescriptors(realm.global);
  return globals;
}
