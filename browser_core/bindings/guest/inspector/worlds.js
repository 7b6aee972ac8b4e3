// Isolated worlds: https://chromium.googlesource.com/chromium/src/+/main/third_party/blink/renderer/bindings/core/v8/V8BindingDesign.md#world
//
// A world has its own global object and built-ins, and the window's members as they were before any
// script of the page. It shares the nodes' wrappers, which saves it a Web API surface of its own.

import { engine, realm } from "../kernel.js";
import { interfaces } from "../webidl/index.js";

const { apply, defineProperty, setPrototypeOf } = Reflect;
const { entries, getOwnPropertyDescriptors, hasOwn } = Object;
const { global } = realm;
const nativeEval = global.eval;
const REPLACED_BUILT_INS = ["DOMException", "atob", "btoa", "performance", "queueMicrotask"];

/** @typedef {{global: any, evaluate: (source: string) => any}} World */

/** @type {World[]} */
let worlds = [];
/** @type {[string, PropertyDescriptor][]} */
let members = [];

/** Forgets the worlds of an earlier document, and notes what the global object has now. */
export function resetWorlds() {
  worlds = [{ global, evaluate: nativeEval }];
  const inherited = getOwnPropertyDescriptors(interfaces.EventTarget.prototype);
  members = entries({ ...inherited, ...getOwnPropertyDescriptors(global) });
}

/**
 * @param {number} index The page's own is 0.
 * @returns {World}
 */
export function worldAt(index) {
  if (worlds.length === 0) resetWorlds();
  worlds[index] ??= createWorld();
  return worlds[index];
}

/** @returns {World} */
function createWorld() {
  const own = engine.newGlobal();
  const translated = (/** @type {unknown} */ value) => (value === global ? own : value);
  for (const [name, member] of members) {
    if (name === "constructor" || (hasOwn(own, name) && !REPLACED_BUILT_INS.includes(name)))
      continue;
    const { get, set, value } = member;
    const copy = { ...member, configurable: true };
    if (get) copy.get = () => translated(apply(get, global, []));
    if (set) copy.set = (given) => apply(set, global, [given]);
    if (typeof value === "function" && name[0] >= "a") copy.value = value.bind(global);
    else if (!get && !set) copy.value = translated(value);
    defineProperty(own, name, copy);
  }
  setPrototypeOf(own, (interfaces.Window ?? interfaces.EventTarget).prototype);
  return { global: own, evaluate: own.eval };
}
