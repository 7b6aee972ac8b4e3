// https://dom.spec.whatwg.org/#interface-domtokenlist

import { op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import {
  defineIndexedIterator,
  expose,
  INTERNAL,
  requireArguments,
  requireInternal,
  sameObject,
  toDOMString,
} from "../webidl/index.js";
import { defineLegacyObject } from "./legacy-objects.js";
import { idOf } from "./wrappers.js";

/** @typedef {{ element: object, id: number, attribute: string, supported?: readonly string[] }} State */

/** @type {import("../slots.js").Slot<State>} */
const slot = defineSlot("DOMTokenList");

/** @param {State} state */
function tokensOf({ id, attribute }) {
  return op.listTokens(id, attribute);
}

class DOMTokenList {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
  }

  get length() {
    return tokensOf(slot.get(this)).length;
  }

  /** @param {number} index */
  item(index) {
    requireArguments(arguments.length, 1);
    return tokensOf(slot.get(this))[index >>> 0] ?? null;
  }

  /** @param {string} token */
  contains(token) {
    requireArguments(arguments.length, 1);
    const { id, attribute } = slot.get(this);
    return op.containsToken(id, attribute, `${token}`);
  }

  /** @param {string[]} tokens */
  add(...tokens) {
    const { id, attribute } = slot.get(this);
    op.addTokens(id, attribute, tokens.map(toDOMString));
  }

  /** @param {string[]} tokens */
  remove(...tokens) {
    const { id, attribute } = slot.get(this);
    op.removeTokens(id, attribute, tokens.map(toDOMString));
  }

  /**
   * @param {string} token
   * @param {boolean} [force]
   */
  toggle(token, force = undefined) {
    requireArguments(arguments.length, 1);
    const { id, attribute } = slot.get(this);
    return op.toggleToken(id, attribute, `${token}`, force === undefined ? null : !!force);
  }

  /**
   * @param {string} token
   * @param {string} newToken
   */
  replace(token, newToken) {
    requireArguments(arguments.length, 2);
    const { id, attribute } = slot.get(this);
    return op.replaceToken(id, attribute, `${token}`, `${newToken}`);
  }

  /** @param {string} token */
  supports(token) {
    requireArguments(arguments.length, 1);
    const { attribute, supported } = slot.get(this);
    if (!supported) throw new TypeError(`The attribute '${attribute}' has no supported tokens.`);
    return supported.includes(`${token}`.replace(/[A-Z]/g, (letter) => letter.toLowerCase()));
  }

  get value() {
    const { id, attribute } = slot.get(this);
    return op.plainAttribute(id, attribute) ?? "";
  }

  set value(value) {
    const { id, attribute } = slot.get(this);
    op.setPlainAttribute(id, attribute, `${value}`);
  }

  toString() {
    const { id, attribute } = slot.get(this);
    return op.plainAttribute(id, attribute) ?? "";
  }
}

expose({ DOMTokenList });
defineIndexedIterator(DOMTokenList.prototype, true);

const createTokenList = defineLegacyObject(slot, {
  length: (state) => tokensOf(state).length,
  item: (state, index) => tokensOf(state)[index],
});

/**
 * The same list each time for one element and attribute.
 * @param {object} element
 * @param {string} attribute
 * @param {readonly string[]} [supported]
 */
export function tokenList(element, attribute, supported) {
  const id = idOf(element);
  return sameObject(element, `tokens ${attribute}`, () =>
    createTokenList(new DOMTokenList(INTERNAL), { element, id, attribute, supported }),
  );
}
