// https://w3c.github.io/IndexedDB/#keyrange

import { defineSlot } from "../slots.js";
import { expose, INTERNAL, requireArguments, requireInternal } from "../webidl/index.js";
import { showMembers } from "../webidl/members.js";
import { AFTER, dataError, decodeKey, toKey } from "./keys.js";

/** @typedef {{ low: string, high: string }} Span From `low` up to, but not including, `high`. */
/** @typedef {{ lower?: string, upper?: string, lowerOpen: boolean, upperOpen: boolean }} Bounds */

/** @type {import("../slots.js").Slot<Bounds>} */
export const rangeSlot = defineSlot("IDBKeyRange");

/** @type {Span} */
export const EVERYTHING = { low: "", high: AFTER };

/**
 * https://w3c.github.io/IndexedDB/#convert-a-value-to-a-key-range
 * @param {unknown} query
 * @returns {Span}
 */
export function toSpan(query, isRequired = false) {
  const bounds = rangeSlot.find(query);
  if (bounds) {
    const { lower, upper, lowerOpen, upperOpen } = bounds;
    return {
      low: lower === undefined ? "" : lower + (lowerOpen ? AFTER : ""),
      high: upper === undefined ? AFTER : upper + (upperOpen ? "" : AFTER),
    };
  }
  return (query === undefined || query === null) && !isRequired ? EVERYTHING : only(toKey(query));
}

/** @param {string} key */
export const only = (key) => ({ low: key, high: key + AFTER });

/** @type {(a: Span, b: Span) => Span} */
export const intersect = (a, b) => ({
  low: (a.low > b.low ? a : b).low,
  high: (a.high < b.high ? a : b).high,
});

/** @param {Bounds} bounds */
function createRange(bounds) {
  const range = new IDBKeyRange(INTERNAL);
  rangeSlot.set(range, bounds);
  return range;
}

class IDBKeyRange {
  constructor(token = /** @type {unknown} */ (undefined)) {
    requireInternal(token);
  }

  /** @param {unknown} value */
  static only(value) {
    requireArguments(arguments.length, 1);
    const key = toKey(value);
    return createRange({ lower: key, upper: key, lowerOpen: false, upperOpen: false });
  }

  /** @param {unknown} lower */
  static lowerBound(lower, open = false) {
    requireArguments(arguments.length, 1);
    return createRange({ lower: toKey(lower), lowerOpen: !!open, upperOpen: true });
  }

  /** @param {unknown} upper */
  static upperBound(upper, open = false) {
    requireArguments(arguments.length, 1);
    return createRange({ upper: toKey(upper), lowerOpen: true, upperOpen: !!open });
  }

  /**
   * @param {unknown} from
   * @param {unknown} to
   */
  static bound(from, to, lowerOpen = false, upperOpen = false) {
    requireArguments(arguments.length, 2);
    const [lower, upper] = [toKey(from), toKey(to)];
    if (lower > upper || (lower === upper && (lowerOpen || upperOpen))) {
      throw dataError("The lower bound is not below the upper.");
    }
    return createRange({ lower, upper, lowerOpen: !!lowerOpen, upperOpen: !!upperOpen });
  }

  get lower() {
    const { lower } = rangeSlot.get(this);
    return lower && decodeKey(lower);
  }

  get upper() {
    const { upper } = rangeSlot.get(this);
    return upper && decodeKey(upper);
  }

  /** @param {unknown} value */
  includes(value) {
    requireArguments(arguments.length, 1);
    const [{ low, high }, key] = [toSpan(this), toKey(value)];
    return low <= key && key < high;
  }
}

expose({ IDBKeyRange });
showMembers(IDBKeyRange.prototype, rangeSlot.get, ["lowerOpen", "upperOpen"]);
