// https://url.spec.whatwg.org/#interface-urlsearchparams

import { defineSlot } from "../slots.js";
import { expose, requireArguments } from "../webidl/index.js";
import { toUSVString } from "../webidl/strings.js";
import {
  definePairIterable,
  removeWhere,
  setPair,
  sortPairs,
  toPairs,
  valuesOf,
} from "../webidl/pairs.js";
import { op } from "../kernel.js";
import { parseUrlencoded } from "./urlencoded.js";

/** @typedef {{ pairs: [string, string][], onChange: ((query: string) => void) | null }} Query */

/** @type {import("../slots.js").Slot<Query>} */
export const querySlot = defineSlot("URLSearchParams");

/**
 * @param {URLSearchParams} params
 * @param {(pairs: [string, string][]) => unknown} change
 */
function update(params, change) {
  const { pairs, onChange } = querySlot.get(params);
  change(pairs);
  onChange?.(op.urlEncode(pairs));
}

/**
 * @param {unknown} name
 * @param {unknown} value Any matches if it is undefined.
 * @returns {(pair: [string, string]) => boolean}
 */
function matching(name, value) {
  const key = toUSVString(name);
  const wanted = value === undefined ? null : toUSVString(value);
  return (pair) => pair[0] === key && (wanted === null || pair[1] === wanted);
}

export class URLSearchParams {
  /** @param {unknown} init */
  constructor(init = "") {
    const pairs =
      Object(init) === init
        ? toPairs(init, toUSVString)
        : parseUrlencoded(toUSVString(init).replace(/^\?/, ""));
    querySlot.set(this, { pairs, onChange: null });
  }

  get size() {
    return querySlot.get(this).pairs.length;
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  append(name, value) {
    requireArguments(arguments.length, 2);
    update(this, (pairs) => pairs.push([toUSVString(name), toUSVString(value)]));
  }

  /** @param {string} name */
  delete(name, value = undefined) {
    requireArguments(arguments.length, 1);
    update(this, (pairs) => removeWhere(pairs, matching(name, value)));
  }

  /** @param {string} name */
  get(name) {
    requireArguments(arguments.length, 1);
    return querySlot.get(this).pairs.find(matching(name, undefined))?.[1] ?? null;
  }

  /** @param {string} name */
  getAll(name) {
    requireArguments(arguments.length, 1);
    return valuesOf(querySlot.get(this).pairs, toUSVString(name));
  }

  /** @param {string} name */
  has(name, value = undefined) {
    requireArguments(arguments.length, 1);
    return querySlot.get(this).pairs.some(matching(name, value));
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  set(name, value) {
    requireArguments(arguments.length, 2);
    update(this, (pairs) => setPair(pairs, [toUSVString(name), toUSVString(value)]));
  }

  sort() {
    update(this, sortPairs);
  }

  toString() {
    return op.urlEncode(querySlot.get(this).pairs);
  }
}

expose({ URLSearchParams });
definePairIterable(URLSearchParams, (params) => querySlot.get(params).pairs);
