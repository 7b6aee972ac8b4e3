// https://streams.spec.whatwg.org/#rs-default-controller-class and its twin for bytes.

import { defineSlot } from "../slots.js";
import { expose, INTERNAL, include, requireInternal } from "../webidl/index.js";
import { requireBytes } from "../encoding/bytes.js";

/** @typedef {import("./source.js").Source} Source */

/** @type {import("../slots.js").Slot<Source>} */
const controlled = defineSlot("ReadableStream controller");

/** @param {Source} source */
export function requireOpen(source) {
  if (!source.acceptsChunks) throw new TypeError("The stream is closed or errored.");
  return source;
}

class ReadableStreamDefaultController {
  /**
   * @param {unknown} token
   * @param {Source} source
   */
  constructor(token, source) {
    requireInternal(token);
    controlled.set(this, source);
  }

  enqueue(chunk = undefined) {
    requireOpen(controlled.get(this)).enqueue(chunk);
  }
}

/** Its view is a scratch buffer, whose bytes are enqueued when the source responds. */
class ReadableStreamBYOBRequest {
  #source;
  /** @type {Uint8Array | null} */
  #view;

  /**
   * @param {unknown} token
   * @param {Source} source
   * @param {number} size
   */
  constructor(token, source, size) {
    requireInternal(token);
    this.#source = source;
    this.#view = new Uint8Array(size);
  }

  get view() {
    return this.#view;
  }

  /** @param {number} bytesWritten */
  respond(bytesWritten) {
    if (this.#view && bytesWritten > this.#view.length) throw new RangeError("Too many bytes.");
    this.#answer(this.#view?.subarray(0, bytesWritten));
  }

  /** @param {ArrayBufferView} view */
  respondWithNewView(view) {
    this.#answer(requireBytes(view));
  }

  /** @param {Uint8Array | undefined} bytes */
  #answer(bytes) {
    if (!this.#view) throw new TypeError("This request has been answered.");
    this.#view = null;
    if (bytes?.length) this.#source.enqueue(bytes);
  }
}

class ReadableByteStreamController {
  #autoAllocateSize;
  /** @type {{ read: object, request: ReadableStreamBYOBRequest } | null} */
  #current = null;

  /**
   * @param {unknown} token
   * @param {Source} source
   * @param {number} autoAllocateSize
   */
  constructor(token, source, autoAllocateSize) {
    requireInternal(token);
    controlled.set(this, source);
    this.#autoAllocateSize = autoAllocateSize;
  }

  get byobRequest() {
    const source = controlled.get(this);
    // After closing, a source still answers the last request, with no bytes.
    const read = source.requests[0] ?? (source.closeRequested ? this.#current?.read : null);
    if (read === this.#current?.read && this.#current?.request.view) return this.#current.request;
    const size = read?.view ? read.view.byteLength - source.queue.total : this.#autoAllocateSize;
    if (!read || !size) return null;
    this.#current = { read, request: new ReadableStreamBYOBRequest(INTERNAL, source, size) };
    return this.#current.request;
  }

  /** @param {ArrayBufferView} chunk */
  enqueue(chunk) {
    if (!ArrayBuffer.isView(chunk) || !chunk.byteLength) {
      throw new TypeError("The chunk must be an ArrayBufferView that is not empty.");
    }
    requireOpen(controlled.get(this)).enqueue(requireBytes(chunk).slice());
  }
}

for (const { prototype } of [ReadableStreamDefaultController, ReadableByteStreamController]) {
  include(prototype, {
    get desiredSize() {
      return controlled.get(this).desiredSize;
    },
    close() {
      requireOpen(controlled.get(this)).close();
    },
    error(error = undefined) {
      controlled.get(this).error(error);
    },
  });
}

/**
 * @param {Source} source
 * @param {number} autoAllocateSize
 */
export function createController(source, autoAllocateSize) {
  return source.isBytes
    ? new ReadableByteStreamController(INTERNAL, source, autoAllocateSize)
    : new ReadableStreamDefaultController(INTERNAL, source);
}

expose({
  ReadableByteStreamController,
  ReadableStreamBYOBRequest,
  ReadableStreamDefaultController,
});
