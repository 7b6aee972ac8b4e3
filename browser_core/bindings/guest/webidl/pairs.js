// What URLSearchParams, FormData and Headers share: each is a list of name and value pairs.

import { include } from "./index.js";

/** @typedef {[string, any][]} Pairs */

/**
 * Converts a `sequence<sequence<T>>` or a `record<T, T>`.
 * @param {any} init
 * @param {(value: unknown) => string} convert
 * @returns {Pairs}
 */
export function toPairs(init, convert) {
  if (init[Symbol.iterator] == null) {
    const record = new Map();
    for (const key of Object.keys(init)) record.set(convert(key), convert(init[key]));
    return [...record];
  }
  return [...init].map((item) => {
    const pair = typeof item === "object" && item !== null ? [...item] : [];
    if (pair.length !== 2) throw new TypeError("Each pair must be a sequence of two items.");
    return [convert(pair[0]), convert(pair[1])];
  });
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} isRemoved
 */
export function removeWhere(items, isRemoved) {
  let kept = 0;
  for (const item of items) if (!isRemoved(item)) items[kept++] = item;
  items.length = kept;
}

/**
 * Puts the pair in the place of the first of that name, and removes the others.
 * @param {Pairs} pairs
 * @param {Pairs[0]} pair
 */
export function setPair(pairs, pair) {
  const index = pairs.findIndex(([name]) => name === pair[0]);
  pairs[index < 0 ? pairs.length : index] = pair;
  removeWhere(pairs, (other) => other !== pair && other[0] === pair[0]);
}

/**
 * @param {Pairs} pairs
 * @param {string} name
 */
export function valuesOf(pairs, name) {
  return pairs.filter((pair) => pair[0] === name).map((pair) => pair[1]);
}

/**
 * By code unit, and stably.
 * @param {Pairs} pairs
 */
export function sortPairs(pairs) {
  return pairs.sort(([a], [b]) => (a < b ? -1 : Number(a > b)));
}

/**
 * Iteration is live, so the list is read anew at each step.
 * https://webidl.spec.whatwg.org/#js-iterable
 * @param {Function} Interface
 * @param {(object: any) => Pairs} pairsOf
 */
export function definePairIterable(Interface, pairsOf) {
  class PairIterator {
    #index = 0;
    #target;
    #pick;

    /**
     * @param {object} target
     * @param {(pair: Pairs[0]) => unknown} pick
     */
    constructor(target, pick) {
      pairsOf(target);
      this.#target = target;
      this.#pick = pick;
    }

    next() {
      const pair = pairsOf(this.#target)[this.#index];
      if (!pair) return { value: undefined, done: true };
      this.#index++;
      return { value: this.#pick(pair), done: false };
    }
  }
  const iterators = Object.setPrototypeOf(PairIterator.prototype, Iterator.prototype);
  delete iterators.constructor;
  Object.defineProperties(iterators, {
    next: { enumerable: true },
    [Symbol.toStringTag]: { value: `${Interface.name} Iterator`, configurable: true },
  });

  const { prototype } = Interface;
  include(prototype, {
    entries() {
      return new PairIterator(this, ([name, value]) => [name, value]);
    },
    keys() {
      return new PairIterator(this, (pair) => pair[0]);
    },
    values() {
      return new PairIterator(this, (pair) => pair[1]);
    },
    /** @param {Function} callback */
    forEach(callback, thisArg = undefined) {
      if (typeof callback !== "function") throw new TypeError("The callback is not a function.");
      for (let index = 0; index < pairsOf(this).length; index++) {
        const [name, value] = pairsOf(this)[index];
        Reflect.apply(callback, thisArg, [value, name, this]);
      }
    },
  });
  include(prototype, { [Symbol.iterator]: prototype.entries });
}
