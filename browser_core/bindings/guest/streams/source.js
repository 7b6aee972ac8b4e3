// The state of a readable stream, its controller and its reader, in one object.
// https://streams.spec.whatwg.org/#rs-all-abstract-ops

import { deferred, ignore, Queue } from "./queue.js";

/**
 * @typedef {object} ReadRequest
 * @property {(result: { value: any, done: boolean }) => void} resolve
 * @property {(error: unknown) => void} reject
 * @property {boolean} bringsView Whether the reader has a buffer of its own.
 */

/**
 * @typedef {object} Algorithms
 * @property {() => unknown} [start]
 * @property {() => unknown} [pull]
 * @property {(reason: unknown) => unknown} [cancel]
 */

const NativePromise = Promise;

export class Source {
  /** @type {"readable" | "closed" | "errored"} */
  state = "readable";
  /** @type {unknown} */
  storedError;
  disturbed = false;
  closeRequested = false;
  /**
   * The `closed` promise of the reader that holds the lock.
   * @type {PromiseWithResolvers<void> | null}
   */
  lock = null;
  /** @type {ReadRequest[]} */
  requests = [];
  /** @type {Algorithms} */
  #algorithms = {};
  #busy = true;
  #pullAgain = false;

  /** @param {import("./queue.js").Strategy} strategy */
  constructor(strategy) {
    this.queue = new Queue(strategy);
  }

  get acceptsChunks() {
    return this.state === "readable" && !this.closeRequested;
  }

  get desiredSize() {
    return this.state === "readable" ? this.queue.room : this.state === "closed" ? 0 : null;
  }

  get wantsChunks() {
    return this.acceptsChunks && (this.requests.length > 0 || this.queue.room > 0);
  }

  /** @param {Algorithms} algorithms */
  start(algorithms) {
    this.#algorithms = algorithms;
    this.#pullAgain = true;
    this.#await(algorithms.start?.());
    return this;
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    if (!this.acceptsChunks) return;
    if (this.requests.length) {
      this.requests.shift()?.resolve({ value: chunk, done: false });
    } else {
      try {
        this.queue.push(chunk);
      } catch (error) {
        this.error(error);
        throw error;
      }
    }
    this.advance();
  }

  close() {
    if (!this.acceptsChunks) return;
    this.closeRequested = true;
    this.advance();
  }

  /** Closes it for the browser's own source, which has no `byobRequest` to answer afterwards. */
  end() {
    this.close();
  }

  /** @param {unknown} error */
  error(error) {
    if (this.state !== "readable") return;
    this.state = "errored";
    this.storedError = error;
    this.queue.clear();
    this.lock?.reject(error);
    for (const request of this.requests.splice(0)) request.reject(error);
  }

  /** @param {unknown} reason */
  async cancel(reason) {
    this.disturbed = true;
    if (this.state === "errored") throw this.storedError;
    if (this.state === "closed") return;
    this.#finish();
    await this.#algorithms.cancel?.(reason);
  }

  acquire() {
    if (this.lock) throw new TypeError("The ReadableStream is locked to another reader.");
    this.lock = deferred();
    if (this.state === "closed") this.lock.resolve();
    if (this.state === "errored") this.lock.reject(this.storedError);
    return this.lock.promise;
  }

  release() {
    const error = new TypeError("The reader was released.");
    this.lock?.reject(error);
    this.lock = null;
    for (const request of this.requests.splice(0)) request.reject(error);
    return error;
  }

  /** @returns {Promise<{ value: any, done: boolean }>} */
  read(bringsView = false) {
    this.disturbed = true;
    return new NativePromise((resolve, reject) => {
      if (this.state === "errored") return reject(this.storedError);
      this.requests.push({ resolve, reject, bringsView });
      this.advance();
    });
  }

  /** Answers the reads that can be answered, and then closes or pulls. */
  advance() {
    this.answerRequests();
    if (this.state === "errored") return;
    const isDrained = this.closeRequested && !this.queue.items.length;
    if (this.state === "closed" || isDrained) this.#finish();
    else this.#pullIfNeeded();
  }

  answerRequests() {
    const { queue, requests } = this;
    while (requests.length && queue.items.length) {
      requests.shift()?.resolve({ value: queue.shift(), done: false });
    }
  }

  /** A reader that brought a view waits for the source to give it back. */
  #finish() {
    this.state = "closed";
    this.queue.clear();
    this.lock?.resolve();
    if (this.requests[0]?.bringsView) return;
    for (const { resolve } of this.requests.splice(0)) resolve({ value: undefined, done: true });
  }

  #pullIfNeeded() {
    if (!this.wantsChunks) return;
    this.#pullAgain = this.#busy;
    if (this.#busy) return;
    this.#busy = true;
    this.#await(NativePromise.try(this.#algorithms.pull ?? ignore));
  }

  /** @param {unknown} work */
  #await(work) {
    NativePromise.resolve(work).then(
      () => {
        this.#busy = false;
        if (this.#pullAgain) this.#pullIfNeeded();
      },
      (error) => this.error(error),
    );
  }
}
