// https://html.spec.whatwg.org/multipage/canvas.html#canvaspath

import { op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { expose, isObject, toSequence } from "../webidl/index.js";
import { contextSlot, members } from "./context.js";
import { defineNumeric, IDENTITY, matrixFrom, multiply } from "./numbers.js";
import { Path, sweepBetween } from "./path.js";

/** @type {import("../slots.js").Slot<Path>} */
export const pathSlot = defineSlot("Path2D");

const QUARTER = Math.PI / 2;
/** By the number of radii, which of them each corner takes, clockwise from the top left. */
const CORNERS = ["0000", "0101", "0121", "0123"];

class Path2D {
  /** @param {unknown} source */
  constructor(source = undefined) {
    const path = new Path();
    const other = pathSlot.find(source);
    if (other) path.append(other.steps, IDENTITY);
    else if (source !== undefined) path.append(op.parsePathData(`${source}`), IDENTITY);
    pathSlot.set(this, path);
  }

  /** @param {unknown} other */
  addPath(other, transform = undefined) {
    const [path, { steps }] = [pathSlot.get(this), pathSlot.get(other)];
    const matrix = matrixFrom(transform);
    if (matrix) path.append(steps, matrix);
  }
}

/** @param {number} radius */
export function requireRadius(radius) {
  if (radius < 0) throw new DOMException(`The radius ${radius} is negative.`, "IndexSizeError");
  return radius;
}

/** @param {any} radius */
const toRadii = (radius) =>
  isObject(radius) || radius == null ? [+(radius?.x ?? 0), +(radius?.y ?? 0)] : [+radius, +radius];

/**
 * https://html.spec.whatwg.org/multipage/canvas.html#dom-context-2d-roundrect
 * @type {(path: Path, x: number, y: number, width: number, height: number, radii?: any) => void}
 */
function roundRect(path, x, y, width, height, radii = 0) {
  const given = radii?.[Symbol.iterator] ? toSequence(radii, toRadii) : [toRadii(radii)];
  if (!CORNERS[given.length - 1]) throw new RangeError("A rectangle takes one to four radii.");
  if (!given.flat().every(Number.isFinite)) return;
  if (given.flat().some((radius) => radius < 0)) throw new RangeError("A radius is negative.");
  const [a, b, c, d] = Array.from(CORNERS[given.length - 1], (index) => given[+index]);
  const [w, h] = [Math.abs(width), Math.abs(height)];
  const fits = [w / (a[0] + b[0]), h / (b[1] + c[1]), w / (c[0] + d[0]), h / (d[1] + a[1])];
  const scale = Math.min(1, ...fits.filter(Number.isFinite));
  const upright = new Path();
  upright.moveTo(a[0] * scale, 0);
  for (const [index, corner] of [b, c, d, a].entries()) {
    const [across, down] = [corner[0] * scale, corner[1] * scale];
    const centre = [index < 2 ? w - across : across, index % 3 ? h - down : down];
    upright.ellipse(centre[0], centre[1], across, down, 0, (index - 1) * QUARTER, QUARTER);
  }
  upright.close();
  const mirror = [width < 0 ? -1 : 1, 0, 0, height < 0 ? -1 : 1, x, y];
  path.append(upright.steps, multiply(path.matrix, mirror));
  path.moveTo(x, y);
}

/** @type {Record<string, (path: Path, ...values: any[]) => void>} */
const BUILDERS = {
  closePath: (path) => path.close(),
  moveTo: (path, x, y) => path.moveTo(x, y),
  lineTo: (path, x, y) => path.lineTo(x, y),
  quadraticCurveTo: (path, x1, y1, x, y) => path.curveTo(x1, y1, x, y),
  bezierCurveTo: (path, x1, y1, x2, y2, x, y) => path.curveTo(x1, y1, x2, y2, x, y),
  arcTo: (path, x1, y1, x2, y2, radius) => path.arcTo(x1, y1, x2, y2, requireRadius(radius)),
  rect: (path, x, y, width, height) => path.rect(x, y, width, height),
  roundRect,
  arc(path, x, y, radius, start, end, counterclockwise = false) {
    const sweep = sweepBetween(start, end, counterclockwise);
    path.ellipse(x, y, requireRadius(radius), radius, 0, start, sweep);
  },
  ellipse(path, x, y, across, down, rotation, start, end, counterclockwise = false) {
    const sweep = sweepBetween(start, end, counterclockwise);
    path.ellipse(x, y, requireRadius(across), requireRadius(down), rotation, start, sweep);
  },
};

/** @param {unknown} object */
function currentPath(object) {
  const { path, state } = contextSlot.get(object);
  path.matrix = state.matrix;
  return path;
}

defineNumeric(Path2D.prototype, pathSlot.get, BUILDERS);
defineNumeric(members, currentPath, BUILDERS);
expose({ Path2D });
