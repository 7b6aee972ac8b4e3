// https://streams.spec.whatwg.org/#ws

import { defineSlot } from "../slots.js";
import { expose, INTERNAL, requireInternal, toDictionary } from "../webidl/index.js";
import { methodOf, promised, rejected, toStrategy } from "./queue.js";
import { Sink } from "./sink.js";

/** @type {import("../slots.js").Slot<Sink>} */
export const sinkSlot = defineSlot("WritableStream");

/** @param {WritableStream} stream */
function unlocked(stream) {
  const sink = sinkSlot.get(stream);
  if (sink.locked) throw new TypeError("The WritableStream is locked.");
  return sink;
}

class WritableStreamDefaultController {
  #sink;

  /**
   * @param {unknown} token
   * @param {Sink} sink
   */
  constructor(token, sink) {
    requireInternal(token);
    this.#sink = sink;
  }

  get signal() {
    return this.#sink.signal;
  }

  error(error = undefined) {
    this.#sink.error(error);
  }
}

class WritableStream {
  constructor(underlying = undefined, strategy = undefined) {
    if (toDictionary(underlying).type !== undefined) throw new RangeError("The type is not valid.");
    const sink = new Sink(toStrategy(strategy, 1));
    const controller = new WritableStreamDefaultController(INTERNAL, sink);
    const [start, write] = [methodOf(underlying, "start"), methodOf(underlying, "write")];
    sinkSlot.set(this, sink);
    sink.start({
      start: () => start(controller),
      write: (chunk) => write(chunk, controller),
      close: methodOf(underlying, "close"),
      abort: methodOf(underlying, "abort"),
    });
  }

  get locked() {
    return sinkSlot.get(this).locked;
  }

  async abort(reason = undefined) {
    await unlocked(this).abort(reason);
  }

  async close() {
    await unlocked(this).close();
  }

  getWriter() {
    return new WritableStreamDefaultWriter(this);
  }
}

class WritableStreamDefaultWriter {
  #sink;
  /**
   * Stands for both of its promises once the lock is given up.
   * @type {Promise<void> | null}
   */
  #released = null;

  /** @param {WritableStream} stream */
  constructor(stream) {
    this.#sink = sinkSlot.get(stream);
    this.#sink.acquire();
  }

  get #held() {
    if (this.#released) throw new TypeError("The writer was released.");
    return this.#sink;
  }

  get closed() {
    return this.#released ?? this.#sink.closed.promise;
  }

  get ready() {
    return this.#released ?? this.#sink.ready.promise;
  }

  get desiredSize() {
    return this.#held.desiredSize;
  }

  abort(reason = undefined) {
    return promised(() => this.#held.abort(reason));
  }

  close() {
    return promised(() => this.#held.close());
  }

  write(chunk = undefined) {
    return promised(() => this.#held.write(chunk));
  }

  releaseLock() {
    if (this.#released) return;
    const error = new TypeError("The writer was released.");
    this.#released = rejected(error);
    this.#sink.release(error);
  }
}

/**
 * @param {Sink} sink
 * @returns {WritableStream}
 */
export function createWritableStream(sink) {
  const stream = Object.create(WritableStream.prototype);
  sinkSlot.set(stream, sink);
  return stream;
}

expose({ WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter });
