// https://drafts.csswg.org/cssom-view/#scrolling

import { idOf, realmDocument, wrap } from "../dom/wrappers.js";
import { op } from "../kernel.js";
import { include, interfaces, isObject, toDictionary, toEnumeration } from "../webidl.js";

const BEHAVIORS = ["auto", "instant", "smooth"];
const ALIGNMENTS = /** @type {const} */ (["start", "center", "end", "nearest"]);

/** @param {any} value */
function toFinite(value) {
  const number = +value;
  return Number.isFinite(number) ? number : 0;
}

/**
 * @param {unknown} target An element or a document.
 * @param {unknown[]} values Two coordinates, or options.
 * @param {boolean} relative
 */
function scroll(target, values, relative) {
  const id = idOf(target);
  if (values.length >= 2) {
    op.scrollBox(id, toFinite(values[0]), toFinite(values[1]), relative);
    return;
  }
  const { behavior = "auto", left, top } = toDictionary(values[0]);
  toEnumeration(behavior, BEHAVIORS);
  const x = left === undefined ? null : toFinite(left);
  op.scrollBox(id, x, top === undefined ? null : toFinite(top), relative);
}

for (const [name, relative] of Object.entries({ scroll: false, scrollTo: false, scrollBy: true })) {
  include(interfaces.Element.prototype, {
    /** @param {unknown[]} values */
    [name](...values) {
      scroll(this, values, relative);
    },
  });
  include(globalThis, {
    /** @param {unknown[]} values */
    [name](...values) {
      scroll(realmDocument(), values, relative);
    },
  });
}

include(interfaces.Element.prototype, {
  get scrollLeft() {
    return op.scrollOffset(idOf(this), false);
  },

  set scrollLeft(value) {
    op.scrollBox(idOf(this), toFinite(value), null, false);
  },

  get scrollTop() {
    return op.scrollOffset(idOf(this), true);
  },

  set scrollTop(value) {
    op.scrollBox(idOf(this), null, toFinite(value), false);
  },

  get scrollWidth() {
    return op.scrollSize(idOf(this), false);
  },

  get scrollHeight() {
    return op.scrollSize(idOf(this), true);
  },

  /** @param {unknown} [argument] */
  scrollIntoView(argument = undefined) {
    const isOptions = isObject(argument) || argument === undefined || argument === null;
    const options = isOptions ? toDictionary(argument) : { block: argument ? "start" : "end" };
    const { behavior = "auto", block = "start", inline = "nearest" } = options;
    toEnumeration(behavior, BEHAVIORS);
    op.scrollIntoView(
      idOf(this),
      toEnumeration(block, ALIGNMENTS),
      toEnumeration(inline, ALIGNMENTS),
    );
  },

  scrollIntoViewIfNeeded(center = true) {
    const alignment = center ? "if-needed" : "nearest";
    op.scrollIntoView(idOf(this), alignment, alignment);
  },
});

include(interfaces.Document.prototype, {
  get scrollingElement() {
    return wrap(op.scrollingElement(idOf(this)));
  },
});
