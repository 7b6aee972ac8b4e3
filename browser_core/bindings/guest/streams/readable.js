// https://streams.spec.whatwg.org/#rs

import { defineSlot } from "../slots.js";
import {
  expose,
  include,
  toDictionary,
  toEnforcedInteger,
  toEnumeration,
} from "../webidl/index.js";
import { ByteSource, isByteSource } from "./byte-source.js";
import { createController } from "./controllers.js";
import { pipe } from "./pipe.js";
import { ignore, methodOf, rejected, toStrategy } from "./queue.js";
import { Source } from "./source.js";
import { teeSource } from "./tee.js";
import { sinkSlot } from "./writable.js";

/** @type {import("../slots.js").Slot<Source>} */
export const sourceSlot = defineSlot("ReadableStream");
/** @type {import("../slots.js").Slot<{ source: Source | null, closed: Promise<void> }>} */
const readerSlot = defineSlot("ReadableStream reader");

const NativePromise = Promise;

/** @type {(strategy: unknown, chunkSize: unknown) => ByteSource} */
function createByteSource(strategy, chunkSize) {
  const size = chunkSize === undefined ? null : toEnforcedInteger(chunkSize, 2 ** 53 - 1);
  if (toDictionary(strategy).size !== undefined) throw new RangeError("Bytes have their own size.");
  if (size === 0) throw new TypeError("The autoAllocateChunkSize must be more than 0.");
  return new ByteSource(toStrategy(strategy, 0).highWaterMark, size ?? 0);
}

class ReadableStream {
  constructor(underlying = undefined, strategy = undefined) {
    if (underlying === null) throw new TypeError("The underlying source is not an object.");
    const { type, autoAllocateChunkSize } = toDictionary(underlying);
    const isBytes = type !== undefined && !!toEnumeration(type, ["bytes"]);
    const source = isBytes
      ? createByteSource(strategy, autoAllocateChunkSize)
      : new Source(toStrategy(strategy, 1));
    const controller = createController(source);
    const [start, pull] = [methodOf(underlying, "start"), methodOf(underlying, "pull")];
    sourceSlot.set(this, source);
    source.start({
      start: () => start(controller),
      pull: () => pull(controller),
      cancel: methodOf(underlying, "cancel"),
    });
  }

  get locked() {
    return sourceSlot.get(this).lock !== null;
  }

  async cancel(reason = undefined) {
    const source = sourceSlot.get(this);
    if (source.lock) throw new TypeError("The ReadableStream is locked.");
    await source.cancel(reason);
  }

  getReader(options = undefined) {
    const { mode } = toDictionary(options);
    if (mode === undefined) return new ReadableStreamDefaultReader(this);
    toEnumeration(mode, ["byob"]);
    return new ReadableStreamBYOBReader(this);
  }

  /** @param {unknown} transform */
  pipeThrough(transform, options = undefined) {
    const { readable, writable } = toDictionary(transform);
    sourceSlot.get(readable);
    pipe(sourceSlot.get(this), sinkSlot.get(writable), options).catch(ignore);
    return readable;
  }

  /** @param {unknown} destination */
  async pipeTo(destination, options = undefined) {
    await pipe(sourceSlot.get(this), sinkSlot.get(destination), options);
  }

  tee() {
    return teeSource(sourceSlot.get(this)).map(createReadableStream);
  }

  values(options = undefined) {
    return new ChunkIterator(sourceSlot.get(this), !toDictionary(options).preventCancel);
  }
}

/** https://streams.spec.whatwg.org/#rs-asynciterator */
class ChunkIterator {
  /** Null once it has finished. @type {Source | null} */
  #source;
  #cancels;
  /** @type {Promise<unknown> | null} */
  #ongoing = null;

  /**
   * @param {Source} source
   * @param {boolean} cancels
   */
  constructor(source, cancels) {
    source.acquire();
    this.#source = source;
    this.#cancels = cancels;
  }

  next() {
    return this.#inTurn(async (source) => {
      let result = { value: undefined, done: true };
      try {
        if (source) result = await source.read();
        return result;
      } finally {
        if (result.done) this.#finish();
      }
    });
  }

  /** @param {unknown} value */
  return(value) {
    return this.#inTurn(async (source) => {
      this.#finish();
      if (this.#cancels) await source?.cancel(value);
      return { value, done: true };
    });
  }

  /** @param {(source: Source | null) => Promise<unknown>} step */
  #inTurn(step) {
    const run = () => step(this.#source);
    this.#ongoing = this.#ongoing ? this.#ongoing.then(run, run) : run();
    return this.#ongoing;
  }

  #finish() {
    this.#source?.release();
    this.#source = null;
  }
}

const asyncGenerators = Object.getPrototypeOf(async function* () {}).prototype;
Object.setPrototypeOf(ChunkIterator.prototype, Object.getPrototypeOf(asyncGenerators));

/** @param {object} reader */
function heldBy(reader) {
  const { source } = readerSlot.get(reader);
  if (!source) throw new TypeError("The reader was released.");
  return source;
}

class ReadableStreamDefaultReader {
  /** @param {ReadableStream} stream */
  constructor(stream) {
    const source = sourceSlot.get(stream);
    readerSlot.set(this, { source, closed: source.acquire() });
  }

  read() {
    return readerSlot.find(this)?.source?.read() ?? NativePromise.try(heldBy, this);
  }
}

class ReadableStreamBYOBReader {
  /** @param {ReadableStream} stream */
  constructor(stream) {
    const source = sourceSlot.get(stream);
    if (!isByteSource(source)) throw new TypeError("Only a byte stream can have a BYOB reader.");
    readerSlot.set(this, { source, closed: source.acquire() });
  }

  /** @param {ArrayBufferView & { BYTES_PER_ELEMENT?: number }} view */
  async read(view, options = undefined) {
    if (!ArrayBuffer.isView(view) || !view.byteLength) throw new TypeError("The view is empty.");
    const least = toEnforcedInteger(toDictionary(options).min ?? 1, 2 ** 53 - 1);
    if (least === 0) throw new TypeError("The min must be more than 0.");
    const leastBytes = least * (view.BYTES_PER_ELEMENT ?? 1);
    if (leastBytes > view.byteLength) throw new RangeError("The min is more than the view holds.");
    return /** @type {ByteSource} */ (heldBy(this)).readInto(view, leastBytes);
  }
}

for (const { prototype } of [ReadableStreamDefaultReader, ReadableStreamBYOBReader]) {
  include(prototype, {
    get closed() {
      return readerSlot.get(this).closed;
    },
    async cancel(reason = undefined) {
      await heldBy(this).cancel(reason);
    },
    releaseLock() {
      const state = readerSlot.get(this);
      if (!state.source) return;
      const isPending = state.source.state === "readable";
      const error = state.source.release();
      state.source = null;
      if (!isPending) state.closed = rejected(error);
    },
  });
}

/**
 * @param {Source} source
 * @returns {ReadableStream}
 */
export function createReadableStream(source) {
  const stream = Object.create(ReadableStream.prototype);
  sourceSlot.set(stream, source);
  return stream;
}

/** @param {(reason: unknown) => void} cancel */
export function byteSource(cancel = ignore) {
  return new ByteSource().start({ cancel });
}

/** @param {Uint8Array} bytes */
export function sourceOfBytes(bytes) {
  const source = byteSource();
  if (bytes.length) source.enqueue(bytes);
  source.end();
  return source;
}

expose({ ReadableStream, ReadableStreamBYOBReader, ReadableStreamDefaultReader });
include(ReadableStream.prototype, { [Symbol.asyncIterator]: ReadableStream.prototype.values });
