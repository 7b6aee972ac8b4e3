// The state of a readable byte stream and its controller.
// https://streams.spec.whatwg.org/#rbs-controller-abstract-ops

import { engine, realm } from "../kernel.js";
import { measureChunk } from "./queue.js";
import { Source } from "./source.js";

/**
 * https://streams.spec.whatwg.org/#pull-into-descriptor
 * @typedef {object} PullInto
 * @property {ArrayBuffer} buffer
 * @property {number} capacity That of the buffer, which the source may have detached.
 * @property {number} offset
 * @property {number} length
 * @property {number} filled
 * @property {number} least
 * @property {any} View
 * @property {boolean} isAbandoned Whether its reader has been released.
 */

/** @param {ArrayBufferLike} buffer */
const transfer = (buffer) => /** @type {ArrayBuffer} */ (buffer).transferToFixedLength();

/** @param {PullInto} pull */
const unitOf = ({ View }) => View.BYTES_PER_ELEMENT ?? 1;

/** @param {ArrayBufferView} view */
const constructorOf = (view) => realm.global[engine.className(view)];

/** Of whichever realm. @param {Source} source */
export const isByteSource = (source) => "pulls" in source;

export class ByteSource extends Source {
  /** @type {PullInto[]} */
  pulls = [];
  /** What the controller has handed out for the first of those. @type {{ view: Uint8Array | null } | null} */
  #request = null;
  #autoAllocateSize;

  constructor(highWaterMark = 0, autoAllocateSize = 0) {
    super({ highWaterMark, size: measureChunk });
    this.#autoAllocateSize = autoAllocateSize;
  }

