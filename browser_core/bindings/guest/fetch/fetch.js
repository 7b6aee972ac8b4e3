// https://fetch.spec.whatwg.org/#fetch-method

import { signalSlot } from "../dom/abort.js";
import { include, requireArguments } from "../webidl/index.js";
import { ignore } from "../streams/queue.js";
import { byteSource } from "../streams/readable.js";
import { Body } from "./body.js";
import { startFetch } from "./network.js";
import { buildRequest } from "./request.js";
import { createResponse, NULL_BODY_STATUSES } from "./response.js";

const NativePromise = Promise;

/**
 * @param {ReturnType<typeof buildRequest>} request
 * @param {(response: object) => void} resolve
 * @param {(error: unknown) => void} reject
 */
function run(request, resolve, reject) {
  const signal = signalSlot.get(request.signal);
  if (signal.aborted) return reject(signal.reason);
  let abortFetch = ignore;
  const source = byteSource(() => abortFetch());

  /** @param {unknown} error */
  function fail(error) {
    abortFetch();
    source.error(error);
    reject(error);
  }

  /** @param {Uint8Array | null} bytes */
  function send(bytes) {
    if (signal.aborted) return;
    const referrerPolicy = request.referrer === "" ? "no-referrer" : request.referrerPolicy;
    abortFetch = startFetch({ ...request, referrerPolicy }, bytes, {
      onResponse(head) {
        const isEmpty =
          request.method === "HEAD" || [0, ...NULL_BODY_STATUSES].includes(head.status);
        resolve(
          createResponse({ ...head, body: isEmpty ? null : new Body(source), immutable: true }),
        );
      },
      onChunk: (chunk) => source.enqueue(chunk),
      onEnd() {
        signal.algorithms.clear();
        source.end();
      },
      onError() {
        signal.algorithms.clear();
        fail(new TypeError("Failed to fetch"));
      },
    });
  }

  signal.algorithms.add(() => fail(signal.reason));
  const { body } = request;
  if (body && !body.bytes) body.readAll().then(send).catch(fail);
  else send(body?.bytes ?? null);
}

include(globalThis, {
  /** @param {unknown} input */
  fetch(input, init = undefined) {
    const given = arguments.length;
    return new NativePromise((resolve, reject) => {
      requireArguments(given, 1);
      run(buildRequest(input, init), resolve, reject);
    });
  },
});
