// A Worker learns that its client has gone only when a write fails. So until a reply is ready, its
// body carries a space now and then, which JSON allows. Each would cost Python over a millisecond.

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 4000;

const encoder = new TextEncoder();

export function startReply() {
  // @ts-expect-error: only Workers have it.
  const { readable, writable } = new IdentityTransformStream();
  const writer = writable.getWriter();
  const { promise, resolve } = Promise.withResolvers();
  const onGone = () => resolve(false);
  let timer = 0;

  /** @param {number} pause */
  function beatAfter(pause) {
    timer = setTimeout(() => {
      writer.write(encoder.encode(" ")).catch(onGone);
      beatAfter(Math.min(2 * pause, LONGEST_PAUSE_MS));
    }, pause);
  }

  beatAfter(FIRST_PAUSE_MS);
  return {
    body: readable,
    wasDelivered: promise.finally(() => clearTimeout(timer)),
    /** @param {(string | Uint8Array)[]} parts */
    end(...parts) {
      clearTimeout(timer);
      const chunks = parts.map((part) => (typeof part === "string" ? encoder.encode(part) : part));
      const writes = [...chunks.map((chunk) => writer.write(chunk)), writer.close()];
      Promise.all(writes).then(() => resolve(true), onGone);
    },
  };
}