  get request() {
    const [pull] = this.pulls;
    if (pull)
      this.#request ??= {
        view: new Uint8Array(pull.buffer, pull.offset + pull.filled, pull.length - pull.filled),
      };
    return this.#request;
  }

  #withdrawRequest() {
    if (this.#request) this.#request.view = null;
    this.#request = null;
  }

  /**
   * It takes the chunk as it is. A page's is transferred first.
   * @param {Uint8Array} chunk
   */
  enqueue(chunk) {
    if (!this.acceptsChunks) return;
    const [pull] = this.pulls;
    if (pull) {
      if (pull.buffer.detached) throw new TypeError("The BYOB request's buffer is detached.");
      this.#withdrawRequest();
      pull.buffer = transfer(pull.buffer);
      if (pull.isAbandoned) this.#salvage();
    }
    this.queue.push(chunk);
    this.advance();
  }

  close() {
    const [pull] = this.pulls;
    if (this.acceptsChunks && !this.queue.total && pull && pull.filled % unitOf(pull)) {
      const error = new TypeError("The stream ends within an element of the reader's view.");
      this.error(error);
      throw error;
    }
    super.close();
  }

  end() {
    try {
      this.close();
    } catch {
      // Its reader has the error.
    }
    if (this.state === "closed" && this.pulls.length) this.respond(0);
  }

  /** @param {unknown} error */
  error(error) {
    if (this.state === "readable") this.#dropPulls();
    super.error(error);
  }

  release() {
    this.pulls = this.pulls.slice(0, 1).map((pull) => ({ ...pull, isAbandoned: true }));
    return super.release();
  }

  /** @param {unknown} reason */
  cancel(reason) {
    if (this.state === "readable") {
      this.#dropPulls();
      for (const request of this.requests) request.bringsView = false;
    }
    return super.cancel(reason);
  }

  #dropPulls() {
    this.#withdrawRequest();
    this.pulls = [];
  }

  read() {
    const length = this.#autoAllocateSize;
    if (length && this.state === "readable" && !this.queue.total) {
      const buffer = new ArrayBuffer(length);
      this.pulls.push({
        buffer,
        capacity: length,
        offset: 0,
        length,
        filled: 0,
        least: 1,
        View: Uint8Array,
        isAbandoned: false,
      });
    }
    return super.read();
  }

  /**
   * https://streams.spec.whatwg.org/#readable-byte-stream-controller-pull-into
   * @param {ArrayBufferView} view
   * @param {number} least In bytes.
   */
  readInto(view, least = 1) {
    if (this.state === "errored") return super.read();
    const [{ byteOffset: offset, byteLength: length }, View] = [view, constructorOf(view)];
    const buffer = transfer(view.buffer);
    if (this.state === "closed" && !this.requests.length) {
      this.disturbed = true;
      return Promise.resolve({ value: new View(buffer, offset, 0), done: true });
    }
    least = Math.max(least, View.BYTES_PER_ELEMENT ?? 1);
    this.pulls.push({
      buffer,
      capacity: buffer.byteLength,
      offset,
      length,
      filled: 0,
      least,
      View,
      isAbandoned: false,
    });
    return super.read(true);
  }

  /**
   * https://streams.spec.whatwg.org/#readable-byte-stream-controller-respond
   * @param {number} count
   * @param {{ buffer: ArrayBuffer, byteOffset: number }} [view] In place of the request's own.
   */
  respond(count, view) {
    const [pull] = this.pulls;
    if ((this.state === "closed") !== (count === 0)) {
      throw new TypeError("A closed stream answers with no bytes, and an open one with some.");
    }
    if (pull.filled + count > pull.length) throw new RangeError("The view has no room for that.");
    if (
      view &&
      (view.byteOffset !== pull.offset + pull.filled || view.buffer.byteLength !== pull.capacity)
    ) {
      throw new RangeError("The view is not of the request's region.");
    }
    pull.buffer = transfer((view ?? pull).buffer);
    this.#withdrawRequest();
    if (this.state === "closed") {
      if (pull.isAbandoned) this.pulls.shift();
      while (this.requests[0]?.bringsView) this.#commit();
      return;
    }
    pull.filled += count;
    if (pull.isAbandoned) {
      this.#salvage();
    } else if (pull.filled >= pull.least) {
      const rest = pull.filled % unitOf(pull);
      pull.filled -= rest;
      if (rest)
        this.queue.push(new Uint8Array(pull.buffer, pull.offset + pull.filled, rest).slice());
      this.#commit();
    }
    this.advance();
  }

  /** Keeps for the next reader what was written for the last. */
  #salvage() {
    const [{ buffer, offset, filled }] = this.pulls.splice(0, 1);
    if (filled) this.queue.push(new Uint8Array(buffer, offset, filled).slice());
  }

  #commit() {
    const [pull] = this.pulls.splice(0, 1);
    const value = new pull.View(transfer(pull.buffer), pull.offset, pull.filled / unitOf(pull));
    this.requests.shift()?.resolve({ value, done: this.state === "closed" });
  }

  answerRequests() {
    const { queue, requests } = this;
    while (requests.length && queue.total) {
      if (!requests[0].bringsView) {
        this.pulls.shift();
        requests.shift()?.resolve({ value: queue.shift(), done: false });
      } else if (this.#fill(this.pulls[0])) {
        this.#commit();
      } else if (this.closeRequested) {
        this.error(new TypeError("The stream ends before the reader's view is filled."));
      }
    }
  }

  /**
   * Whether it is then ready.
   * https://streams.spec.whatwg.org/#readable-byte-stream-controller-fill-pull-into-descriptor-from-queue
   * @param {PullInto} pull
   */
  #fill(pull) {
    const { queue } = this;
    const most = Math.min(pull.filled + queue.total, pull.length);
    const aligned = most - (most % unitOf(pull));
    const end = aligned >= pull.least ? aligned : most;
    while (pull.filled < end) {
      const [head] = queue.items;
      const part = head.chunk.subarray(0, end - pull.filled);
      new Uint8Array(pull.buffer).set(part, pull.offset + pull.filled);
      pull.filled += part.length;
      head.chunk = head.chunk.subarray(part.length);
      head.size -= part.length;
      queue.total -= part.length;
      if (head.size === 0) queue.shift();
    }
    return aligned >= pull.least;
  }
}
