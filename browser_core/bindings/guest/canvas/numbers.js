// Affine matrices, and the methods that take only numbers.

import { include, requireArguments, toDictionary } from "../webidl/index.js";

/** @typedef {[a: number, b: number, c: number, d: number, e: number, f: number]} Matrix */

/** @type {Matrix} */
export const IDENTITY = [1, 0, 0, 1, 0, 0];

/** @type {(outer: Matrix, inner: number[]) => Matrix} */
export const multiply = (m, n) => [
  m[0] * n[0] + m[2] * n[1],
  m[1] * n[0] + m[3] * n[1],
  m[0] * n[2] + m[2] * n[3],
  m[1] * n[2] + m[3] * n[3],
  m[0] * n[4] + m[2] * n[5] + m[4],
  m[1] * n[4] + m[3] * n[5] + m[5],
];

/** @type {(matrix: Matrix, x: number, y: number) => [number, number]} */
export const mapPoint = (m, x, y) => [m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]];

/** @param {Matrix} m */
export function isInvertible(m) {
  const determinant = m[0] * m[3] - m[1] * m[2];
  return determinant !== 0 && (determinant + m[4] + m[5]) * 0 === 0;
}

/** @type {(matrix: Matrix) => Matrix} */
export function invert(matrix) {
  if (matrix === IDENTITY) return matrix;
  const [a, b, c, d, e, f] = matrix;
  const k = 1 / (a * d - b * c);
  return [d * k, -b * k, -c * k, a * k, (c * f - d * e) * k, (b * e - a * f) * k];
}

/**
 * https://drafts.fxtf.org/geometry/#matrix-validate-and-fixup-2d
 * @param {unknown} init
 * @returns {Matrix | null} Null if it is not finite.
 */
export function matrixFrom(init) {
  const members = toDictionary(init);
  const cells = ["m11", "m12", "m21", "m22", "m41", "m42"].map((name, index) => {
    const [long, short] = [members[name], members["abcdef"[index]]];
    if (long !== undefined && short !== undefined && ![+long].includes(+short)) {
      throw new TypeError(`The matrix gives two values for ${name}.`);
    }
    return +(long ?? short ?? IDENTITY[index]);
  });
  return areFinite(cells, 6) ? /** @type {Matrix} */ (cells) : null;
}

/**
 * Converts the first `count` arguments to numbers, in place.
 * @param {any[]} values
 * @param {number} count
 */
export function areFinite(values, count) {
  if (values.length < count) requireArguments(values.length, count);
  let sum = 0;
  for (let index = 0; index < count; index++) {
    values[index] = +values[index];
    sum += values[index] * 0;
  }
  return sum === 0;
}

/**
 * Defines methods that do nothing unless their required arguments are finite.
 * @template T
 * @param {object} prototype
 * @param {(object: unknown) => T} stateOf
 * @param {Record<string, (state: T, ...values: any[]) => void>} methods
 */
export function defineNumeric(prototype, stateOf, methods) {
  for (const [name, method] of Object.entries(methods)) {
    const count = method.length - 1;
    const holder = {
      /** @param {unknown[]} values */
      [name](...values) {
        const state = stateOf(this);
        if (areFinite(values, count)) method(state, ...values);
      },
    };
    Object.defineProperty(holder[name], "length", { value: count });
    include(prototype, holder);
  }
}
