// https://svgwg.org/svg2-draft/types.html. Nothing animates, so animated values are base values.

import { idOf } from "../dom/wrappers.js";
import { op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import {
  defineConstants,
  expose,
  INTERNAL,
  interfaces,
  requireInternal,
  sameObject,
} from "../webidl/index.js";
import { setString, toDouble } from "./reflection.js";

/** @import { Reflection } from "./reflection.js" */

/** In the order of their `unitType`, from 1. */
const UNITS = ["", "%", "em", "ex", "px", "cm", "mm", "in", "pt", "pc"];
const UNIT_NAMES = "UNKNOWN NUMBER PERCENTAGE EMS EXS PX CM MM IN PT PC";

/** @type {import("../slots.js").Slot<{ element: object, name: string }>} */
const attributeSlot = defineSlot("SVG attribute");

/** @param {object} value */
function read(value) {
  const { element, name } = attributeSlot.get(value);
  return op.svgAttribute(idOf(element), name) ?? "";
}

/**
 * @param {object} value
 * @param {unknown} text
 */
function write(value, text) {
  const { element, name } = attributeSlot.get(value);
  setString(idOf(element), name, text);
}

/**
 * @param {object} element
 * @param {string} name
 * @param {new (token: unknown) => object} Interface
 */
function valueFor(element, name, Interface) {
  return sameObject(element, `${Interface.name} ${name}`, () => {
    const value = new Interface(INTERNAL);
    attributeSlot.set(value, { element, name });
    return value;
  });
}

class SVGAnimatedString {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
  }

  get baseVal() {
    return read(this);
  }

  set baseVal(value) {
    write(this, value);
  }

  get animVal() {
    return read(this);
  }
}

class SVGLength {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
  }

  get unitType() {
    return UNITS.indexOf(/[a-z%]*$/.exec(read(this).trim())?.[0] ?? "") + 1;
  }

  get value() {
    const { element, name } = attributeSlot.get(this);
    return op.svgLength(idOf(element), name);
  }

  set value(value) {
    write(this, toDouble(value));
  }

  get valueInSpecifiedUnits() {
    return Number.parseFloat(read(this)) || 0;
  }

  get valueAsString() {
    return read(this) || "0";
  }

  set valueAsString(value) {
    write(this, value);
  }
}

class SVGAnimatedLength {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
  }

  get baseVal() {
    const { element, name } = attributeSlot.get(this);
    return valueFor(element, name, SVGLength);
  }

  get animVal() {
    return this.baseVal;
  }
}

class SVGAnimatedRect {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
  }

  get baseVal() {
    const numbers = read(this)
      .trim()
      .split(/[\s,]+/)
      .map(Number);
    return new interfaces.DOMRect(...(numbers.length === 4 ? numbers : []));
  }

  get animVal() {
    return this.baseVal;
  }
}

expose({ SVGAnimatedLength, SVGAnimatedRect, SVGAnimatedString, SVGLength });
defineConstants(
  SVGLength,
  Object.fromEntries(UNIT_NAMES.split(" ").map((name, type) => [`SVG_LENGTHTYPE_${name}`, type])),
);

/** @type {(Interface: new (token: unknown) => object) => Reflection} */
const animated = (Interface) => ({ get: (_, name, element) => valueFor(element, name, Interface) });

export const ANIMATED_STRING = animated(SVGAnimatedString);
export const ANIMATED_LENGTH = animated(SVGAnimatedLength);
export const ANIMATED_RECT = animated(SVGAnimatedRect);
