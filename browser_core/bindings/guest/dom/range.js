// https://dom.spec.whatwg.org/#ranges

import { op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import {
  defineConstants,
  expose,
  INTERNAL,
  include,
  requireArguments,
  requireInternal,
  toDictionary,
} from "../webidl/index.js";
import { Document } from "./document.js";
import { holdHandle } from "./handles.js";
import { idOf, kindOf, realmDocument, wrap } from "./wrappers.js";

/** @type {import("../slots.js").Slot<import("./handles.js").Handle>} */
export const rangeSlot = defineSlot("Range");
const handleOf = rangeSlot.get;

/** @type {import("../slots.js").Slot<[object, number, object, number]>} */
const staticSlot = defineSlot("StaticRange");

/**
 * The ids and offsets of a range's start and end.
 * @param {object} range
 * @returns {[number, number, number, number]}
 */
export function rangePoints(range) {
  const points = staticSlot.find(range);
  if (points === undefined) return op.rangePoints(...handleOf(range));
  return [idOf(points[0]), points[1], idOf(points[2]), points[3]];
}

/** @param {number} handle */
export function wrapRange(handle) {
  const range = Object.create(Range.prototype);
  rangeSlot.set(range, holdHandle(handle));
  return range;
}

class AbstractRange {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
  }

  get startContainer() {
    return wrap(rangePoints(this)[0]);
  }

  get startOffset() {
    return rangePoints(this)[1];
  }

  get endContainer() {
    return wrap(rangePoints(this)[2]);
  }

  get endOffset() {
    return rangePoints(this)[3];
  }

  get collapsed() {
    const [start, startOffset, end, endOffset] = rangePoints(this);
    return start === end && startOffset === endOffset;
  }
}

export class StaticRange extends AbstractRange {
  /** @param {unknown} init */
  constructor(init) {
    super(INTERNAL);
    const { endContainer, endOffset, startContainer, startOffset } = toDictionary(init);
    const types = [kindOf(endContainer).type, kindOf(startContainer).type];
    if (startOffset === undefined || endOffset === undefined) {
      throw new TypeError("A static range needs both offsets.");
    }
    if (types.includes(2) || types.includes(10)) {
      throw new DOMException(
        "A range cannot be in a doctype or an attribute.",
        "InvalidNodeTypeError",
      );
    }
    staticSlot.set(this, [startContainer, startOffset >>> 0, endContainer, endOffset >>> 0]);
  }
}

export class Range extends AbstractRange {
  constructor() {
    super(INTERNAL);
    rangeSlot.set(this, holdHandle(op.createRange(idOf(realmDocument()))));
  }

  get commonAncestorContainer() {
    return wrap(op.rangeAncestor(...handleOf(this)));
  }

  /**
   * @param {unknown} node
   * @param {number} offset
   */
  setStart(node, offset) {
    requireArguments(arguments.length, 2);
    op.setRangePoint(...handleOf(this), "start", idOf(node), offset >>> 0);
  }

  /**
   * @param {unknown} node
   * @param {number} offset
   */
  setEnd(node, offset) {
    requireArguments(arguments.length, 2);
    op.setRangePoint(...handleOf(this), "end", idOf(node), offset >>> 0);
  }

  /** @param {unknown} node */
  setStartBefore(node) {
    op.setRangePoint(...handleOf(this), "start", idOf(node), "before");
  }

  /** @param {unknown} node */
  setStartAfter(node) {
    op.setRangePoint(...handleOf(this), "start", idOf(node), "after");
  }

  /** @param {unknown} node */
  setEndBefore(node) {
    op.setRangePoint(...handleOf(this), "end", idOf(node), "before");
  }

  /** @param {unknown} node */
  setEndAfter(node) {
    op.setRangePoint(...handleOf(this), "end", idOf(node), "after");
  }

  collapse(toStart = false) {
    op.collapseRange(...handleOf(this), !!toStart);
  }

  /** @param {unknown} node */
  selectNode(node) {
    op.selectNode(...handleOf(this), idOf(node));
  }

  /** @param {unknown} node */
  selectNodeContents(node) {
    op.selectNodeContents(...handleOf(this), idOf(node));
  }

  /**
   * @param {number} how
   * @param {unknown} other
   */
  compareBoundaryPoints(how, other) {
    return op.compareRangePoints(...handleOf(this), how & 0xffff, ...handleOf(other));
  }

  deleteContents() {
    op.deleteRangeContents(...handleOf(this));
  }

  extractContents() {
    return wrap(op.extractRangeContents(...handleOf(this)));
  }

  cloneContents() {
    return wrap(op.cloneRangeContents(...handleOf(this)));
  }

  /** @param {unknown} node */
  insertNode(node) {
    op.insertIntoRange(...handleOf(this), idOf(node));
  }

  /** @param {unknown} parent */
  surroundContents(parent) {
    op.surroundRangeContents(...handleOf(this), idOf(parent));
  }

  cloneRange() {
    return wrapRange(op.cloneRange(...handleOf(this)));
  }

  /** The standard keeps this for old pages, and has it do nothing. */
  detach() {}

  /**
   * @param {unknown} node
   * @param {number} offset
   */
  isPointInRange(node, offset) {
    requireArguments(arguments.length, 2);
    return op.isPointInRange(...handleOf(this), idOf(node), offset >>> 0);
  }

  /**
   * @param {unknown} node
   * @param {number} offset
   */
  comparePoint(node, offset) {
    requireArguments(arguments.length, 2);
    return op.comparePoint(...handleOf(this), idOf(node), offset >>> 0);
  }

  /** @param {unknown} node */
  intersectsNode(node) {
    return op.rangeIntersects(...handleOf(this), idOf(node));
  }

  /** @param {string} markup */
  createContextualFragment(markup) {
    requireArguments(arguments.length, 1);
    return wrap(op.createContextualFragment(...handleOf(this), `${markup}`));
  }

  toString() {
    return op.rangeText(...handleOf(this));
  }
}

expose({ AbstractRange, StaticRange, Range });
defineConstants(Range, { START_TO_START: 0, START_TO_END: 1, END_TO_END: 2, END_TO_START: 3 });

include(Document.prototype, {
  createRange() {
    return wrapRange(op.createRange(idOf(this)));
  },
});
