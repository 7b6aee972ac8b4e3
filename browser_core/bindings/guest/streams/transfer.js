// A stream is transferred as a port, through which it is piped.
// https://streams.spec.whatwg.org/#transferrable-streams

import { transferableTypes } from "../messaging/structured-clone.js";
import { interfaces } from "../webidl/index.js";
import { pipe } from "./pipe.js";
import { deferred, ignore, toStrategy } from "./queue.js";
import { createReadableStream, sourceSlot } from "./readable.js";
import { Sink } from "./sink.js";
import { Source } from "./source.js";
import { sidesSlot } from "./transform.js";
import { createWritableStream, sinkSlot } from "./writable.js";

/** @type {(port: any, type: string, value?: unknown) => void} */
function send(port, type, value) {
  try {
    port.postMessage({ type, value });
  } catch (error) {
    port.postMessage({ type: "error", value: error });
    port.close();
    throw error;
  }
  if (type === "close" || type === "error") port.close();
}

/**
 * https://streams.spec.whatwg.org/#abstract-opdef-setupcrossrealmtransformreadable
 * @param {any} port
 */
function sourceFrom(port) {
  const source = new Source(toStrategy(undefined, 0));
  port.onmessage = (/** @type {any} */ { data: { type, value } }) => {
    if (type === "chunk") return source.enqueue(value);
    if (type === "close") source.close();
    else source.error(value);
    port.close();
  };
  return source.start({
    pull: () => send(port, "pull"),
    cancel: (reason) => send(port, "error", reason),
  });
}

/**
 * https://streams.spec.whatwg.org/#abstract-opdef-setupcrossrealmtransformwritable
 * @param {any} port
 */
function sinkInto(port) {
  const sink = new Sink(toStrategy(undefined, 1));
  let wanted = deferred();
  port.onmessage = (/** @type {any} */ { data: { type, value } }) => {
    if (type === "error") sink.error(value);
    wanted.resolve(undefined);
  };
  return sink.start({
    async write(chunk) {
      await wanted.promise;
      wanted = deferred();
      send(port, "chunk", chunk);
    },
    close: () => send(port, "close"),
    abort: (reason) => send(port, "error", reason),
  });
}

/** @param {(port: object) => Promise<void>} connect */
function pipedPort(connect) {
  const { port1, port2 } = new interfaces.MessageChannel();
  connect(port1).catch(ignore);
  return port2;
}

/** @type {import("../messaging/structured-clone.js").TransferableType} */
const readable = {
  isDetached: (stream) => sourceSlot.find(stream) && sourceSlot.get(stream).lock !== null,
  toPorts: (stream) => [pipedPort((port) => pipe(sourceSlot.get(stream), sinkInto(port), {}))],
  create: ([port]) => createReadableStream(sourceFrom(port)),
};

/** @type {import("../messaging/structured-clone.js").TransferableType} */
const writable = {
  isDetached: (stream) => sinkSlot.find(stream)?.locked,
  toPorts: (stream) => [pipedPort((port) => pipe(sourceFrom(port), sinkSlot.get(stream), {}))],
  create: ([port]) => createWritableStream(sinkInto(port)),
};

transferableTypes.set("ReadableStream", readable).set("WritableStream", writable);
transferableTypes.set("TransformStream", {
  isDetached(stream) {
    const sides = stream instanceof interfaces.TransformStream ? sidesSlot.find(stream) : undefined;
    return sides && (readable.isDetached(sides.readable) || writable.isDetached(sides.writable));
  },
  toPorts(stream) {
    const sides = sidesSlot.get(stream);
    return [...readable.toPorts(sides.readable), ...writable.toPorts(sides.writable)];
  },
  create([first, second]) {
    const stream = Object.create(interfaces.TransformStream.prototype);
    sidesSlot.set(stream, {
      readable: readable.create([first]),
      writable: writable.create([second]),
    });
    return stream;
  },
});
