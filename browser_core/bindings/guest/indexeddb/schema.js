// What a database holds. It is stored as JSON, so every later release must read it.

import { defineSlot } from "../slots.js";
import {
  defineIndexedIterator,
  expose,
  INTERNAL,
  requireArguments,
  requireInternal,
} from "../webidl/index.js";

/** @typedef {import("./key-path.js").KeyPath} KeyPath */
/** @typedef {{ lastId: number, stores: StoreSchema[] }} Schema */

/**
 * @typedef {object} StoreSchema
 * @property {number} id
 * @property {string} name
 * @property {KeyPath | null} keyPath
 * @property {boolean} autoIncrement
 * @property {IndexSchema[]} indexes
 */

/**
 * @typedef {object} IndexSchema
 * @property {number} id
 * @property {string} name
 * @property {KeyPath} keyPath
 * @property {boolean} unique
 * @property {boolean} multiEntry
 */

/**
 * @template {{ name: string }} T
 * @param {T[]} items
 * @param {string} name
 */
export function requireNamed(items, name) {
  const found = items.find((each) => each.name === name);
  if (!found)
    throw new DOMException(`No object store or index is named '${name}'.`, "NotFoundError");
  return found;
}

/** @type {(items: { name: string }[], name: string) => void} */
export function requireUnusedName(items, name) {
  if (items.some((each) => each.name === name)) {
    throw new DOMException(`The name '${name}' is already in use.`, "ConstraintError");
  }
}

/** @param {{ name: string }[]} items */
export const sortedNames = (items) =>
  new DOMStringList(INTERNAL, items.map(({ name }) => name).sort());

/** @type {import("../slots.js").Slot<string[]>} */
const stringsSlot = defineSlot("DOMStringList");

/** https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#domstringlist */
class DOMStringList {
  /** @param {string[]} strings */
  constructor(token = /** @type {unknown} */ (undefined), strings = []) {
    requireInternal(token);
    stringsSlot.set(this, strings);
    for (const [index, value] of strings.entries()) {
      Object.defineProperty(this, index, { value, enumerable: true, configurable: true });
    }
  }

  get length() {
    return stringsSlot.get(this).length;
  }

  /** @param {number} index */
  item(index) {
    requireArguments(arguments.length, 1);
    return stringsSlot.get(this)[index >>> 0] ?? null;
  }

  /** @param {unknown} text */
  contains(text) {
    requireArguments(arguments.length, 1);
    return stringsSlot.get(this).includes(`${text}`);
  }
}

expose({ DOMStringList });
defineIndexedIterator(DOMStringList.prototype);
