// What lies behind a 2D context: its drawing state, its path and its surface.

import { defineSlot } from "../slots.js";
import { IDENTITY, isInvertible } from "./numbers.js";
import { Path } from "./path.js";

/** @import { Clip, Mark, Picture } from "./pictures.js" */
/** @import { Surface } from "./surface.js" */

/**
 * @typedef {object} Style
 * @property {unknown} shown What the attribute gives.
 * @property {(isSmooth: boolean) => Mark["paint"]} paint As it is now: gradients and patterns change.
 * @property {Picture} [picture]
 *
 * @typedef {[text: string, families: string[], size: number, weight: number, isItalic: boolean]} Font
 */

/** @type {import("../slots.js").Slot<Context>} */
export const contextSlot = defineSlot("CanvasRenderingContext2D");

/** The members of both kinds of 2D context. Other modules add to them. */
export const members = {};

/** @type {Style} */
const BLACK = { shown: "#000000", paint: () => 0xff000000 };

/** https://html.spec.whatwg.org/multipage/canvas.html#drawing-state */
const INITIAL_STATE = {
  matrix: IDENTITY,
  clip: /** @type {Clip | null} */ (null),
  fillStyle: BLACK,
  strokeStyle: BLACK,
  globalAlpha: 1,
  globalCompositeOperation: "source-over",
  imageSmoothingEnabled: true,
  imageSmoothingQuality: "low",
  lineWidth: 1,
  lineCap: "butt",
  lineJoin: "miter",
  miterLimit: 10,
  dashes: /** @type {number[]} */ ([]),
  lineDashOffset: 0,
  shadowOffsetX: 0,
  shadowOffsetY: 0,
  shadowBlur: 0,
  shadowColor: /** @type {Style} */ ({ shown: "rgba(0, 0, 0, 0)", paint: () => 0 }),
  font: /** @type {Font} */ (["10px sans-serif", ["sans-serif"], 10, 400, false]),
  textAlign: "start",
  textBaseline: "alphabetic",
  direction: "inherit",
  letterSpacing: /** @type {[string, number]} */ (["0px", 0]),
  wordSpacing: /** @type {[string, number]} */ (["0px", 0]),
};

/** @typedef {typeof INITIAL_STATE} State */

export class Context {
  state = { ...INITIAL_STATE };
  /** @type {State[]} */
  saved = [];
  path = new Path();

  /**
   * @param {object} canvas
   * @param {number | null} elementId Null for an `OffscreenCanvas`.
   * @param {Surface} surface
   * @param {Record<string, unknown>} settings
   */
  constructor(canvas, elementId, surface, settings) {
    this.canvas = canvas;
    this.elementId = elementId;
    this.surface = surface;
    this.settings = settings;
  }

  /** https://html.spec.whatwg.org/multipage/canvas.html#reset-the-rendering-context-to-its-default-state */
  reset() {
    this.surface.clear();
    this.state = { ...INITIAL_STATE };
    this.saved = [];
    this.path = new Path();
  }

  get pen() {
    const { lineWidth, lineCap, lineJoin, miterLimit, dashes, lineDashOffset } = this.state;
    return [lineWidth, lineCap, lineJoin, miterLimit, dashes, lineDashOffset];
  }

  /**
   * @param {any[]} figure
   * @param {number} weight
   * @param {Style | null} style
   * @param {Picture} [source]
   */
  draw(figure, weight, style, source = style?.picture) {
    const { state } = this;
    if (!isInvertible(state.matrix)) return;
    const { shadowOffsetX: x, shadowOffsetY: y, shadowBlur: blur } = state;
    const color = (x || y || blur) && state.shadowColor.paint(true);
    const shadow = color ? [x, y, blur, color] : null;
    const { matrix, globalAlpha, globalCompositeOperation, clip } = state;
    const look = [matrix, globalAlpha, globalCompositeOperation, shadow];
    const paint = style ? style.paint(state.imageSmoothingEnabled) : 0;
    this.surface.add({ look, clip, paint, figure }, weight + (clip?.outline.length ?? 0), source);
  }
}
