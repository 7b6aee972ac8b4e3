// The state of a readable stream, its controller and its reader, in one object.
// https://streams.spec.whatwg.org/#rs-all-abstract-ops
//
// Unlike the standard, a byte stream copies into a reader's buffer, and detaches none.

import { engine } from "../kernel.js";
import { deferred, ignore, measureChunk, Queue } from "./queue.js";

/**
 * @typedef {object} ReadRequest
 * @property {(result: { value: any, done: boolean }) => void} resolve
 * @property {(error: unknown) => void} reject
 * @property {any} view The reader's own buffer, if it brought one.
 * @property {number} leastBytes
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
  constructor(strategy, isBytes = false) {
    this.queue = new Queue(isBytes ? { ...strategy, size: measureChunk } : strategy);
    this.isBytes = isBytes;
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
    if (this.requests.length && !this.requests[0].view) {
      this.requests.shift()?.resolve({ value: chunk, done: false });
    } else {
      try {
        this.queue.push(chunk);
      } catch (error) {
        this.error(error);
        throw error;
      }
    }
    this.#advance();
  }

  close() {
    if (!this.acceptsChunks) return;
    this.closeRequested = true;
    this.#advance();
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

  /**
   * @param {any} view
   * @returns {Promise<{ value: any, done: boolean }>}
   */
  read(view = null, leastBytes = 1) {
    this.disturbed = true;
    return new NativePromise((resolve, reject) => {
      if (this.state === "errored") return reject(this.storedError);
      this.requests.push({ resolve, reject, view, leastBytes });
      this.#advance();
    });
  }

  /** Answers the reads that can be answered, and then closes or pulls. */
  #advance() {
    const { queue, requests } = this;
    while (requests.length && queue.items.length) {
      const { view, leastBytes, resolve } = requests[0];
      if (view && queue.total < leastBytes && !this.closeRequested) break;
      requests.shift();
      resolve({ value: view ? this.#fill(view) : queue.shift(), done: false });
    }
    if (this.state === "closed" || (this.closeRequested && !queue.items.length)) this.#finish();
    else this.#pullIfNeeded();
  }

  /** @param {any} view */
  #fill(view) {
    const { queue } = this;
    const unit = view.BYTES_PER_ELEMENT ?? 1;
    const count = Math.floor(Math.min(view.byteLength, queue.total) / unit);
    const target = new Uint8Array(view.buffer, view.byteOffset, count * unit);
    if (count === 0) queue.clear();
    for (let filled = 0; filled < target.length; ) {
      const [head] = queue.items;
      const part = head.chunk.subarray(0, target.length - filled);
      target.set(part, filled);
      filled += part.length;
      head.chunk = head.chunk.subarray(part.length);
      head.size -= part.length;
      queue.total -= part.length;
      if (head.size === 0) queue.shift();
    }
    return startOf(view, count);
  }

  #finish() {
    this.state = "closed";
    this.queue.clear();
    this.lock?.resolve();
    for (const { resolve, view } of this.requests.splice(0)) {
      resolve({ value: view ? startOf(view, 0) : undefined, done: true });
    }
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

/**
 * @param {any} view
 * @param {number} count
 */
function startOf(view, count) {
  const isDataView = engine.className(view) === "DataView";
  return isDataView ? new DataView(view.buffer, view.byteOffset, count) : view.subarray(0, count);
}

/**
 * https://streams.spec.whatwg.org/#readable-stream-tee
 * @param {Source} source
 */
export function teeSource(source) {
  const closed = source.acquire();
  const cancelled = deferred();
  /** @type {unknown[]} */
  const reasons = [];
  let cancellations = 0;
  let reading = false;

  async function pull() {
    if (reading) return;
    reading = true;
    do {
      const { value, done } = await source.read();
      for (const [index, branch] of branches.entries()) {
        if (done) branch.close();
        else branch.enqueue(index && source.isBytes ? value.slice() : value);
      }
      if (done && cancellations < 2) cancelled.resolve(undefined);
    } while (branches.some((branch) => branch.wantsChunks));
    reading = false;
  }

  const strategy = { highWaterMark: source.isBytes ? 0 : 1, size: () => 1 };
  const branches = [0, 1].map((index) =>
    new Source(strategy, source.isBytes).start({
      pull,
      cancel(reason) {
        reasons[index] = reason;
        if (++cancellations === 2) cancelled.resolve(source.cancel(reasons));
        return cancelled.promise;
      },
    }),
  );
  closed.catch((error) => {
    for (const branch of branches) branch.error(error);
    cancelled.resolve(undefined);
  });
  return branches;
}
