// The sizes and places of boxes. https://drafts.csswg.org/cssom-view/#extension-to-the-element-interface

import { Range, rangePoints } from "../dom/range.js";
import { idOf, wrap, wrapAll } from "../dom/wrappers.js";
import { idToMeasure } from "../html/image.js";
import { op } from "../kernel.js";
import { include, interfaces, requireArguments, toDictionary } from "../webidl/index.js";
import { toRect, toRectList } from "./rects.js";

const { Document, Element, HTMLElement, ShadowRoot, SVGGraphicsElement } = interfaces;

["Left", "Top", "Width", "Height"].forEach((name, position) => {
  const index = /** @type {0 | 1 | 2 | 3} */ (position);
  include(Element.prototype, {
    get [`client${name}`]() {
      return op.clientMetric(idToMeasure(this), index);
    },
  });
  include(HTMLElement.prototype, {
    get [`offset${name}`]() {
      return op.offsetMetric(index < 2 ? idOf(this) : idToMeasure(this), index);
    },
  });
});

include(Element.prototype, {
  getClientRects() {
    return toRectList(op.clientRects(idOf(this)));
  },

  getBoundingClientRect() {
    return toRect(op.boundingClientRect(idToMeasure(this)));
  },

  checkVisibility(options = undefined) {
    const {
      checkOpacity,
      checkVisibilityCSS,
      contentVisibilityAuto,
      opacityProperty,
      visibilityProperty,
    } = toDictionary(options);
    const opacity = !!(checkOpacity || opacityProperty);
    const visibility = !!(checkVisibilityCSS || visibilityProperty);
    return op.checkVisibility(idOf(this), opacity, visibility, !!contentVisibilityAuto);
  },
});

include(HTMLElement.prototype, {
  get offsetParent() {
    return wrap(op.offsetParent(idOf(this)));
  },
});

include(interfaces.HTMLImageElement.prototype, {
  get x() {
    return op.layoutPosition(idOf(this), false);
  },

  get y() {
    return op.layoutPosition(idOf(this), true);
  },
});

include(SVGGraphicsElement.prototype, {
  getBBox() {
    return toRect(op.svgBoundingBox(idOf(this)));
  },
});

include(Range.prototype, {
  getClientRects() {
    return toRectList(op.rangeClientRects(...rangePoints(this), false));
  },

  getBoundingClientRect() {
    return toRect(op.rangeClientRects(...rangePoints(this), true)[0]);
  },
});

/** @type {(scope: unknown, x: number, y: number) => number[]} */
function idsFromPoint(scope, x, y) {
  if (!Number.isFinite(x + y)) throw new TypeError("The provided double value is non-finite.");
  return op.elementsFromPoint(idOf(scope), x, y);
}

for (const { prototype } of [Document, ShadowRoot]) {
  include(prototype, {
    /** @type {(x: number, y: number) => unknown} */
    elementFromPoint(x, y) {
      requireArguments(arguments.length, 2);
      return wrap(idsFromPoint(this, +x, +y)[0] ?? null);
    },

    /** @type {(x: number, y: number) => unknown[]} */
    elementsFromPoint(x, y) {
      requireArguments(arguments.length, 2);
      return wrapAll(idsFromPoint(this, +x, +y));
    },
  });
}
