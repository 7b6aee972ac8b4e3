// https://webidl.spec.whatwg.org/#js-user-objects: calling the page's functions.

import { engine, realm, shared } from "../kernel.js";

const { apply, getPrototypeOf } = Reflect;

const LONGEST_PROTOTYPE_CHAIN = 32;

realm.objectPrototype = Object.prototype;

/**
 * The realm that an object was made in, which hears of what it throws. The engine does not say,
 * so it is told from where the object's prototype chain ends.
 * @param {object | null} object
 * @returns {Record<string, any>}
 */
export function realmOf(object) {
  if (shared.realms.length === 1) return realm;
  let top = object;
  try {
    for (let step = 0; object !== null && step < LONGEST_PROTOTYPE_CHAIN; step++) {
      top = object;
      object = getPrototypeOf(object);
    }
  } catch {
    // A revoked proxy has no prototype to read.
  }
  if (top === realm.objectPrototype) return realm;
  return shared.realms.find((/** @type {any} */ other) => other?.objectPrototype === top) ?? realm;
}

/**
 * https://webidl.spec.whatwg.org/#call-a-user-objects-operation
 * @type {(callback: any, operation: string, thisArg: unknown, argument: unknown) => any}
 */
realm.callUserObject = (callback, operation, thisArg, argument) =>
  typeof callback === "function"
    ? apply(callback, thisArg, [argument])
    : apply(callback[operation], callback, [argument]);

shared.callbackDepth ??= 0;

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#clean-up-after-running-a-callback
 * It undoes `shared.callbackDepth++`.
 */
export function leaveCallback() {
  if (--shared.callbackDepth === 0) engine.cleanUpAfterScript();
}
