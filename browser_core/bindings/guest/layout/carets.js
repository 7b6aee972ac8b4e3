// https://drafts.csswg.org/cssom-view/#the-caretposition-interface

import { Range } from "../dom/range.js";
import { idOf, wrap } from "../dom/wrappers.js";
import { op } from "../kernel.js";
import {
  expose,
  INTERNAL,
  include,
  interfaces,
  requireArguments,
  requireInternal,
} from "../webidl/index.js";
import { toRect } from "./rects.js";

const { setStart, collapse } = Range.prototype;

class CaretPosition {
  #node;
  #offset;

  /**
   * @param {symbol} token
   * @param {[number, number]} point
   */
  constructor(token, point) {
    requireInternal(token);
    this.#node = wrap(point[0]);
    this.#offset = point[1];
  }

  get offsetNode() {
    return this.#node;
  }

  get offset() {
    return this.#offset;
  }

  getClientRect() {
    const id = idOf(this.#node);
    return toRect(op.rangeClientRects(id, this.#offset, id, this.#offset, true)[0]);
  }
}

include(interfaces.Document.prototype, {
  /** @type {(x: number, y: number) => CaretPosition | null} */
  caretPositionFromPoint(x, y) {
    requireArguments(arguments.length, 2);
    const point = op.caretFromPoint(idOf(this), +x, +y);
    return point && new CaretPosition(INTERNAL, point);
  },

  caretRangeFromPoint(x = 0, y = 0) {
    const point = op.caretFromPoint(idOf(this), +x, +y);
    if (point === null) return null;
    const range = new Range();
    setStart.call(range, wrap(point[0]), point[1]);
    collapse.call(range, true);
    return range;
  },
});

expose({ CaretPosition });
