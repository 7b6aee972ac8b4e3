// https://streams.spec.whatwg.org/#queue-with-sizes, and the strategies that size it.

import { expose, toCallback, toDictionary } from "../webidl/index.js";

/** @typedef {{ highWaterMark: number, size: Function }} Strategy */

const NativePromise = Promise;

export function ignore() {}

/**
 * A promise that can be settled from outside, and whose rejection nobody has to handle.
 * @returns {PromiseWithResolvers<any>}
 */
export function deferred() {
  const result = NativePromise.withResolvers();
  result.promise.catch(ignore);
  return result;
}

/** @param {unknown} error */
export function rejected(error) {
  const { promise, reject } = deferred();
  reject(error);
  return promise;
}

/**
 * Unlike an async function's, the promise is the action's own, and so settles no later.
 * @param {() => Promise<unknown>} action
 */
export function promised(action) {
  try {
    return action();
  } catch (error) {
    return NativePromise.reject(error);
  }
}

/**
 * A method of an underlying source, sink or transformer, as a function. It may be missing.
 * @param {any} owner
 * @param {string} name
 * @returns {(...values: any[]) => unknown}
 */
export function methodOf(owner, name) {
  const method = toDictionary(owner)[name];
  return method === undefined ? ignore : toCallback(method).bind(owner);
}

/**
 * @param {unknown} given
 * @param {number} defaultMark
 * @returns {Strategy}
 */
export function toStrategy(given, defaultMark) {
  const { highWaterMark = defaultMark, size = countChunk } = toDictionary(given);
  const measure = toCallback(size);
  if (!(+highWaterMark >= 0)) throw new RangeError("The highWaterMark is not valid.");
  return { highWaterMark: +highWaterMark, size: measure };
}

export class Queue {
  /** @type {{ chunk: any, size: number }[]} */
  items = [];
  total = 0;

  /** @param {Strategy} strategy */
  constructor(strategy) {
    this.strategy = strategy;
  }

  get room() {
    return this.strategy.highWaterMark - this.total;
  }

  /** @param {unknown} chunk */
  push(chunk, size = Number(this.strategy.size.call(undefined, chunk))) {
    if (!(size >= 0 && size < Infinity)) throw new RangeError("The chunk's size is not valid.");
    this.items.push({ chunk, size });
    this.total += size;
  }

  shift() {
    const { chunk, size } = this.items.splice(0, 1)[0];
    this.total = Math.max(0, this.total - size);
    return chunk;
  }

  clear() {
    this.items = [];
    this.total = 0;
  }
}

function countChunk() {
  return 1;
}

/** @param {ArrayBufferView} chunk */
export function measureChunk(chunk) {
  return chunk.byteLength;
}

/** @param {Function} size */
function defineStrategy(size) {
  return class {
    #highWaterMark;

    /** @param {unknown} init */
    constructor(init) {
      const { highWaterMark } = toDictionary(init);
      if (highWaterMark === undefined) throw new TypeError("The highWaterMark is required.");
      this.#highWaterMark = +highWaterMark;
    }

    get highWaterMark() {
      return this.#highWaterMark;
    }

    get size() {
      return size;
    }
  };
}

expose({
  ByteLengthQueuingStrategy: defineStrategy(measureChunk),
  CountQueuingStrategy: defineStrategy(countChunk),
});
