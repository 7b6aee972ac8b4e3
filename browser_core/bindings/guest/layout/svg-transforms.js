// https://svgwg.org/svg2-draft/coords.html#InterfaceSVGTransform and its lists.

import { defineLegacyObject } from "../dom/legacy-objects.js";
import { idOf } from "../dom/wrappers.js";
import { op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { defineRecord } from "../webidl/members.js";
import { defineConstants, defineIndexedIterator, include, interfaces } from "../webidl/index.js";

/** @typedef {{ element: object, name: string, text: string, items: object[] }} List */
/** @typedef {{ name: string, values: number[], cells: number[], list: List | null }} Transform */

/** @type {import("../slots.js").Slot<Transform>} */
const transformSlot = defineSlot("SVGTransform");
/** @type {import("../slots.js").Slot<List>} */
const listSlot = defineSlot("SVGTransformList");

/** In the order of their `type`. */
const FUNCTIONS = ["unknown", "matrix", "translate", "scale", "rotate", "skewX", "skewY"];

/** @param {any} matrix */
export function cellsOf(matrix) {
  const { a, b, c, d, e, f } = interfaces.DOMMatrix.fromMatrix(matrix);
  return [a, b, c, d, e, f];
}

/** @param {List} list */
function itemsOf(list) {
  const text = op.svgAttribute(idOf(list.element), list.name) ?? "";
  if (text !== list.text) {
    list.text = text;
    list.items = op.svgTransforms(text).map(([name, values]) => createTransform(name, values));
    for (const item of list.items) transformSlot.get(item).list = list;
  }
  return list.items;
}

/** @param {List} list */
function save(list) {
  const transforms = list.items.map(transformSlot.get);
  for (const transform of transforms) transform.list = list;
  list.text = transforms.map(({ name, values }) => `${name}(${values.join(" ")})`).join(" ");
  op.setPlainAttribute(idOf(list.element), list.name, list.text);
}

/**
 * @param {object} item
 * @param {string} name
 * @param {unknown[]} given
 */
function assign(item, name, given) {
  const transform = transformSlot.get(item);
  const values = given.map(Number);
  if (!values.every(Number.isFinite)) throw new TypeError("The value is not a finite number.");
  const [[, , cells]] = op.svgTransforms(`${name}(${values})`);
  Object.assign(transform, { name, values, cells });
  if (transform.list && itemsOf(transform.list).includes(item)) save(transform.list);
}

const transformInterface = defineRecord("SVGTransform", {});
include(transformInterface.prototype, {
  get type() {
    return FUNCTIONS.indexOf(transformSlot.get(this).name);
  },
  get matrix() {
    return new interfaces.DOMMatrix(transformSlot.get(this).cells);
  },
  get angle() {
    const { name, values } = transformSlot.get(this);
    return name === "rotate" || name.startsWith("skew") ? values[0] : 0;
  },
  setMatrix(matrix = undefined) {
    assign(this, "matrix", cellsOf(matrix));
  },
});
for (const name of FUNCTIONS.slice(2)) {
  include(transformInterface.prototype, {
    /** @param {number[]} values */
    [`set${name[0].toUpperCase()}${name.slice(1)}`](...values) {
      assign(this, name, values);
    },
  });
}
defineConstants(
  interfaces.SVGTransform,
  Object.fromEntries(FUNCTIONS.map((name, type) => [`SVG_TRANSFORM_${name.toUpperCase()}`, type])),
);

/**
 * @param {string} name
 * @param {number[]} values
 */
export function createTransform(name, values) {
  const item = transformInterface.create();
  transformSlot.set(item, { name, values, cells: [], list: null });
  assign(item, name, values);
  return item;
}

/**
 * Gives the item that was added, or else the one that was removed.
 * @param {object} owner
 * @param {number} index
 * @param {number} count How many to remove.
 * @param {object[]} added
 */
function splice(owner, index, count, ...added) {
  const list = listSlot.get(owner);
  const free = added.map((item) => {
    const { name, values, list: holder } = transformSlot.get(item);
    return holder ? createTransform(name, values) : item;
  });
  const [removed] = itemsOf(list).splice(index, count, ...free);
  save(list);
  return free[0] ?? removed;
}

/**
 * @param {object} owner
 * @param {number} index
 */
function existing(owner, index) {
  if (index >>> 0 < itemsOf(listSlot.get(owner)).length) return index >>> 0;
  throw new DOMException("The index is past the end of the list.", "IndexSizeError");
}

const listInterface = defineRecord("SVGTransformList", {});
defineIndexedIterator(listInterface.prototype);
include(listInterface.prototype, {
  get length() {
    return itemsOf(listSlot.get(this)).length;
  },
  get numberOfItems() {
    return itemsOf(listSlot.get(this)).length;
  },
  clear() {
    splice(this, 0, Infinity);
  },
  /** @param {object} item */
  initialize(item) {
    return splice(this, 0, Infinity, item);
  },
  /** @param {number} index */
  getItem(index) {
    return itemsOf(listSlot.get(this))[existing(this, index)];
  },
  /** @type {(item: object, index: number) => object} */
  insertItemBefore(item, index) {
    return splice(this, index >>> 0, 0, item);
  },
  /** @type {(item: object, index: number) => object} */
  replaceItem(item, index) {
    return splice(this, existing(this, index), 1, item);
  },
  /** @param {number} index */
  removeItem(index) {
    return splice(this, existing(this, index), 1);
  },
  /** @param {object} item */
  appendItem(item) {
    return splice(this, Infinity, 0, item);
  },
  createSVGTransformFromMatrix(matrix = undefined) {
    return createTransform("matrix", cellsOf(matrix));
  },
  consolidate() {
    const items = itemsOf(listSlot.get(this));
    if (!items.length) return null;
    const matrices = items.map((item) => new interfaces.DOMMatrix(transformSlot.get(item).cells));
    const whole = matrices.reduce((outer, inner) => outer.multiply(inner));
    return splice(this, 0, Infinity, createTransform("matrix", cellsOf(whole)));
  },
});

const withIndices = defineLegacyObject(listSlot, {
  length: (list) => itemsOf(list).length,
  item: (list, index) => itemsOf(list)[index],
});
const animatedList = defineRecord("SVGAnimatedTransformList", { baseVal: null, animVal: null });

/**
 * @param {object} element
 * @param {string} name The attribute.
 */
export function createAnimatedTransformList(element, name) {
  const list = withIndices(listInterface.create(), { element, name, text: "", items: [] });
  return animatedList.create({ baseVal: list, animVal: list });
}
