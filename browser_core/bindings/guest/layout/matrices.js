// https://drafts.fxtf.org/geometry/#DOMPoint and https://drafts.fxtf.org/geometry/#DOMMatrix

import { op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { expose, include, isObject, toDictionary, toSequence } from "../webidl/index.js";
import { defineNumbers } from "./rects.js";

/** @typedef {number[]} Cells The sixteen, column by column. */

/** @type {import("../slots.js").Slot<number[]>} */
const pointSlot = defineSlot("DOMPoint");
/** @type {import("../slots.js").Slot<Cells>} */
const cellsSlot = defineSlot("DOMMatrix");

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const PLANAR = { a: 0, b: 1, c: 4, d: 5, e: 12, f: 13 };
const PLANAR_INDICES = Object.values(PLANAR);
const NAMES = IDENTITY.map((_, index) => `m${(index >> 2) + 1}${(index & 3) + 1}`);

/** @param {unknown} init */
function coordinatesOf(init) {
  const { x = 0, y = 0, z = 0, w = 1 } = toDictionary(init);
  return [+x, +y, +z, +w];
}

class DOMPointReadOnly {
  constructor(x = 0, y = 0, z = 0, w = 1) {
    pointSlot.set(this, [+x, +y, +z, +w]);
  }

  static fromPoint(other = undefined) {
    return new DOMPointReadOnly(...coordinatesOf(other));
  }

  matrixTransform(matrix = undefined) {
    return new DOMPoint(...product(cellsOf(matrix), pointSlot.get(this)));
  }

  toJSON() {
    const [x, y, z, w] = pointSlot.get(this);
    return { x, y, z, w };
  }
}

class DOMPoint extends DOMPointReadOnly {
  static fromPoint(other = undefined) {
    return new DOMPoint(...coordinatesOf(other));
  }
}

/**
 * @param {Cells} left
 * @param {number[]} right A matrix, or one column.
 */
function product(left, right) {
  return right.map((_, index) => {
    const [row, column] = [index & 3, index & ~3];
    return [0, 1, 2, 3].reduce((sum, k) => sum + left[4 * k + row] * right[column + k], 0);
  });
}

/** @param {Record<number, number>} changes */
function identityWith(changes) {
  return IDENTITY.map((cell, index) => changes[index] ?? cell);
}

/** @param {unknown} init */
function cellsOf(init) {
  const members = toDictionary(init);
  const aliases = Object.keys(PLANAR);
  return NAMES.map((name, index) => {
    const alias = aliases[PLANAR_INDICES.indexOf(index)];
    return +(members[name] ?? (alias && members[alias]) ?? IDENTITY[index]);
  });
}

/** @param {unknown} init */
function parse(init) {
  if (init === undefined) return [...IDENTITY];
  const isList = isObject(init) && Symbol.iterator in init;
  const numbers = isList ? toSequence(init, Number) : op.parseTransformList(`${init}`);
  if (numbers.length === 16) return numbers;
  if (numbers.length !== 6) throw new TypeError("A matrix needs 6 or 16 numbers.");
  return identityWith(Object.fromEntries(PLANAR_INDICES.map((cell, at) => [cell, numbers[at]])));
}

/** @param {Cells} cells */
function isPlanar(cells) {
  return cells.every((cell, index) => PLANAR_INDICES.includes(index) || cell === IDENTITY[index]);
}

/**
 * By Gauss-Jordan elimination. All NaN if there is none.
 * @param {Cells} cells
 */
function inverseOf(cells) {
  const rows = [0, 4, 8, 12].map((at) => [
    ...cells.slice(at, at + 4),
    ...IDENTITY.slice(at, at + 4),
  ]);
  for (let column = 0; column < 4; column++) {
    const rest = rows.splice(column).sort((a, b) => Math.abs(b[column]) - Math.abs(a[column]));
    if (!rest[0][column]) return cells.map(() => Number.NaN);
    const pivot = rest[0].map((cell) => cell / rest[0][column]);
    rows.push(...rest);
    rows.forEach((row, at) => {
      rows[at] = at === column ? pivot : row.map((cell, k) => cell - row[column] * pivot[k]);
    });
  }
  return rows.flatMap((row) => row.slice(4).map((cell) => cell + 0));
}

/** @param {number} degrees */
const radians = (degrees) => (degrees * Math.PI) / 180;

/** @type {(x: number, y: number, z: number, degrees: number) => Cells} */
function rotation(x, y, z, degrees) {
  const length = Math.hypot(x, y, z);
  if (!length) return IDENTITY;
  const axis = [x / length, y / length, z / length];
  const exact = degrees % 90 === 0 ? Math.round : Number;
  const [cos, sin] = [exact(Math.cos(radians(degrees))), exact(Math.sin(radians(degrees)))];
  return IDENTITY.map((cell, index) => {
    const [row, column] = [index & 3, index >> 2];
    if (row === 3 || column === 3) return cell;
    if (row === column) return axis[row] ** 2 + cos * (1 - axis[row] ** 2);
    const sign = (column + 1) % 3 === row ? 1 : -1;
    return axis[row] * axis[column] * (1 - cos) + sign * sin * axis[3 - row - column];
  });
}

/** @type {(x: number, y: number, z: number) => Cells} */
const translation = (x, y, z) => identityWith({ 12: +x, 13: +y, 14: +z });

/**
 * The factors of each operation, which a matrix has both as `name` and as `nameSelf`.
 * @type {Record<string, (...values: any[]) => Cells[]>}
 */
const OPERATIONS = {
  multiply: (other) => [cellsOf(other)],
  translate: (x = 0, y = 0, z = 0) => [translation(x, y, z)],
  scale: (x = 1, y = x, z = 1, originX = 0, originY = 0, originZ = 0) => [
    translation(originX, originY, originZ),
    identityWith({ 0: +x, 5: +y, 10: +z }),
    translation(-originX, -originY, -originZ),
  ],
  scale3d: (scale = 1, ...origin) => OPERATIONS.scale(scale, scale, scale, ...origin),
  rotate: (x = 0, y = undefined, z = undefined) =>
    y === undefined && z === undefined
      ? [rotation(0, 0, 1, +x)]
      : [rotation(0, 0, 1, +(z ?? 0)), rotation(0, 1, 0, +(y ?? 0)), rotation(1, 0, 0, +x)],
  rotateFromVector: (x = 0, y = 0) => [rotation(0, 0, 1, Math.atan2(y, x) / radians(1))],
  rotateAxisAngle: (x = 0, y = 0, z = 0, angle = 0) => [rotation(+x, +y, +z, +angle)],
  skewX: (angle = 0) => [identityWith({ 4: Math.tan(radians(angle)) })],
  skewY: (angle = 0) => [identityWith({ 1: Math.tan(radians(angle)) })],
};

class DOMMatrixReadOnly {
  /** @param {unknown} [init] */
  constructor(init = undefined) {
    cellsSlot.set(this, parse(init));
  }

  get is2D() {
    return isPlanar(cellsSlot.get(this));
  }

  get isIdentity() {
    return cellsSlot.get(this).every((cell, index) => cell === IDENTITY[index]);
  }

  flipX() {
    return new DOMMatrix(product(cellsSlot.get(this), identityWith({ 0: -1 })));
  }

  flipY() {
    return new DOMMatrix(product(cellsSlot.get(this), identityWith({ 5: -1 })));
  }

  inverse() {
    return new DOMMatrix(inverseOf(cellsSlot.get(this)));
  }

  transformPoint(point = undefined) {
    return new DOMPoint(...product(cellsSlot.get(this), coordinatesOf(point)));
  }

  toFloat32Array() {
    return new Float32Array(cellsSlot.get(this));
  }

  toFloat64Array() {
    return new Float64Array(cellsSlot.get(this));
  }

  toJSON() {
    const names = [...Object.keys(PLANAR), ...NAMES, "is2D", "isIdentity"];
    return Object.fromEntries(names.map((name) => [name, Reflect.get(this, name)]));
  }

  toString() {
    const cells = cellsSlot.get(this);
    if (!cells.every(Number.isFinite)) {
      throw new DOMException("The matrix holds a value that is not finite.", "InvalidStateError");
    }
    if (!isPlanar(cells)) return `matrix3d(${cells.join(", ")})`;
    return `matrix(${PLANAR_INDICES.map((index) => cells[index]).join(", ")})`;
  }
}

class DOMMatrix extends DOMMatrixReadOnly {
  preMultiplySelf(other = undefined) {
    cellsSlot.set(this, product(cellsOf(other), cellsSlot.get(this)));
    return this;
  }

  invertSelf() {
    cellsSlot.set(this, inverseOf(cellsSlot.get(this)));
    return this;
  }

  /** @param {unknown} transformList */
  setMatrixValue(transformList) {
    cellsSlot.set(this, parse(`${transformList}`));
    return this;
  }
}

for (const [name, factors] of Object.entries(OPERATIONS)) {
  include(DOMMatrixReadOnly.prototype, {
    /** @param {unknown[]} values */
    [name](...values) {
      return new DOMMatrix(factors(...values).reduce(product, cellsSlot.get(this)));
    },
  });
  include(DOMMatrix.prototype, {
    /** @param {unknown[]} values */
    [`${name}Self`](...values) {
      cellsSlot.set(this, factors(...values).reduce(product, cellsSlot.get(this)));
      return this;
    },
  });
}

const CELL_INDICES = { ...PLANAR, ...Object.fromEntries(NAMES.map((name, at) => [name, at])) };
for (const Class of [DOMMatrixReadOnly, DOMMatrix]) {
  defineNumbers(Class.prototype, cellsSlot, CELL_INDICES, Class === DOMMatrix);
  include(Class, {
    fromMatrix: (other = undefined) => new Class(cellsOf(other)),
    fromFloat32Array: (/** @type {Float32Array} */ array) => new Class(array),
    fromFloat64Array: (/** @type {Float64Array} */ array) => new Class(array),
  });
}
for (const Class of [DOMPointReadOnly, DOMPoint]) {
  defineNumbers(Class.prototype, pointSlot, { x: 0, y: 1, z: 2, w: 3 }, Class === DOMPoint);
}

expose({ DOMPointReadOnly, DOMPoint, DOMMatrixReadOnly, DOMMatrix });
Object.defineProperty(globalThis, "WebKitCSSMatrix", {
  value: DOMMatrix,
  writable: true,
  configurable: true,
});
