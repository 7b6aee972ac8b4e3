// https://html.spec.whatwg.org/multipage/canvas.html#building-paths

import { IDENTITY, invert, isInvertible, mapPoint } from "./numbers.js";

/** @import { Matrix } from "./numbers.js" */
/** @typedef {any[]} Steps SVG's absolute M, L, Q, C and Z, each followed by its coordinates. */

const { abs, atan2, ceil, cos, hypot, PI, sin, tan } = Math;
const TURN = 2 * PI;
const CURVE_PIECES = 24;

/** Its steps are only ever added to, so a drawing need keep no more than their number. */
export class Path {
  /** @type {Steps} */
  steps = [];
  /** What is applied to points as they are added. */
  matrix = IDENTITY;
  #subpathAt = 0;

  /** @type {(x: number, y: number) => void} */
  #point(x, y) {
    const m = this.matrix;
    this.steps.push(m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]);
  }

  /** @type {(x: number, y: number) => void} */
  moveTo(x, y) {
    this.#subpathAt = this.steps.push("M");
    this.#point(x, y);
  }

  /** @type {(x: number, y: number) => void} */
  lineTo(x, y) {
    if (this.steps.length === 0) return this.moveTo(x, y);
    this.steps.push("L");
    this.#point(x, y);
  }

  /** @param {number[]} points Those of a quadratic or cubic Bézier curve, but for its start. */
  curveTo(...points) {
    if (this.steps.length === 0) this.moveTo(points[0], points[1]);
    this.steps.push(points.length === 4 ? "Q" : "C");
    for (let at = 0; at < points.length; at += 2) this.#point(points[at], points[at + 1]);
  }

  close() {
    if (this.steps.length > 0 && this.steps.at(-1) !== "Z") this.steps.push("Z");
  }

  /** @type {(x: number, y: number, width: number, height: number) => Path} */
  rect(x, y, width, height) {
    this.moveTo(x, y);
    this.lineTo(x + width, y);
    this.lineTo(x + width, y + height);
    this.lineTo(x, y + height);
    this.close();
    return this;
  }

  /** @type {(x: number, y: number, across: number, down: number, rotation: number, start: number, sweep: number) => void} */
  ellipse(x, y, across, down, rotation, start, sweep) {
    const [a, b] = [across * cos(rotation), across * sin(rotation)];
    const [c, d] = [-down * sin(rotation), down * cos(rotation)];
    const pieces = ceil(abs(sweep) / (PI / 2) - 1e-9);
    const reach = (4 / 3) * tan(sweep / pieces / 4);
    let [u, v] = [cos(start), sin(start)];
    this.lineTo(x + a * u + c * v, y + b * u + d * v);
    for (let piece = 1; piece <= pieces; piece++) {
      this.steps.push("C");
      let p = u - reach * v;
      let q = v + reach * u;
      this.#point(x + a * p + c * q, y + b * p + d * q);
      u = cos(start + (sweep * piece) / pieces);
      v = sin(start + (sweep * piece) / pieces);
      p = u + reach * v;
      q = v - reach * u;
      this.#point(x + a * p + c * q, y + b * p + d * q);
      this.#point(x + a * u + c * v, y + b * u + d * v);
    }
  }

  /** @type {(x1: number, y1: number, x2: number, y2: number, radius: number) => void} */
  arcTo(x1, y1, x2, y2, radius) {
    const { steps, matrix } = this;
    if (steps.length === 0 || !isInvertible(matrix)) return this.lineTo(x1, y1);
    const last = steps.at(-1) === "Z" ? this.#subpathAt : steps.length - 2;
    const [x0, y0] = mapPoint(invert(matrix), steps[last], steps[last + 1]);
    const cross = (x1 - x0) * (y2 - y1) - (y1 - y0) * (x2 - x1);
    const lengths = hypot(x1 - x0, y1 - y0) * hypot(x2 - x1, y2 - y1);
    if (radius === 0 || abs(cross) <= 1e-9 * lengths) return this.lineTo(x1, y1);
    const heading = atan2(y1 - y0, x1 - x0);
    const sweep = atan2(cross, (x1 - x0) * (x2 - x1) + (y1 - y0) * (y2 - y1));
    const start = heading - (Math.sign(sweep) * PI) / 2;
    const back = radius * tan(abs(sweep) / 2);
    const x = x1 - back * cos(heading) - radius * cos(start);
    const y = y1 - back * sin(heading) - radius * sin(start);
    this.ellipse(x, y, radius, radius, 0, start, sweep);
  }

  /**
   * @param {Steps} steps
   * @param {Matrix} matrix
   */
  append(steps, matrix) {
    for (const step of transformed(steps, steps.length, matrix)) {
      if (step === "M") this.#subpathAt = this.steps.length + 1;
      this.steps.push(step);
    }
  }
}

/** @type {(start: number, end: number, counterclockwise: unknown) => number} */
export function sweepBetween(start, end, counterclockwise) {
  if (counterclockwise) return -sweepBetween(end, start, false);
  return end >= start ? Math.min(end - start, TURN) : TURN - ((start - end) % TURN);
}

/** @type {(steps: Steps, length: number, matrix: Matrix) => Steps} */
export function transformed(steps, length, matrix) {
  const result = steps.slice(0, length);
  if (matrix === IDENTITY) return result;
  const [a, b, c, d, e, f] = matrix;
  for (let at = 0; at < length; at++) {
    const x = steps[at];
    if (typeof x === "string") continue;
    const y = steps[++at];
    result[at - 1] = a * x + c * y + e;
    result[at] = b * x + d * y + f;
  }
  return result;
}

/**
 * De Casteljau's algorithm.
 * @param {number[]} points
 * @param {number} share
 */
function pointAlong(points, share) {
  const row = [...points];
  for (let length = row.length - 2; length > 0; length -= 2) {
    for (let at = 0; at < length; at++) row[at] += (row[at + 2] - row[at]) * share;
  }
  return row;
}

/**
 * Points on the edge count as inside.
 * @type {(steps: Steps, x: number, y: number, isEvenOdd: boolean) => boolean}
 */
export function encloses(steps, x, y, isEvenOdd) {
  let [winding, isOnEdge] = [0, false];
  let here = [0, 0];
  let start = here;
  /** @param {number[]} next */
  const lineTo = (next) => {
    const [x0, y0, x1, y1] = [here[0] - x, here[1] - y, next[0] - x, next[1] - y];
    const side = x0 * y1 - x1 * y0;
    isOnEdge ||= side === 0 && x0 * x1 + y0 * y1 <= 0 && (x0 !== x1 || y0 !== y1);
    if (y0 <= 0 && y1 > 0 && side > 0) winding++;
    if (y1 <= 0 && y0 > 0 && side < 0) winding--;
    here = next;
  };
  for (let at = 0; at < steps.length; ) {
    const verb = steps[at++];
    const points = steps.slice(at, at + 2 * Math.max("ZLQC".indexOf(verb), +(verb === "M")));
    at += points.length;
    if (verb === "M" || verb === "Z") lineTo(start);
    if (verb === "M") here = start = points;
    else if (verb === "L") lineTo(points);
    else if (verb !== "Z") {
      const curve = [here[0], here[1], ...points];
      for (let piece = 1; piece < CURVE_PIECES; piece++) {
        lineTo(pointAlong(curve, piece / CURVE_PIECES));
      }
      lineTo(points.slice(-2));
    }
  }
  lineTo(start);
  return isOnEdge || (isEvenOdd ? winding % 2 : winding) !== 0;
}
