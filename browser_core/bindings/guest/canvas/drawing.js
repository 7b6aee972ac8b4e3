// Rectangles and paths: filling, stroking, clipping and hit testing.

import { include, toEnumeration } from "../webidl/index.js";
import { contextSlot, members } from "./context.js";
import { areFinite, defineNumeric, IDENTITY, invert } from "./numbers.js";
import { isInvertible, mapPoint, multiply } from "./numbers.js";
import { encloses } from "./path.js";
import { pathSlot } from "./path-2d.js";
import { pixelsOf } from "./pictures.js";
import { rectangle, Surface } from "./surface.js";

/** @import { Context } from "./context.js" */
/** @import { Path } from "./path.js" */
/** @import { Outline } from "./pictures.js" */

/** `isPointInStroke` draws the one pixel around the point, magnified so much. */
const ZOOM = 64;

/** @param {unknown} rule */
const isEvenOdd = (rule) =>
  rule !== undefined && toEnumeration(rule, ["nonzero", "evenodd"]) === "evenodd";

/**
 * Takes the optional `Path2D` off the arguments.
 * @param {unknown[]} values
 */
const takePath = (values) => (pathSlot.find(values[0]) ? pathSlot.get(values.shift()) : undefined);

/**
 * In the coordinates that drawing uses now. The current path lies in those of the canvas.
 * @param {Context} context
 * @param {Path | undefined} given
 * @returns {Outline}
 */
function outlineOf({ path, state }, given) {
  const { steps } = given ?? path;
  return { steps, length: steps.length, matrix: given ? IDENTITY : invert(state.matrix) };
}

/** @type {(context: Context, x: number, y: number, width: number, height: number) => boolean} */
function coversAll({ state: { matrix, clip }, surface }, x, y, width, height) {
  if (clip || matrix[1] || matrix[2]) return false;
  if (Math.abs(width * matrix[0]) < surface.width) return false;
  const [[x0, y0], [x1, y1]] = [mapPoint(matrix, x, y), mapPoint(matrix, x + width, y + height)];
  const startsBefore = Math.min(x0, x1) <= 0 && Math.min(y0, y1) <= 0;
  return startsBefore && Math.max(x0, x1) >= surface.width && Math.max(y0, y1) >= surface.height;
}

/** @param {Context} context */
function fillsOpaquely({ state }) {
  const paint = state.fillStyle.paint(true);
  const isPlain = state.globalCompositeOperation === "source-over";
  return isPlain && state.globalAlpha === 1 && typeof paint === "number" && paint >= 0xff000000;
}

defineNumeric(members, contextSlot.get, {
  clearRect(context, x, y, width, height) {
    const { state, surface } = context;
    if (coversAll(context, x, y, width, height)) return surface.clear();
    if (!isInvertible(state.matrix)) return;
    const look = [state.matrix, 1, "clear", null];
    const figure = ["fill", rectangle(x, y, width, height), false];
    surface.add({ look, clip: state.clip, paint: 0xff000000, figure }, 0);
  },
  fillRect(context, x, y, width, height) {
    if (!width || !height) return;
    if (coversAll(context, x, y, width, height) && fillsOpaquely(context)) context.surface.clear();
    context.draw(["fill", rectangle(x, y, width, height), false], 0, context.state.fillStyle);
  },
  strokeRect(context, x, y, width, height) {
    if (!width && !height) return;
    const figure = ["stroke", rectangle(x, y, width, height), context.pen];
    context.draw(figure, 0, context.state.strokeStyle);
  },
});

include(members, {
  /** @param {unknown[]} values */
  fill(...values) {
    const context = contextSlot.get(this);
    const outline = outlineOf(context, takePath(values));
    const figure = ["fill", outline, isEvenOdd(values[0])];
    if (outline.length > 0) context.draw(figure, outline.length, context.state.fillStyle);
  },
  stroke(path = undefined) {
    const context = contextSlot.get(this);
    const outline = outlineOf(context, path === undefined ? path : pathSlot.get(path));
    const figure = ["stroke", outline, context.pen];
    if (outline.length > 0) context.draw(figure, outline.length, context.state.strokeStyle);
  },
  /** @param {unknown[]} values */
  clip(...values) {
    const { state, path } = contextSlot.get(this);
    const given = takePath(values);
    const { steps } = given ?? path;
    const outline = { steps, length: steps.length, matrix: given ? state.matrix : IDENTITY };
    state.clip = { outer: state.clip, outline, isEvenOdd: isEvenOdd(values[0]) };
  },
  /** @param {any[]} values */
  isPointInPath(...values) {
    const { state, path } = contextSlot.get(this);
    const given = takePath(values);
    const [isPoint, rule] = [areFinite(values, 2), isEvenOdd(values[2])];
    if (!isPoint || !isInvertible(state.matrix)) return false;
    const [x, y] = mapPoint(given ? invert(state.matrix) : IDENTITY, values[0], values[1]);
    return encloses((given ?? path).steps, x, y, rule);
  },
  /** @param {any[]} values */
  isPointInStroke(...values) {
    const context = contextSlot.get(this);
    const figure = ["stroke", outlineOf(context, takePath(values)), context.pen];
    if (!areFinite(values, 2) || !isInvertible(context.state.matrix)) return false;
    const [x, y] = values.map((value) => 0.5 - ZOOM * value);
    const matrix = multiply([ZOOM, 0, 0, ZOOM, x, y], context.state.matrix);
    const probe = new Surface(1, 1);
    const look = [matrix, 1, "source-over", null];
    probe.add({ look, clip: null, paint: 0xff000000, figure }, 0);
    return pixelsOf(probe.picture, 0, 0, 1, 1)[3] > 0;
  },
});
