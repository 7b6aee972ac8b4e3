// The element interfaces of https://svgwg.org/svg2-draft/, and MathML's one.

import { Element } from "../dom/element.js";
import { idOf, registerElement, registerFallback, wrap } from "../dom/wrappers.js";
import { op } from "../kernel.js";
import { expose, include } from "../webidl/index.js";
import { includeHTMLOrSVGElement } from "./html-element.js";
import { reflect, STRING, tokens } from "./reflection.js";
import { HYPERLINK_TYPES } from "./keywords.js";
import { ANIMATED_LENGTH, ANIMATED_RECT, ANIMATED_STRING } from "./svg-values.js";

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const MATHML_NAMESPACE = "http://www.w3.org/1998/Math/MathML";

const BOX = { "x y width height": ANIMATED_LENGTH };
const HREF = { href: ANIMATED_STRING };
const VIEW_BOX = { "viewBox=viewBox": ANIMATED_RECT };
const FILTER_PRIMITIVES = `Blend ColorMatrix ComponentTransfer Composite ConvolveMatrix DiffuseLighting
  DisplacementMap DropShadow Flood GaussianBlur Image Merge Morphology Offset SpecularLighting Tile
  Turbulence`;

export class SVGElement extends Element {}
class MathMLElement extends Element {}

expose({ SVGElement, MathMLElement });
includeHTMLOrSVGElement(SVGElement.prototype);
includeHTMLOrSVGElement(MathMLElement.prototype);
registerFallback(SVG_NAMESPACE, () => SVGElement);
registerFallback(MATHML_NAMESPACE, () => MathMLElement);
reflect(SVGElement.prototype, {
  "className=class": ANIMATED_STRING,
  "ownerSVGElement viewportElement": { get: (id) => wrap(op.outerSvgElement(id)) },
});

/**
 * @param {string} name What stands between `SVG` and `Element`.
 * @param {any} Parent
 * @param {import("./reflection.js").Members} [members]
 * @param {string | null} [localName] Null for an interface that others only inherit from.
 * @returns {any}
 */
function define(name, Parent, members = {}, localName = name[0].toLowerCase() + name.slice(1)) {
  class Interface extends Parent {}
  expose({ [`SVG${name}Element`]: Interface });
  reflect(Interface.prototype, members);
  if (localName !== null) registerElement(SVG_NAMESPACE, localName, Interface);
  return Interface;
}

const Graphics = define("Graphics", SVGElement, {}, null);
include(define("SVG", Graphics, { ...BOX, ...VIEW_BOX }, "svg").prototype, {
  /** @param {string} elementId */
  getElementById(elementId) {
    return wrap(op.svgElementById(idOf(this), `${elementId}`));
  },
});
define("A", Graphics, {
  ...HREF,
  rel: STRING,
  "relList=rel": tokens(HYPERLINK_TYPES),
  target: ANIMATED_STRING,
});
define("ForeignObject", Graphics, BOX);
define("Symbol", Graphics, VIEW_BOX);
for (const name of ["Image", "Use"]) define(name, Graphics, { ...BOX, ...HREF });
for (const name of ["Defs", "G", "Switch"]) define(name, Graphics);

const Geometry = define("Geometry", Graphics, {}, null);
define("Circle", Geometry, { "cx cy r": ANIMATED_LENGTH });
define("Ellipse", Geometry, { "cx cy rx ry": ANIMATED_LENGTH });
define("Line", Geometry, { "x1 y1 x2 y2": ANIMATED_LENGTH });
define("Rect", Geometry, { ...BOX, "rx ry": ANIMATED_LENGTH });
for (const name of ["Path", "Polygon", "Polyline"]) define(name, Geometry);

const TextContent = define("TextContent", Graphics, {}, null);
const TextPositioning = define("TextPositioning", TextContent, {}, null);
define("Text", TextPositioning);
define("TSpan", TextPositioning, {}, "tspan");
define("TextPath", TextContent, HREF);

const Gradient = define("Gradient", SVGElement, HREF, null);
define("LinearGradient", Gradient, { "x1 y1 x2 y2": ANIMATED_LENGTH });
define("RadialGradient", Gradient, { "cx cy r fx fy fr": ANIMATED_LENGTH });

const Animation = define("Animation", SVGElement, {}, null);
for (const name of ["Animate", "AnimateMotion", "AnimateTransform", "Set"]) define(name, Animation);

define("Filter", SVGElement, { ...BOX, ...HREF });
define("Marker", SVGElement, VIEW_BOX);
define("Mask", SVGElement, BOX);
define("MPath", SVGElement, HREF, "mpath");
define("Pattern", SVGElement, { ...BOX, ...HREF, ...VIEW_BOX });
define("Script", SVGElement, { ...HREF, type: STRING });
define("Style", SVGElement, { "media title type": STRING });
define("View", SVGElement, VIEW_BOX);
for (const name of ["ClipPath", "Desc", "Metadata", "Stop", "Title"]) define(name, SVGElement);
for (const name of FILTER_PRIMITIVES.split(/\s+/))
  define(`FE${name}`, SVGElement, BOX, `fe${name}`);
