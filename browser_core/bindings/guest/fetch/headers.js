// https://fetch.spec.whatwg.org/#headers-class
//
// A request's forbidden headers are not refused here: Python drops them when it is sent.

import { defineSlot } from "../slots.js";
import { expose, isObject, requireArguments } from "../webidl/index.js";
import {
  definePairIterable,
  removeWhere,
  setPair,
  sortPairs,
  toPairs,
  valuesOf,
} from "../webidl/pairs.js";
import { toByteString } from "../webidl/strings.js";
import { getHeader, TOKEN } from "./network.js";

/** @typedef {import("./network.js").HeaderList} HeaderList */

/** @type {import("../slots.js").Slot<{ list: HeaderList, immutable: boolean }>} */
export const headersSlot = defineSlot("Headers");

/** @param {unknown} name */
function toName(name) {
  const text = toByteString(name);
  if (!TOKEN.test(text)) throw new TypeError(`'${text}' is not a valid header name.`);
  return text.toLowerCase();
}

/**
 * @param {unknown} name
 * @param {unknown} value
 * @returns {[string, string]}
 */
export function toHeader(name, value) {
  const key = toName(name);
  const text = toByteString(value).replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, "");
  if (/[\0\n\r]/.test(text)) throw new TypeError(`The value of the header '${key}' is not valid.`);
  return [key, text];
}

/**
 * @param {unknown} init
 * @returns {HeaderList}
 */
export function toHeaderList(init) {
  if (init === undefined) return [];
  if (!isObject(init)) throw new TypeError("The headers are neither a sequence nor a record.");
  return toPairs(init, toByteString).map(([name, value]) => toHeader(name, value));
}

/**
 * https://fetch.spec.whatwg.org/#concept-header-list-sort-and-combine
 * @param {HeaderList} list
 */
export function sortAndCombine(list) {
  /** @type {HeaderList} */
  const combined = [];
  for (const [name, value] of sortPairs([...list])) {
    const last = combined.at(-1);
    if (last?.[0] === name && name !== "set-cookie") last[1] += `, ${value}`;
    else combined.push([name, value]);
  }
  return combined;
}

/** @param {Headers} headers */
function mutableList(headers) {
  const { list, immutable } = headersSlot.get(headers);
  if (immutable) throw new TypeError("The headers are immutable.");
  return list;
}

class Headers {
  constructor(init = undefined) {
    headersSlot.set(this, { list: toHeaderList(init), immutable: false });
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  append(name, value) {
    requireArguments(arguments.length, 2);
    mutableList(this).push(toHeader(name, value));
  }

  /** @param {string} name */
  delete(name) {
    requireArguments(arguments.length, 1);
    const key = toName(name);
    removeWhere(mutableList(this), (header) => header[0] === key);
  }

  /** @param {string} name */
  get(name) {
    requireArguments(arguments.length, 1);
    return getHeader(headersSlot.get(this).list, toName(name));
  }

  getSetCookie() {
    return valuesOf(headersSlot.get(this).list, "set-cookie");
  }

  /** @param {string} name */
  has(name) {
    requireArguments(arguments.length, 1);
    return getHeader(headersSlot.get(this).list, toName(name)) !== null;
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  set(name, value) {
    requireArguments(arguments.length, 2);
    setPair(mutableList(this), toHeader(name, value));
  }
}

/** @param {HeaderList} list Shared with the result, not copied. */
export function createHeaders(list, immutable = false) {
  const headers = new Headers();
  headersSlot.set(headers, { list, immutable });
  return headers;
}

expose({ Headers });
definePairIterable(Headers, (headers) => sortAndCombine(headersSlot.get(headers).list));
