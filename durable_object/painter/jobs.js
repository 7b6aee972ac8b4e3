// Runs work on Skia within limits, and says what it took.

import { cut, lengthOf } from "./bytes.js";
import { Studio } from "./player.js";
import { OutOfMemory, Skia } from "./skia.js";

/** @import { Pieces } from "./scene.d.ts" */

/** A script may read a canvas many times over, so an instance lasts until its task ends. */
let studio = /** @type {Studio | undefined} */ (undefined);

function drop() {
  studio = undefined;
}

/**
 * @param {number} work
 * @param {number} memoryBytes
 * @param {(studio: Studio) => Pieces} job
 */
export function run(work, memoryBytes, job) {
  const sizeBefore = studio?.skia.size ?? 0;
  if (!studio) queueMicrotask(drop);
  studio ??= new Studio(new Skia());
  const { skia, bitmaps } = studio;
  skia.allow(work, memoryBytes);
  /** @type {Pieces} */
  let pieces = [];
  let exceeded = "";
  try {
    pieces = cut(job(studio));
    bitmaps.forget();
  } catch (error) {
    drop();
    // Skia aborts when it cannot allocate.
    const isLimit = [OutOfMemory, RangeError, WebAssembly.RuntimeError].some(
      (kind) => error instanceof kind,
    );
    if (!isLimit) throw error;
    exceeded = skia.isOutOfFuel ? "work" : "memory";
  }
  const undrawn = bitmaps.undrawn.size;
  bitmaps.undrawn.clear();
  const [length, size] = [lengthOf(pieces), skia.size];
  return { pieces, length, undrawn, exceeded, work: skia.work, size, grown: size - sizeBefore };
}
