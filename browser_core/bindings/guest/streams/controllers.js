// https://streams.spec.whatwg.org/#rs-default-controller-class and its twin for bytes.

import { defineSlot } from "../slots.js";
import {
  expose,
  INTERNAL,
  include,
  requireInternal,
  sameObject,
  toEnforcedInteger,
} from "../webidl/index.js";
import { isByteSource } from "./byte-source.js";

/** @typedef {import("./source.js").Source} Source */
/** @typedef {import("./byte-source.js").ByteSource} ByteSource */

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

/**
 * @param {unknown} view
 * @returns {ArrayBufferView<ArrayBuffer>}
 */
function toAttachedView(view) {
  if (!ArrayBuffer.isView(view) || /** @type {ArrayBuffer} */ (view.buffer).detached) {
    throw new TypeError("The value is not a view of an attached buffer.");
  }
  return /** @type {any} */ (view);
}

class ReadableStreamBYOBRequest {
  #source;
  #request;

  /**
   * @param {unknown} token
   * @param {ByteSource} source
   * @param {{ view: Uint8Array | null }} request
   */
  constructor(token, source, request) {
    requireInternal(token);
    this.#source = source;
    this.#request = request;
  }

  get view() {
    return this.#request.view;
  }

  /** @param {number} bytesWritten */
  respond(bytesWritten) {
    const count = toEnforcedInteger(bytesWritten, 2 ** 53 - 1);
    toAttachedView(this.#request.view);
    this.#source.respond(count);
  }

  /** @param {unknown} given */
  respondWithNewView(given) {
    const { buffer, byteOffset, byteLength } = toAttachedView(given);
    if (!this.#request.view) throw new TypeError("This request has been answered.");
    this.#source.respond(byteLength, { buffer, byteOffset });
  }
}

class ReadableByteStreamController {
  #source;

  /**
   * @param {unknown} token
   * @param {ByteSource} source
   */
  constructor(token, source) {
    requireInternal(token);
    controlled.set(this, source);
    this.#source = source;
  }

  get byobRequest() {
    const { request } = this.#source;
    const create = () =>
      new ReadableStreamBYOBRequest(INTERNAL, this.#source, request ?? { view: null });
    return request && sameObject(request, "handle", create);
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    const { buffer, byteOffset, byteLength } = toAttachedView(chunk);
    if (byteLength === 0) throw new TypeError("The chunk is empty.");
    requireOpen(this.#source).enqueue(
      new Uint8Array(buffer.transferToFixedLength(), byteOffset, byteLength),
    );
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

/** @param {Source} source */
export function createController(source) {
  return isByteSource(source)
    ? new ReadableByteStreamController(INTERNAL, /** @type {ByteSource} */ (source))
    : new ReadableStreamDefaultController(INTERNAL, source);
}

expose({
  ReadableByteStreamController,
  ReadableStreamBYOBRequest,
  ReadableStreamDefaultController,
});
