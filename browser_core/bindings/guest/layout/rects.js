// https://drafts.fxtf.org/geometry/#DOMRect

import { defineSlot } from "../slots.js";
import {
  defineIndexedIterator,
  expose,
  INTERNAL,
  include,
  requireArguments,
  requireInternal,
  toDictionary,
} from "../webidl/index.js";

const { max, min } = Math;

/** @type {import("../slots.js").Slot<number[]>} */
const rectSlot = defineSlot("DOMRect");

/**
 * Defines attributes that are the items of an array held in a slot.
 * @param {object} prototype
 * @param {import("../slots.js").Slot<number[]>} slot
 * @param {Record<string, number>} indices
 * @param {boolean} writable
 */
export function defineNumbers(prototype, slot, indices, writable) {
  for (const [name, index] of Object.entries(indices)) {
    const readOnly = {
      /** @returns {number} */
      get [name]() {
        return slot.get(this)[index];
      },
    };
    const mutable = {
      /** @returns {number} */
      get [name]() {
        return slot.get(this)[index];
      },
      /** @param {number} value */
      set [name](value) {
        slot.get(this)[index] = +value;
      },
    };
    include(prototype, writable ? mutable : readOnly);
  }
}

export class DOMRectReadOnly {
  constructor(x = 0, y = 0, width = 0, height = 0) {
    rectSlot.set(this, [+x, +y, +width, +height]);
  }

  static fromRect(other = undefined) {
    const { x, y, width, height } = toDictionary(other);
    return new DOMRectReadOnly(x, y, width, height);
  }

  get top() {
    const rect = rectSlot.get(this);
    return min(rect[1], rect[1] + rect[3]);
  }

  get right() {
    const rect = rectSlot.get(this);
    return max(rect[0], rect[0] + rect[2]);
  }

  get bottom() {
    const rect = rectSlot.get(this);
    return max(rect[1], rect[1] + rect[3]);
  }

  get left() {
    const rect = rectSlot.get(this);
    return min(rect[0], rect[0] + rect[2]);
  }

  toJSON() {
    const [x, y, width, height] = rectSlot.get(this);
    const { top, right, bottom, left } = this;
    return { x, y, width, height, top, right, bottom, left };
  }
}

export class DOMRect extends DOMRectReadOnly {
  static fromRect(other = undefined) {
    const { x, y, width, height } = toDictionary(other);
    return new DOMRect(x, y, width, height);
  }
}

const MEMBERS = { x: 0, y: 1, width: 2, height: 3 };
defineNumbers(DOMRectReadOnly.prototype, rectSlot, MEMBERS, false);
defineNumbers(DOMRect.prototype, rectSlot, MEMBERS, true);

/**
 * @param {number[]} area x, y, width and height; the rectangle keeps the array.
 * @param {typeof DOMRectReadOnly} [Class]
 * @returns {DOMRectReadOnly}
 */
export function toRect(area, Class = DOMRect) {
  const rect = Object.create(Class.prototype);
  rectSlot.set(rect, area);
  return rect;
}

export class DOMRectList {
  #rects;

  /**
   * @param {symbol} token
   * @param {number[][]} areas
   */
  constructor(token, areas) {
    requireInternal(token);
    this.#rects = areas.map((area) => toRect(area));
    for (let index = 0; index < areas.length; index++) {
      const value = this.#rects[index];
      Object.defineProperty(this, index, { value, enumerable: true, configurable: true });
    }
  }

  get length() {
    return this.#rects.length;
  }

  /** @param {number} index */
  item(index) {
    requireArguments(arguments.length, 1);
    return this.#rects[index >>> 0] ?? null;
  }
}

/** @param {number[][]} areas */
export function toRectList(areas) {
  return new DOMRectList(INTERNAL, areas);
}

defineIndexedIterator(DOMRectList.prototype);
expose({ DOMRectReadOnly, DOMRect, DOMRectList });
