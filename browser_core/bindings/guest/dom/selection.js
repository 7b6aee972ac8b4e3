// https://w3c.github.io/selection-api/#selection-interface

import { op, realm } from "../kernel.js";
import {
  expose,
  INTERNAL,
  include,
  requireArguments,
  requireInternal,
  toDictionary,
  toSequence,
} from "../webidl/index.js";
import { Document } from "./document.js";
import { rangeSlot, StaticRange, wrapRange } from "./range.js";
import { ShadowRoot } from "./shadow-root.js";
import { idOf, showingRealm, wrap } from "./wrappers.js";

/**
 * The selection's range as the page last saw it.
 * @type {object | null}
 */
let knownRange = null;

function requirePoints() {
  const points = op.selectionPoints();
  if (points === null) throw new DOMException("Nothing is selected.", "InvalidStateError");
  return points;
}

/**
 * @param {number} id
 * @param {number} offset
 */
function collapseAt(id, offset) {
  op.setSelectionPoints(id, offset, id, offset);
}

/** @param {boolean} toStart */
function collapseToEdge(toStart) {
  const [anchor, anchorOffset, focus, focusOffset, backwards] = requirePoints();
  if (toStart === backwards) collapseAt(focus, focusOffset);
  else collapseAt(anchor, anchorOffset);
}

function selectionType() {
  const points = op.selectionPoints();
  if (points === null) return "None";
  return points[0] === points[2] && points[1] === points[3] ? "Caret" : "Range";
}

class Selection {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
  }

  get anchorNode() {
    return wrap(op.selectionPoints()?.[0] ?? null);
  }

  get anchorOffset() {
    return op.selectionPoints()?.[1] ?? 0;
  }

  get focusNode() {
    return wrap(op.selectionPoints()?.[2] ?? null);
  }

  get focusOffset() {
    return op.selectionPoints()?.[3] ?? 0;
  }

  get isCollapsed() {
    return selectionType() !== "Range";
  }

  get rangeCount() {
    return op.selectionPoints() === null ? 0 : 1;
  }

  get type() {
    return selectionType();
  }

  get direction() {
    if (selectionType() !== "Range") return "none";
    return requirePoints()[4] ? "backward" : "forward";
  }

  /** @param {number} index */
  getRangeAt(index) {
    requireArguments(arguments.length, 1);
    if (knownRange === null || !op.isSelectedRange(...rangeSlot.get(knownRange))) {
      const handle = op.holdSelectedRange();
      knownRange = handle === null ? null : wrapRange(handle);
    }
    if (knownRange === null || index >>> 0 !== 0) {
      throw new DOMException(`The selection has no range ${index >>> 0}.`, "IndexSizeError");
    }
    return knownRange;
  }

  /** @param {unknown} [options] */
  getComposedRanges(options = undefined) {
    const { shadowRoots = [] } = toDictionary(options);
    const points = op.composedSelection(toSequence(shadowRoots, idOf));
    if (points === null) return [];
    const [start, startOffset, end, endOffset] = points;
    return [
      new StaticRange({
        startContainer: wrap(start),
        startOffset,
        endContainer: wrap(end),
        endOffset,
      }),
    ];
  }

  /** @param {object} range */
  addRange(range) {
    if (op.addSelectedRange(...rangeSlot.get(range))) knownRange = range;
  }

  /** @param {object} range */
  removeRange(range) {
    if (!op.isSelectedRange(...rangeSlot.get(range))) {
      throw new DOMException("The range is not in the selection.", "NotFoundError");
    }
    op.clearSelection();
  }

  removeAllRanges() {
    op.clearSelection();
  }

  /** @param {unknown} node */
  collapse(node, offset = 0) {
    requireArguments(arguments.length, 1);
    if (node === null || node === undefined) op.clearSelection();
    else collapseAt(idOf(node), offset >>> 0);
  }

  collapseToStart() {
    collapseToEdge(true);
  }

  collapseToEnd() {
    collapseToEdge(false);
  }

  /** @param {unknown} node */
  extend(node, offset = 0) {
    const id = idOf(node);
    const [anchor, anchorOffset] = requirePoints();
    op.setSelectionPoints(anchor, anchorOffset, id, offset >>> 0);
  }

  /**
   * @param {unknown} anchor
   * @param {number} anchorOffset
   * @param {unknown} focus
   * @param {number} focusOffset
   */
  setBaseAndExtent(anchor, anchorOffset, focus, focusOffset) {
    requireArguments(arguments.length, 4);
    op.setSelectionPoints(idOf(anchor), anchorOffset >>> 0, idOf(focus), focusOffset >>> 0);
  }

  /** @param {unknown} node */
  selectAllChildren(node) {
    const id = idOf(node);
    op.setSelectionPoints(id, 0, id, op.childCount(id, false));
  }

  deleteFromDocument() {
    op.deleteSelectedContents();
  }

  /** @param {unknown} node */
  containsNode(node, allowPartialContainment = false) {
    return op.selectionContains(idOf(node), !!allowPartialContainment);
  }

  toString() {
    return op.selectedText();
  }
}

for (const [alias, name] of Object.entries({
  empty: "removeAllRanges",
  setPosition: "collapse",
  baseNode: "anchorNode",
  baseOffset: "anchorOffset",
  extentNode: "focusNode",
  extentOffset: "focusOffset",
})) {
  const member = Object.getOwnPropertyDescriptor(Selection.prototype, name);
  Object.defineProperty(Selection.prototype, alias, /** @type {PropertyDescriptor} */ (member));
}

expose({ Selection });

realm.selection = new Selection(INTERNAL);

include(realm.global, {
  getSelection() {
    return realm.selection;
  },
});

for (const { prototype } of [Document, ShadowRoot]) {
  include(prototype, {
    getSelection() {
      return showingRealm(this)?.selection ?? null;
    },
  });
}
