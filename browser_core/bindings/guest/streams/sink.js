// The state of a writable stream, its controller and its writer, in one object.
// https://streams.spec.whatwg.org/#ws-all-abstract-ops

import { dependentSignal, signalAbort } from "../dom/abort.js";
import { deferred, ignore, Queue } from "./queue.js";

/**
 * @typedef {object} Algorithms
 * @property {() => unknown} [start]
 * @property {(chunk: any) => unknown} [write]
 * @property {() => unknown} [close]
 * @property {(reason: unknown) => unknown} [abort]
 */

/** @typedef {PromiseWithResolvers<void>} Request */

const NativePromise = Promise;

export class Sink {
  /** @type {"writable" | "erroring" | "errored" | "closed"} */
  state = "writable";
  /** @type {unknown} */
  storedError;
  locked = false;
  signal = dependentSignal([]);
  ready = deferred();
  closed = deferred();
  /** @type {Request | null} */
  closeRequest = null;
  /** @type {Request[]} */
  #writeRequests = [];
  /** @type {{ request: Request, run: () => unknown } | null} */
  #pendingAbort = null;
  /** @type {Algorithms} */
  #algorithms = {};
  #busy = true;
  #hasBackpressure = true;

  /** @param {import("./queue.js").Strategy} strategy */
  constructor(strategy) {
    this.queue = new Queue(strategy);
    this.#updateBackpressure();
  }

  get desiredSize() {
    return this.state === "writable" ? this.queue.room : this.state === "closed" ? 0 : null;
  }

  /** @param {Algorithms} algorithms */
  start(algorithms) {
    this.#algorithms = algorithms;
    this.#await(algorithms.start?.(), null, ignore);
    return this;
  }

  acquire() {
    if (this.locked) throw new TypeError("The WritableStream is locked to another writer.");
    this.locked = true;
  }

  /** @param {unknown} error What the pending promises of the last writer are rejected with. */
  release(error) {
    this.locked = false;
    if (this.state !== "writable" && this.state !== "erroring") return;
    this.closed.reject(error);
    this.closed = deferred();
    if (this.state === "erroring" || !this.#hasBackpressure) return;
    this.ready.reject(error);
    this.ready = deferred();
  }

  /** @param {unknown} chunk */
  write(chunk) {
    if (this.state === "writable" && !this.closeRequest) {
      try {
        this.queue.push(chunk);
      } catch (error) {
        this.error(error);
      }
    }
    if (this.state.startsWith("error")) return NativePromise.reject(this.storedError);
    if (this.closeRequest) return NativePromise.reject(new TypeError("The stream is closed."));
    /** @type {Request} */
    const request = NativePromise.withResolvers();
    this.#writeRequests.push(request);
    this.#updateBackpressure();
    this.#advance();
    return request.promise;
  }

  close() {
    if (this.closeRequest || this.state === "errored") {
      return NativePromise.reject(new TypeError("The stream is already closed or errored."));
    }
    this.closeRequest = NativePromise.withResolvers();
    this.#hasBackpressure = false;
    this.ready.resolve(undefined);
    this.#advance();
    return this.closeRequest.promise;
  }

  /** @param {unknown} reason */
  async abort(reason) {
    if (this.state === "closed" || this.state === "errored") return;
    signalAbort(this.signal, reason);
    const wasErroring = this.state === "erroring";
    this.#pendingAbort ??= {
      request: deferred(),
      run: () =>
        wasErroring ? NativePromise.reject(this.storedError) : this.#algorithms.abort?.(reason),
    };
    const { promise } = this.#pendingAbort.request;
    this.error(reason);
    await promise;
  }

  /** @param {unknown} error */
  error(error) {
    if (this.state !== "writable") return;
    this.state = "erroring";
    this.storedError = error;
    if (!this.#hasBackpressure) this.ready = deferred();
    this.ready.reject(error);
    this.#advance();
  }

  #advance() {
    if (this.#busy) return;
    if (this.state === "erroring") this.#finishErroring();
    else if (this.state !== "writable") return;
    else if (this.queue.items.length) this.#writeNext();
    else if (this.closeRequest) this.#finishClosing();
  }

  #writeNext() {
    this.#busy = true;
    const written = NativePromise.try(this.#algorithms.write ?? ignore, this.queue.items[0].chunk);
    this.#await(written, this.#writeRequests.shift() ?? null, () => {
      this.queue.shift();
      this.#updateBackpressure();
    });
  }

  #finishClosing() {
    this.#busy = true;
    this.#await(NativePromise.try(this.#algorithms.close ?? ignore), this.closeRequest, () => {
      this.state = "closed";
      this.#pendingAbort?.request.resolve();
      this.closed.resolve(undefined);
    });
  }

  #finishErroring() {
    this.state = "errored";
    this.queue.clear();
    for (const request of this.#writeRequests.splice(0)) request.reject(this.storedError);
    const abort = this.#pendingAbort;
    const finish = () => {
      this.closeRequest?.reject(this.storedError);
      this.closed.reject(this.storedError);
    };
    if (!abort) return finish();
    NativePromise.try(abort.run)
      .then(() => abort.request.resolve(), abort.request.reject)
      .then(finish);
  }

  /**
   * @param {unknown} work
   * @param {Request | null} request
   * @param {() => void} onSuccess
   */
  #await(work, request, onSuccess) {
    NativePromise.resolve(work).then(
      () => {
        request?.resolve();
        onSuccess();
        this.#busy = false;
        this.#advance();
      },
      (error) => {
        request?.reject(error);
        if (request && request === this.closeRequest) {
          this.#pendingAbort?.request.reject(error);
          this.#pendingAbort = null;
        }
        this.error(error);
        this.#busy = false;
        this.#advance();
      },
    );
  }

  #updateBackpressure() {
    const isFull = this.queue.room <= 0;
    if (this.state !== "writable" || this.closeRequest || isFull === this.#hasBackpressure) return;
    this.#hasBackpressure = isFull;
    if (isFull) this.ready = deferred();
    else this.ready.resolve(undefined);
  }
}
