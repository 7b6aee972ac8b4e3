// https://html.spec.whatwg.org/multipage/canvas.html#image-sources-for-2d-rendering-contexts

import { idOf, isNode } from "../dom/wrappers.js";
import { needImage } from "../html/image.js";
import { op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { hold } from "./pictures.js";
import { Surface } from "./surface.js";

/** @import { Context } from "./context.js" */
/** @import { Picture } from "./pictures.js" */

/**
 * @typedef {object} Canvas An element's, or an `OffscreenCanvas`.
 * @property {Surface} surface
 * @property {Context} [context]
 * @property {object} [shownContext]
 */

/** @type {import("../slots.js").Slot<Canvas>} */
export const canvasSlot = defineSlot("OffscreenCanvas");
/** @type {import("../slots.js").Slot<{ picture: Picture | null }>} */
export const bitmapSlot = defineSlot("ImageBitmap");

/**
 * @param {object} element
 * @returns {Canvas}
 */
export function canvasOf(element) {
  if (!canvasSlot.find(element)) {
    canvasSlot.set(element, { surface: new Surface(...op.watchCanvas(idOf(element))) });
  }
  return canvasSlot.get(element);
}

/** @param {string} reason */
const unusable = (reason) => new DOMException(reason, "InvalidStateError");

/** @param {number} id */
function pictureOfElement(id) {
  let held = op.holdImageOf(id);
  if (!held) needImage(id, true);
  held ??= op.holdImageOf(id);
  return held && hold(held);
}

/**
 * https://html.spec.whatwg.org/multipage/canvas.html#check-the-usability-of-the-image-argument
 * @param {any} image
 * @returns {Picture | null} Null if there is nothing to draw yet.
 */
export function usablePicture(image) {
  const bitmap = bitmapSlot.find(image);
  if (bitmap?.picture === null) throw unusable("The ImageBitmap is closed.");
  if (bitmap) return bitmap.picture;
  if (!canvasSlot.find(image)) {
    if (!isNode(image)) throw new TypeError("The value is not an image, a video or a canvas.");
    if (!op.isCanvas(idOf(image))) {
      return pictureOfElement(idOf(image));
    }
  }
  const { surface } = canvasOf(image);
  if (!surface.width || !surface.height) throw unusable("The canvas has no width or height.");
  return surface.source;
}
