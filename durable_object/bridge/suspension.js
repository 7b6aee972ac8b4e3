// Lets a script wait for the network, by JavaScript Promise Integration.
// https://github.com/WebAssembly/js-promise-integration
//
// That suspends only frames of WebAssembly. So a script can wait only in an outermost call from
// Python, while no function of the bridge is between the two. Python then waits in its turn.

/** @import { Value } from "./heap.js" */
/** @import { Machine } from "./machine.js" */

/**
 * A computation that yields a promise whenever it has to wait.
 * @template T
 * @typedef {Generator<Promise<unknown>, T, any>} Steps
 */

const { promising, Suspending } = /** @type {any} */ (WebAssembly);
/** QuickJS's mark for a variable that has no value yet, which nothing returns. */
const UNFINISHED = 4n << 32n;

/**
 * @template T
 * @param {Steps<T>} steps
 * @returns {T | Promise<T>} A promise only if it had to wait.
 */
export function drive(steps, step = steps.next()) {
  if (step.done) return step.value;
  return step.value.then(
    (value) => drive(steps, steps.next(value)),
    (error) => drive(steps, steps.throw(error)),
  );
}

export class Suspension {
  /** Whether Python is able to wait in this call. */
  isAllowed = false;
  /** How many functions of the bridge are running guest code themselves. */
  #barriers = 0;
  #isResumable = false;
  /** @type {Record<string, Function>} */
  #entries = {};
  #wait = /** @type {PromiseWithResolvers<void> | null} */ (null);
  #machine;

  /** The engine's import, which returns when `resume` is called. */
  suspend = new Suspending(() => this.#wait?.promise);

  /** @param {Machine} machine */
  constructor(machine) {
    this.#machine = machine;
  }

  /**
   * Calls one of the engine's `run_` functions, which put their result at an address.
   * @param {string} name
   * @param {unknown[]} values
   * @returns {Steps<Value>}
   */
  *run(name, ...values) {
    const { api, heap, depth } = this.#machine;
    if (depth > 1 || this.#barriers > 0 || !this.isAllowed) {
      api[name](heap.scratch, ...values);
      return heap.values[heap.scratch >> 3];
    }
    // Its promise is never settled at once, so the result tells whether it has finished.
    const cell = heap.scratch + 16;
    heap.values[cell >> 3] = UNFINISHED;
    this.#entries[name] ??= promising(api[name]);
    this.#isResumable = true;
    const finished = this.#entries[name](cell, ...values);
    if (heap.values[cell >> 3] === UNFINISHED) yield finished;
    this.#isResumable = false;
    return heap.values[cell >> 3];
  }

  /**
   * For guest code that the bridge needs the result of at once.
   * @param {Steps<Value>} steps
   */
  withoutWaiting(steps) {
    this.#barriers++;
    const { value } = steps.next();
    this.#barriers--;
    return /** @type {Value} */ (value);
  }

  /** Whether the running script can be suspended, as it then will be. */
  prepare() {
    const isPossible = this.#isResumable && this.#machine.depth === 1 && this.#barriers === 0;
    if (isPossible) this.#wait = Promise.withResolvers();
    return isPossible;
  }

  resume() {
    this.#machine.readings.forget();
    this.#wait?.resolve();
  }
}
