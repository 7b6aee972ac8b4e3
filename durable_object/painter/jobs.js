// Runs work on Skia within limits, and says what it took.

import { cut, lengthOf } from "./bytes.js";
import { HarfBuzz, shapingWith } from "./harfbuzz.js";
import { Studio } from "./player.js";
import { OutOfMemory, Skia } from "./skia.js";

/** @import { Pieces } from "./scene.d.ts" */

const MOST_BYTES_KEPT = 10 * 1024 * 1024;

/** @typedef {{ studio?: Studio, shaper?: HarfBuzz }} Place */

/** A script may read a canvas many times over, so its instance lasts until its task ends. */
const forTheTask = /** @type {Place} */ ({});
/** Starting one takes as long as drawing a screen. No page sees what this one draws. */
const forScreenshots = /** @type {Place} */ ({});

/** @param {Place} place */
function clear(place) {
  place.studio = place.shaper = undefined;
}

export const dropKept = () => clear(forScreenshots);

/** @param {Place} place */
const sizeOf = ({ studio, shaper }) => (studio?.skia.size ?? 0) + (shaper?.size ?? 0);

/**
 * @param {number} work
 * @param {number} memoryBytes
 * @param {(studio: Studio) => Pieces} job
 */
export function run(work, memoryBytes, job, isScreenshot = false) {
  const place = isScreenshot ? forScreenshots : forTheTask;
  const drop = () => clear(place);
  const sizeBefore = sizeOf(place);
  if (!place.studio && !isScreenshot) queueMicrotask(drop);
  place.studio ??= new Studio(new Skia());
  if (isScreenshot) place.shaper ??= new HarfBuzz();
  const { studio, shaper } = place;
  const { skia, bitmaps, glyphs } = studio;
  skia.allow(work, memoryBytes);
  /** @type {Pieces} */
  let pieces = [];
  let exceeded = "";
  try {
    pieces = cut(shapingWith(shaper, () => job(studio)));
    bitmaps.forget();
    if (isScreenshot) glyphs.forgetPageFonts();
    if (!shaper?.hasOnlyBundledFaces) place.shaper = undefined;
    if (isScreenshot && skia.size > MOST_BYTES_KEPT) drop();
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
  const [length, size] = [lengthOf(pieces), sizeOf({ studio, shaper })];
  const kept = sizeOf(forScreenshots);
  const dropped = isScreenshot ? size - kept : size - sizeBefore;
  return { pieces, length, undrawn, exceeded, work: skia.work, size, kept, dropped };
}
