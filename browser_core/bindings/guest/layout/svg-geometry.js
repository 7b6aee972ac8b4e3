// The members of SVG elements that measure. https://svgwg.org/svg2-draft/types.html

import { idOf } from "../dom/wrappers.js";
import { toDouble } from "../html/reflection.js";
import { op } from "../kernel.js";
import { include, interfaces, sameObject } from "../webidl/index.js";
import { cellsOf, createAnimatedTransformList, createTransform } from "./svg-transforms.js";

const { DOMMatrix, DOMPoint, DOMRect } = interfaces;

const TRANSFORM_ATTRIBUTES = {
  SVGClipPathElement: "transform",
  SVGGradientElement: "gradientTransform",
  SVGGraphicsElement: "transform",
  SVGPatternElement: "patternTransform",
};

for (const [owner, name] of Object.entries(TRANSFORM_ATTRIBUTES)) {
  include(interfaces[owner].prototype, {
    get [name]() {
      return sameObject(this, name, () => createAnimatedTransformList(this, name));
    },
  });
}

include(interfaces.SVGGraphicsElement.prototype, {
  getCTM() {
    return new DOMMatrix(op.svgUserMatrix(idOf(this), false));
  },
  getScreenCTM() {
    return new DOMMatrix(op.svgUserMatrix(idOf(this), true));
  },
});

include(interfaces.SVGSVGElement.prototype, {
  createSVGMatrix: () => new DOMMatrix(),
  createSVGPoint: () => new DOMPoint(),
  createSVGRect: () => new DOMRect(),
  createSVGTransform: () => createTransform("matrix", cellsOf(undefined)),
  createSVGTransformFromMatrix: (matrix = undefined) => createTransform("matrix", cellsOf(matrix)),
});

include(interfaces.SVGGeometryElement.prototype, {
  getTotalLength() {
    return op.svgOutlineLength(idOf(this));
  },
  /** @param {number} distance */
  getPointAtLength(distance) {
    return new DOMPoint(...op.svgOutlinePoint(idOf(this), toDouble(distance)));
  },
});

include(interfaces.SVGTextContentElement.prototype, {
  getNumberOfChars() {
    return op.svgText(idOf(this)).length;
  },
  getComputedTextLength() {
    return op.svgTextWidth(idOf(this), op.svgText(idOf(this)));
  },
  /** @type {(start: number, count: number) => number} */
  getSubStringLength(start, count) {
    const rest = op.svgText(idOf(this)).slice(start >>> 0);
    if (!rest) throw new DOMException("The index is past the end of the text.", "IndexSizeError");
    return op.svgTextWidth(idOf(this), rest.slice(0, count >>> 0));
  },
});

// https://drafts.fxtf.org/geometry/#legacy-aliases
const ALIASES = { SVGMatrix: DOMMatrix, SVGPoint: DOMPoint, SVGRect: DOMRect };
for (const [name, value] of Object.entries(ALIASES)) {
  Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
}
