// https://streams.spec.whatwg.org/#rs

import { defineSlot } from "../slots.js";
import { expose, include, toDictionary, toEnumeration } from "../webidl/index.js";
import { createController } from "./controllers.js";
import { pipe } from "./pipe.js";
import { ignore, methodOf, rejected, toStrategy } from "./queue.js";
import { Source, teeSource } from "./source.js";
import { sinkSlot } from "./writable.js";

/** @type {import("../slots.js").Slot<Source>} */
export const sourceSlot = defineSlot("ReadableStream");
/** @type {import("../slots.js").Slot<{ source: Source | null, closed: Promise<void> }>} */
const readerSlot = defineSlot("ReadableStream reader");

const NativePromise = Promise;

class ReadableStream {
  constructor(underlying = undefined, strategy = undefined) {
    const { type, autoAllocateChunkSize } = toDictionary(underlying);
    const isBytes = type !== undefined && !!toEnumeration(type, ["bytes"]);
    const source = new Source(toStrategy(strategy, isBytes ? 0 : 1), isBytes);
    const controller = createController(source, autoAllocateChunkSize >>> 0);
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
    if (!source.isBytes) throw new TypeError("Only a byte stream can have a BYOB reader.");
    readerSlot.set(this, { source, closed: source.acquire() });
  }

  /** @param {ArrayBufferView & { BYTES_PER_ELEMENT?: number }} view */
  async read(view, options = undefined) {
    if (!ArrayBuffer.isView(view) || !view.byteLength) throw new TypeError("The view is empty.");
    const leastBytes = (toDictionary(options).min ?? 1) * (view.BYTES_PER_ELEMENT ?? 1);
    if (!(leastBytes > 0 && leastBytes <= view.byteLength)) throw new RangeError("Invalid min.");
    return heldBy(this).read(view, leastBytes);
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
  return new Source(toStrategy(undefined, 0), true).start({ cancel });
}

/** @param {Uint8Array} bytes */
export function sourceOfBytes(bytes) {
  const source = byteSource();
  if (bytes.length) source.enqueue(bytes);
  source.close();
  return source;
}

expose({ ReadableStream, ReadableStreamBYOBReader, ReadableStreamDefaultReader });
include(ReadableStream.prototype, { [Symbol.asyncIterator]: ReadableStream.prototype.values });
