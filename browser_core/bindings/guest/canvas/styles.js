// https://html.spec.whatwg.org/multipage/canvas.html#fill-and-stroke-styles

import { toDouble } from "../html/reflection.js";
import { op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { expose, INTERNAL, include, requireArguments, requireInternal } from "../webidl/index.js";
import { contextSlot, members } from "./context.js";
import { usablePicture } from "./sources.js";
import { areFinite, IDENTITY, matrixFrom } from "./numbers.js";
import { requireRadius } from "./path-2d.js";

/** @import { Style } from "./context.js" */
/** @import { Matrix } from "./numbers.js" */

const MAX_REMEMBERED = 512;

/** @type {import("../slots.js").Slot<Style>} */
export const styleSlot = defineSlot("CanvasGradient or CanvasPattern");
/** @type {import("../slots.js").Slot<{ stops: [offset: number, color: unknown][] }>} */
const gradientSlot = defineSlot("CanvasGradient");
/** @type {import("../slots.js").Slot<{ matrix: Matrix }>} */
const patternSlot = defineSlot("CanvasPattern");

/**
 * Remembers what Python made of each text, unless that may depend on the canvas's element.
 * @template T
 * @param {(text: string, elementId: number | null) => T} parse
 * @param {RegExp} relative
 * @returns {typeof parse}
 */
export function remembering(parse, relative) {
  /** @type {Map<string, T>} */
  const known = new Map();
  return (text, elementId) => {
    let value = known.get(text);
    if (value !== undefined) return value;
    value = parse(text, elementId);
    if (known.size >= MAX_REMEMBERED) known.clear();
    if (!relative.test(text)) known.set(text, value);
    return value;
  };
}

export const colorStyle = remembering((text, elementId) => {
  const color = op.parseCanvasColor(text, elementId);
  return color && /** @type {Style} */ ({ shown: color[0], paint: () => color[1] });
}, /currentcolor/i);

class CanvasGradient {
  constructor(token = undefined) {
    requireInternal(token);
  }

  /** @type {(offset: number, color: string) => void} */
  addColorStop(offset, color) {
    const gradient = gradientSlot.get(this);
    requireArguments(arguments.length, 2);
    const [at, style] = [toDouble(offset), colorStyle(`${color}`, null)];
    if (at < 0 || at > 1) throw new DOMException(`${at} is not from 0 to 1.`, "IndexSizeError");
    if (!style) throw new DOMException(`'${color}' is not a colour.`, "SyntaxError");
    gradient.stops = [...gradient.stops, [at, style.paint(true)]];
  }
}

class CanvasPattern {
  constructor(token = undefined) {
    requireInternal(token);
  }

  setTransform(transform = undefined) {
    const pattern = patternSlot.get(this);
    pattern.matrix = matrixFrom(transform) ?? pattern.matrix;
  }
}

expose({ CanvasGradient, CanvasPattern });

/** @type {(kind: string, values: number[], count: number) => object} */
function createGradient(kind, values, count) {
  if (!areFinite(values, count)) throw new TypeError("The value is not a finite number.");
  if (kind === "radial") requireRadius(Math.min(values[2], values[5]));
  const [geometry, gradient] = [values.slice(0, count), { stops: [] }];
  const shown = Reflect.construct(CanvasGradient, [INTERNAL]);
  gradientSlot.set(shown, gradient);
  styleSlot.set(shown, { shown, paint: () => [kind, geometry, gradient.stops] });
  return shown;
}

include(members, {
  createLinearGradient: (/** @type {number[]} */ ...values) => createGradient("linear", values, 4),
  createRadialGradient: (/** @type {number[]} */ ...values) => createGradient("radial", values, 6),
  createConicGradient: (/** @type {number[]} */ ...values) => createGradient("conic", values, 3),

  /** @type {(image: unknown, repetition: unknown) => object | null} */
  createPattern(image, repetition) {
    contextSlot.get(this);
    requireArguments(arguments.length, 2);
    const picture = usablePicture(image);
    if (!picture) return null;
    const way = (repetition === null ? "" : `${repetition}`) || "repeat";
    if (!["repeat", "repeat-x", "repeat-y", "no-repeat"].includes(way)) {
      throw new DOMException(`'${way}' is not a way to repeat.`, "SyntaxError");
    }
    const pattern = { matrix: IDENTITY };
    const shown = Reflect.construct(CanvasPattern, [INTERNAL]);
    patternSlot.set(shown, pattern);
    /** @param {boolean} isSmooth */
    const paint = (isSmooth) => ({ picture, rest: [way, pattern.matrix, isSmooth] });
    styleSlot.set(shown, { shown, paint, picture });
    return shown;
  },
});
