// Cloudflare snapshots Python after its imports, so a Worker may draw no entropy until a request.

const ENOSYS = 52;
const ownDraw = { configurable: true, writable: true };

/** @param {(view: Uint8Array) => Uint8Array} value */
function replaceSource(value) {
  Object.defineProperty(crypto, "getRandomValues", { ...ownDraw, value });
}

/** Serves the interpreter's own needs at start-up, which are the seeds of hash tables. */
export function allowWeakEntropy() {
  replaceSource((view) => {
    for (let index = 0; index < view.length; index++) view[index] = Math.random() * 256;
    return view;
  });
}

/** Makes Python raise `OSError`: Emscripten turns an error of this shape into an errno. */
export function refuseEntropy() {
  replaceSource(() => {
    throw Object.assign(new Error("No entropy at import"), { name: "ErrnoError", errno: ENOSYS });
  });
}

export function restoreEntropy() {
  Reflect.deleteProperty(crypto, "getRandomValues");
}
