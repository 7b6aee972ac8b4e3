// The `canvas` element and `OffscreenCanvas`.

import { invokeCallback } from "../dom/errors.js";
import { EventTarget } from "../dom/event-target.js";
import { idOf, wrap } from "../dom/wrappers.js";
import { createBlob } from "../file-api/blob.js";
import { noteAskedFor } from "../gaps.js";
import { defineElement } from "../html/html-element.js";
import { unsigned } from "../html/reflection.js";
import { hooks } from "../kernel.js";
import { queueTask } from "../tasks.js";
import {
  expose,
  include,
  isObject,
  requireArguments,
  toCallback,
  toDictionary,
  toEnforcedInteger,
  toEnumeration,
} from "../webidl/index.js";
import { defineRecord } from "../webidl/members.js";
import { Context, contextSlot, members } from "./context.js";
import { createBitmap } from "./images.js";
import { fileOf, recordingsOf } from "./pictures.js";
import { canvasOf, canvasSlot } from "./sources.js";
import { Surface } from "./surface.js";

/** @import { Canvas } from "./sources.js" */

const NativePromise = Promise;
const CONTEXT_IDS = ["2d", "bitmaprenderer", "webgl", "webgl2", "webgpu"];

const onscreenContext = defineRecord("CanvasRenderingContext2D", {});
const offscreenContext = defineRecord("OffscreenCanvasRenderingContext2D", {});
include(onscreenContext.prototype, members);
include(offscreenContext.prototype, members);

/**
 * @param {object} owner
 * @param {number | null} elementId
 * @param {string} contextId
 * @param {unknown} options
 */
function contextOf(owner, elementId, contextId, options) {
  if (contextId !== "2d") {
    noteAskedFor(`canvas.${contextId}`);
    return null;
  }
  const canvas = canvasOf(owner);
  if (!canvas.shownContext) {
    const { alpha = true, willReadFrequently } = isObject(options) ? options : {};
    const settings = { alpha: !!alpha, colorSpace: "srgb", desynchronized: false };
    canvas.surface = new Surface(canvas.surface.width, canvas.surface.height, !alpha);
    canvas.context = new Context(owner, elementId, canvas.surface, {
      ...settings,
      willReadFrequently: !!willReadFrequently,
    });
    canvas.shownContext = (elementId === null ? offscreenContext : onscreenContext).create();
    contextSlot.set(/** @type {object} */ (canvas.shownContext), canvas.context);
  }
  return canvas.shownContext;
}

/** @type {(canvas: Canvas, width: number, height: number) => void} */
function resize(canvas, width, height) {
  canvas.surface = new Surface(width, height, canvas.surface.isOpaque);
  if (canvas.context) Object.assign(canvas.context, { surface: canvas.surface }).reset();
}

/** @type {(canvas: Canvas, type: unknown, quality: unknown) => ReturnType<typeof fileOf> | null} */
function fileOfCanvas({ surface }, type, quality) {
  return surface.width && surface.height ? fileOf(surface.picture, `${type}`, quality) : null;
}

const HTMLCanvasElement = defineElement("HTMLCanvasElement", "canvas", {
  height: unsigned(150),
  width: unsigned(300),
});

include(HTMLCanvasElement.prototype, {
  /** @param {string} contextId */
  getContext(contextId, options = undefined) {
    requireArguments(arguments.length, 1);
    return contextOf(this, idOf(this), `${contextId}`, options);
  },
  toDataURL(type = "", quality = undefined) {
    const file = fileOfCanvas(canvasOf(this), type, quality);
    return file ? `data:${file.type};base64,${file.bytes.toBase64()}` : "data:,";
  },
  /** @param {unknown} callback */
  toBlob(callback, type = "", quality = undefined) {
    const [done, file] = [toCallback(callback), fileOfCanvas(canvasOf(this), type, quality)];
    queueTask(() => invokeCallback(done, undefined, file && createBlob(file)));
  },
});

hooks.resizeCanvas = (id, width, height) => resize(canvasOf(wrap(id)), width, height);
hooks.canvasRecordings = (id) => recordingsOf(canvasOf(wrap(id)).surface.picture);

/** @param {unknown} value */
const toSide = (value) => toEnforcedInteger(value, Number.MAX_SAFE_INTEGER);

class OffscreenCanvas extends EventTarget {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    requireArguments(arguments.length, 2);
    super();
    canvasSlot.set(this, { surface: new Surface(toSide(width), toSide(height)) });
  }

  get width() {
    return canvasSlot.get(this).surface.width;
  }

  set width(value) {
    const canvas = canvasSlot.get(this);
    resize(canvas, toSide(value), canvas.surface.height);
  }

  get height() {
    return canvasSlot.get(this).surface.height;
  }

  set height(value) {
    const canvas = canvasSlot.get(this);
    resize(canvas, canvas.surface.width, toSide(value));
  }

  /** @param {string} contextId */
  getContext(contextId, options = undefined) {
    return contextOf(this, null, toEnumeration(contextId, CONTEXT_IDS), options);
  }

  transferToImageBitmap() {
    const { context, surface } = canvasSlot.get(this);
    if (!context) throw new DOMException("The canvas has no context.", "InvalidStateError");
    const bitmap = createBitmap(surface.source);
    surface.clear();
    return bitmap;
  }

  convertToBlob(options = undefined) {
    return new NativePromise((resolve) => {
      const { quality, type } = toDictionary(options);
      const file = fileOfCanvas(canvasSlot.get(this), type, +quality);
      if (!file) throw new DOMException("The canvas has no width or height.", "IndexSizeError");
      queueTask(() => resolve(createBlob(file)));
    });
  }
}
expose({ OffscreenCanvas });
