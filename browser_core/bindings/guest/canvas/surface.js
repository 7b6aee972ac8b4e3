// A canvas's bitmap, kept as the marks that would make it. Nothing is drawn until it is read.

import { op } from "../kernel.js";
import { IDENTITY } from "./numbers.js";
import { flattened, pixelsOf } from "./pictures.js";

/** @import { Mark, Outline, Picture } from "./pictures.js" */

/** Beyond this weight the marks become pixels, so that drawing for ever takes no more memory. */
const MAX_WEIGHT = 120_000;
/** What is drawn or read many times over is cheaper as pixels. */
const MAX_REUSED_WEIGHT = 2000;
const MAX_DEPTH = 3;
const MARK_WEIGHT = 30;
const MAX_KEPT_PIXELS = 512 * 512;

/** @typedef {[left: number, top: number, right: number, bottom: number]} Bounds */

/** @type {(blend?: string) => unknown[]} */
export const plainLook = (blend = "source-over") => [IDENTITY, 1, blend, null];

/** @type {(picture: Picture, to: Bounds, part?: Bounds, isSmooth?: boolean) => any[]} */
export const imageFigure = (picture, to, part = to, isSmooth = false) => [
  "image",
  picture,
  to,
  part,
  isSmooth,
];

/** @type {(x: number, y: number, width: number, height: number) => Outline} */
export const rectangle = (x, y, width, height) => ({
  steps: ["M", x, y, "L", x + width, y, "L", x + width, y + height, "L", x, y + height, "Z"],
  length: 13,
  matrix: IDENTITY,
});

export class Surface {
  /** @type {Mark[]} */
  #marks = [];
  #weight = 0;
  #depth = 0;
  /** @type {Picture | undefined} */
  #picture;
  /** @type {Uint8Array | undefined} */
  #pixels;
  #reads = 0;
  isClean = true;

  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height, isOpaque = false) {
    this.width = width;
    this.height = height;
    this.isOpaque = isOpaque;
  }

  /** @returns {Bounds} */
  get bounds() {
    return [0, 0, this.width, this.height];
  }

  clear() {
    this.#marks = [];
    this.#weight = this.#depth = this.#reads = 0;
    this.#picture = this.#pixels = undefined;
  }

  /**
   * @param {Mark} mark
   * @param {number} weight
   * @param {Picture} [source] What it draws, or paints with.
   */
  add(mark, weight, source) {
    if (this.#weight > MAX_WEIGHT) this.#flatten();
    this.#marks.push(mark);
    this.#weight += MARK_WEIGHT + weight;
    this.#picture = this.#pixels = undefined;
    this.#reads = 0;
    if (source) {
      this.#weight += source.weight;
      this.#depth = Math.max(this.#depth, source.depth);
      this.taintBy(source);
    }
  }

  /** @param {Picture} source */
  taintBy(source) {
    if (source.isClean) return;
    this.isClean = false;
    this.#picture = this.#pixels = undefined;
  }

  /** @param {Picture} picture */
  show(picture) {
    this.clear();
    const figure = imageFigure(picture, this.bounds);
    this.add({ look: plainLook(), clip: null, paint: 0, figure }, 0, picture);
  }

  /** @returns {Picture} */
  get picture() {
    const { width, height, isClean } = this;
    this.#picture ??= {
      ...{ width, height, isClean, weight: this.#weight, depth: this.#depth + 1 },
      marks: this.isOpaque ? [...this.#marks, this.#backdrop()] : this.#marks.slice(),
    };
    return this.#picture;
  }

  /** @returns {Mark} */
  #backdrop() {
    const figure = ["fill", rectangle(0, 0, this.width, this.height), false];
    return { look: plainLook("destination-over"), clip: null, paint: 0xff000000, figure };
  }

  /** The picture, in a form that is cheap to use again and again. */
  get source() {
    if (this.#weight > MAX_REUSED_WEIGHT || this.#depth >= MAX_DEPTH) this.#flatten();
    return this.picture;
  }

  #flatten() {
    try {
      if (this.width && this.height) this.show(flattened(this.picture));
      else this.clear();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      if (this.#weight <= MAX_WEIGHT && this.#depth <= 2 * MAX_DEPTH) return;
      op.reportLostCanvas(this.width, this.height);
      this.clear();
    }
  }

  /** @type {(x: number, y: number, width: number, height: number) => Uint8Array} */
  read(x, y, width, height) {
    const isInside = x >= 0 && y >= 0 && x + width <= this.width && y + height <= this.height;
    if (!isInside || this.#reads++ === 0 || this.width * this.height > MAX_KEPT_PIXELS) {
      return pixelsOf(this.source, x, y, width, height);
    }
    // A script that reads an unchanged canvas twice is likely to read it pixel by pixel.
    const all = this.#pixels ?? pixelsOf(this.picture, 0, 0, this.width, this.height);
    this.#pixels = all;
    return cropped(all, this.width, [x, y, x + width, y + height]);
  }
}

/** @type {(pixels: Uint8Array | Uint8ClampedArray, width: number, part: Bounds) => Uint8Array} */
export function cropped(pixels, width, [left, top, right, bottom]) {
  const rowBytes = 4 * (right - left);
  const part = new Uint8Array(rowBytes * (bottom - top));
  for (let row = top; row < bottom; row++) {
    const start = 4 * (row * width + left);
    part.set(pixels.subarray(start, start + rowBytes), (row - top) * rowBytes);
  }
  return part;
}
