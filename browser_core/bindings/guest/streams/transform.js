// https://streams.spec.whatwg.org/#ts

import { defineSlot } from "../slots.js";
import { expose, INTERNAL, include, requireInternal, toDictionary } from "../webidl/index.js";
import { requireOpen } from "./controllers.js";
import { deferred, methodOf, toStrategy } from "./queue.js";
import { createReadableStream } from "./readable.js";
import { Sink } from "./sink.js";
import { Source } from "./source.js";
import { createWritableStream } from "./writable.js";

/** @type {import("../slots.js").Slot<{ readable: object, writable: object }>} */
export const sidesSlot = defineSlot("TransformStream");

/** The two sides, and the backpressure between them. */
class Coupling {
  /**
   * Pending while the readable side wants nothing.
   * @type {PromiseWithResolvers<void> | null}
   */
  blocked = deferred();

  /**
   * @param {unknown} writableStrategy
   * @param {unknown} readableStrategy
   */
  constructor(writableStrategy, readableStrategy) {
    this.sink = new Sink(toStrategy(writableStrategy, 1));
    this.source = new Source(toStrategy(readableStrategy, 0));
  }

  unblock() {
    this.blocked?.resolve();
    this.blocked = null;
  }

  /** @param {unknown} error */
  stopWriting(error) {
    this.sink.error(error);
    this.unblock();
  }

  /** @param {unknown} error */
  fail(error) {
    this.source.error(error);
    this.stopWriting(error);
  }

  /**
   * Runs a step of the transformer, whose failure is that of both sides.
   * @param {() => unknown} step
   */
  async run(step) {
    try {
      await step();
    } catch (error) {
      this.fail(error);
      throw error;
    }
  }
}

class TransformStreamDefaultController {
  #coupling;

  /**
   * @param {unknown} token
   * @param {Coupling} coupling
   */
  constructor(token, coupling) {
    requireInternal(token);
    this.#coupling = coupling;
  }

  get desiredSize() {
    return this.#coupling.source.desiredSize;
  }

  /** @param {unknown} chunk */
  enqueue(chunk = undefined) {
    const { source } = this.#coupling;
    requireOpen(source);
    try {
      source.enqueue(chunk);
    } catch (error) {
      this.#coupling.stopWriting(error);
      throw source.storedError;
    }
    if (!source.wantsChunks) this.#coupling.blocked ??= deferred();
  }

  error(reason = undefined) {
    this.#coupling.fail(reason);
  }

  terminate() {
    this.#coupling.source.close();
    this.#coupling.stopWriting(new TypeError("The stream was terminated."));
  }
}

/**
 * Gives `stream` its two sides. https://streams.spec.whatwg.org/#transformstream-set-up
 * @param {object} stream
 * @param {unknown} transformer
 */
export function setUpTransform(
  stream,
  transformer,
  writableStrategy = undefined,
  readableStrategy = undefined,
) {
  const coupling = new Coupling(writableStrategy, readableStrategy);
  const { sink, source } = coupling;
  const controller = new TransformStreamDefaultController(INTERNAL, coupling);
  const [flush, cancel] = [methodOf(transformer, "flush"), methodOf(transformer, "cancel")];
  const transform = toDictionary(transformer).transform
    ? methodOf(transformer, "transform")
    : (/** @type {unknown} */ chunk) => controller.enqueue(chunk);
  const started = deferred();
  /** Whichever of `flush` and `cancel` comes first is the only one to run. @type {Promise<void>} */
  let ending;
  /**
   * @param {() => unknown} step
   * @param {() => void} finish
   */
  const end = (step, finish) => {
    ending ??= coupling.run(step).then(() => {
      if (source.state === "errored") throw source.storedError;
      finish();
    });
    return ending;
  };
  /** @param {unknown} reason */
  const stop = (reason) =>
    end(
      () => cancel(reason),
      () => coupling.fail(reason),
    );
  source.start({ start: () => started.promise, pull: () => coupling.unblock(), cancel: stop });
  sink.start({
    start: () => started.promise,
    async write(chunk) {
      if (coupling.blocked) await coupling.blocked.promise;
      if (sink.state === "erroring") throw sink.storedError;
      await coupling.run(() => transform(chunk, controller));
    },
    close: () =>
      end(
        () => flush(controller),
        () => source.close(),
      ),
    abort: stop,
  });
  sidesSlot.set(stream, {
    readable: createReadableStream(source),
    writable: createWritableStream(sink),
  });
  started.resolve(methodOf(transformer, "start")(controller));
}

/**
 * https://streams.spec.whatwg.org/#generictransformstream
 * @param {Record<string, Function>} classes
 */
export function exposeTransforms(classes) {
  expose(classes);
  for (const { prototype } of Object.values(classes)) {
    include(prototype, {
      get readable() {
        return sidesSlot.get(this).readable;
      },
      get writable() {
        return sidesSlot.get(this).writable;
      },
    });
  }
}

class TransformStream {
  constructor(transformer = undefined, writableStrategy = undefined, readableStrategy = undefined) {
    setUpTransform(this, transformer, writableStrategy, readableStrategy);
  }
}

expose({ TransformStreamDefaultController });
exposeTransforms({ TransformStream });
