// https://streams.spec.whatwg.org/#readable-stream-pipe-to

import { signalSlot } from "../dom/abort.js";
import { toDictionary } from "../webidl/index.js";
import { ignore } from "./queue.js";

const NativePromise = Promise;

/**
 * Throws at once if it cannot begin.
 * @param {import("./source.js").Source} source
 * @param {import("./sink.js").Sink} sink
 * @param {unknown} options
 * @returns {Promise<void>}
 */
export function pipe(source, sink, options) {
  const { preventAbort, preventCancel, preventClose, signal } = toDictionary(options);
  const abort = signal === undefined ? null : signalSlot.get(signal);
  if (source.lock || sink.locked) throw new TypeError("A locked stream cannot be piped.");
  const sourceClosed = source.acquire();
  sink.acquire();
  source.disturbed = true;

  /** @type {PromiseWithResolvers<void>} */
  const outcome = NativePromise.withResolvers();
  /** @type {Promise<unknown>} */
  let lastWrite = NativePromise.resolve();
  let lastRead = lastWrite;
  let shuttingDown = false;

  /**
   * @param {() => unknown} action
   * @param {[error?: unknown]} failure
   */
  async function shutDown(action, ...failure) {
    if (shuttingDown) return;
    shuttingDown = true;
    await lastWrite;
    try {
      await action();
    } catch (error) {
      failure = [error];
    }
    source.release();
    sink.release(new TypeError("The pipe has ended."));
    abort?.algorithms.delete(onAbort);
    if (failure.length) outcome.reject(failure[0]);
    else outcome.resolve();
  }

  /** @param {unknown} error */
  const abortSink = (error) => !preventAbort && sink.abort(error);
  /** @param {unknown} error */
  const cancelSource = (error) => !preventCancel && source.cancel(error);

  /** https://streams.spec.whatwg.org/#writable-stream-default-writer-close-with-error-propagation */
  function closeSink() {
    if (sink.state.startsWith("error")) throw sink.storedError;
    return !preventClose && !sink.closeRequest && sink.close();
  }

  function onAbort() {
    const error = abort?.reason;
    const stopBoth = () =>
      NativePromise.all([abortSink(error), source.state === "readable" && cancelSource(error)]);
    shutDown(stopBoth, error);
  }

  async function transferChunk() {
    const { value, done } = await source.read();
    if (!done) lastWrite = sink.write(value).catch(ignore);
  }

  async function pump() {
    while (source.state === "readable") {
      await NativePromise.race([sink.ready.promise, sourceClosed]);
      if (shuttingDown) return;
      lastRead = transferChunk();
      await lastRead;
    }
  }

  if (abort?.aborted) onAbort();
  else abort?.algorithms.add(onAbort);
  sourceClosed.then(
    () => lastRead.then(() => shutDown(closeSink), ignore),
    (error) => shutDown(() => abortSink(error), error),
  );
  sink.closed.promise.catch((error) => shutDown(() => cancelSource(error), error));
  if (sink.closeRequest) {
    const error = new TypeError("The destination is closed.");
    shutDown(() => cancelSource(error), error);
  }
  pump().catch(ignore);
  return outcome.promise;
}
