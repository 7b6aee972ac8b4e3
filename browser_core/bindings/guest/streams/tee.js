// https://streams.spec.whatwg.org/#readable-stream-tee

import { ByteSource, isByteSource } from "./byte-source.js";
import { deferred, toStrategy } from "./queue.js";
import { Source } from "./source.js";

/** @param {Source} source */
export function teeSource(source) {
  const closed = source.acquire();
  const cancelled = deferred();
  const isBytes = isByteSource(source);
  /** @type {unknown[]} */
  const reasons = [];
  let cancellations = 0;
  let reading = false;

  /** A source of bytes is offered as much room as the branch's reader has. @param {any} branch */
  function readFor(branch) {
    const room = branch?.request?.view.length;
    return room ? /** @type {ByteSource} */ (source).readInto(new Uint8Array(room)) : source.read();
  }

  async function pull() {
    if (reading) return;
    reading = true;
    do {
      const { value, done } = await readFor(branches.find((branch) => branch.wantsChunks));
      // Either reader of bytes may detach its own.
      const chunks = [value, isBytes ? value?.slice() : value];
      for (const [index, branch] of branches.entries()) {
        if (done) branch.end();
        else branch.enqueue(chunks[index]);
      }
      if (done && cancellations < 2) cancelled.resolve(undefined);
    } while (branches.some((branch) => branch.wantsChunks));
    reading = false;
  }

  const branches = [0, 1].map((index) =>
    (isBytes ? new ByteSource() : new Source(toStrategy(undefined, 1))).start({
      pull,
      cancel(reason) {
        reasons[index] = reason;
        if (++cancellations === 2) cancelled.resolve(source.cancel(reasons));
        return cancelled.promise;
      },
    }),
  );
  closed.catch((error) => {
    for (const branch of branches) branch.error(error);
    cancelled.resolve(undefined);
  });
  return branches;
}
