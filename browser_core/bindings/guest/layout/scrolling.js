// https://drafts.csswg.org/cssom-view/#scrolling

import { idOf, realmDocument, wrap } from "../dom/wrappers.js";
import { op } from "../kernel.js";
import { include, interfaces, isObject, toDictionary, toEnumeration } from "../webidl/index.js";

const BEHAVIORS = /** @type {const} */ (["auto", "instant", "smooth"]);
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
    op.scrollBox(id, toFinite(values[0]), toFinite(values[1]), relative, "auto");
    return;
  }
  const { behavior = "auto", left, top } = toDictionary(values[0]);
  const x = left === undefined ? null : toFinite(left);
  const y = top === undefined ? null : toFinite(top);
  op.scrollBox(id, x, y, relative, toEnumeration(behavior, BEHAVIORS));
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
    op.scrollBox(idOf(this), toFinite(value), null, false, "auto");
  },

  get scrollTop() {
    return op.scrollOffset(idOf(this), true);
  },

  set scrollTop(value) {
    op.scrollBox(idOf(this), null, toFinite(value), false, "auto");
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
    op.scrollIntoView(
      idOf(this),
      toEnumeration(block, ALIGNMENTS),
      toEnumeration(inline, ALIGNMENTS),
      toEnumeration(behavior, BEHAVIORS),
    );
  },

  scrollIntoViewIfNeeded(center = true) {
    const alignment = center ? "if-needed" : "nearest";
    op.scrollIntoView(idOf(this), alignment, alignment, "auto");
  },
});

include(interfaces.Document.prototype, {
  get scrollingElement() {
    return wrap(op.scrollingElement(idOf(this)));
  },
});
