// https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface

import { idOf, idOrNull, isNode, kindOf } from "../dom/wrappers.js";
import { idToMeasure } from "../html/image.js";
import { engine, op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import {
  defineIndexedIterator,
  expose,
  include,
  interfaces,
  requireArguments,
  requireInternal,
  sameObject,
} from "../webidl/index.js";
import { propertyTable } from "./property-names.js";

const { create } = Object;
const { getPrototypeOf, set } = Reflect;

/**
 * What a declaration block is of: a `style` attribute, a rule, or a computed style. A script may
 * hold three for each element, so those of elements share theirs.
 * @typedef {object} Source
 * @property {number} handle The rule's, if there is no element.
 * @property {object | null} parentRule
 * @property {string | null} pseudo Null unless it is computed.
 */

/** @type {import("../slots.js").Slot<Source>} */
const sourceSlot = defineSlot("CSSStyleDeclaration");
/** @type {import("../slots.js").Slot<object | null>} */
const elementSlot = defineSlot("CSSStyleDeclaration", "element");
/**
 * Those of a computed style, as of the last time they were counted.
 * @type {import("../slots.js").Slot<string[]>}
 */
const namesSlot = defineSlot("CSSStyleDeclaration", "names");

/** @param {object} style */
const elementOf = (style) => idOrNull(elementSlot.get(style));

/** @type {(pseudo: string | null) => Source} */
const ofElement = (pseudo) => ({ handle: 0, parentRule: null, pseudo });
const INLINE = ofElement(null);
/** @type {Record<string, Source | undefined>} */
const COMPUTED = create(null);
for (const pseudo of ["", "::before", "::after"]) COMPUTED[pseudo] = ofElement(pseudo);

/**
 * @param {object} style
 * @param {string} name
 */
function read(style, name) {
  const { handle, pseudo } = sourceSlot.get(style);
  const element = elementOf(style);
  if (pseudo === null || element === null) return op.declaredValue(element, handle, name);
  if (name === "width" || name === "height") idToMeasure(elementSlot.get(style));
  return op.resolvedValue(element, pseudo, name);
}

/** Gives its rule's handle. @param {object} style */
function requireWritable(style) {
  const { handle, pseudo } = sourceSlot.get(style);
  if (pseudo === null) return handle;
  throw new DOMException("A computed style is read-only.", "NoModificationAllowedError");
}

/**
 * @param {object} style
 * @param {string} name
 * @param {unknown} value
 */
function write(style, name, value, important = false) {
  const handle = requireWritable(style);
  op.declare(elementOf(style), handle, name, value === null ? "" : `${value}`, important);
}

/**
 * @param {object} style
 * @returns {string[]}
 */
function namesOf(style, mayBeOld = false) {
  const { handle, pseudo } = sourceSlot.get(style);
  const element = elementOf(style);
  if (pseudo === null || element === null) return op.declaredNames(element, handle);
  if (!mayBeOld || !namesSlot.find(style)) namesSlot.set(style, op.resolvedNames(element, pseudo));
  return namesSlot.get(style);
}

class CSSStyleDeclaration {
  constructor(token = undefined) {
    requireInternal(token);
  }

  get cssText() {
    const { handle, pseudo } = sourceSlot.get(this);
    return pseudo === null ? op.declarationsText(elementOf(this), handle) : "";
  }

  set cssText(text) {
    const handle = requireWritable(this);
    op.setDeclarationsText(elementOf(this), handle, text === null ? "" : `${text}`);
  }

  get length() {
    return namesOf(this).length;
  }

  get parentRule() {
    return sourceSlot.get(this).parentRule;
  }

  get cssFloat() {
    return read(this, "float");
  }

  set cssFloat(value) {
    write(this, "float", value);
  }

  /** @param {number} index */
  item(index) {
    requireArguments(arguments.length, 1);
    return namesOf(this, true)[index >>> 0] ?? "";
  }

  /** @param {string} name */
  getPropertyValue(name) {
    requireArguments(arguments.length, 1);
    return read(this, `${name}`);
  }

  /** @param {string} name */
  getPropertyPriority(name) {
    requireArguments(arguments.length, 1);
    const { handle, pseudo } = sourceSlot.get(this);
    const element = elementOf(this);
    return pseudo === null && op.isDeclaredImportant(element, handle, `${name}`) ? "important" : "";
  }

  /**
   * @param {string} name
   * @param {string | null} value
   * @param {string | null} priority
   */
  setProperty(name, value, priority = "") {
    requireArguments(arguments.length, 2);
    requireWritable(this);
    const flag = priority ? `${priority}`.toLowerCase() : "";
    if (flag === "" || flag === "important" || value === "" || value === null) {
      write(this, `${name}`, value, flag !== "");
    }
  }

  /** @param {string} name */
  removeProperty(name) {
    requireArguments(arguments.length, 1);
    const value = read(this, `${name}`);
    write(this, `${name}`, "");
    return value;
  }
}
defineIndexedIterator(CSSStyleDeclaration.prototype);
expose({ CSSStyleDeclaration });

/** @type {Record<string | symbol, string | undefined>} */
let properties;

/**
 * As in Chromium, the properties are each object's own rather than a thousand accessors.
 * @type {ExoticTraps}
 */
const traps = [
  (style, key, needsValue) => {
    const name = properties[key];
    if (name !== undefined) return needsValue ? read(style, name) : "";
    const isIndex = typeof key === "string" && key[0] <= "9" && `${+key >>> 0}` === key;
    return isIndex ? namesOf(style, true)[+key] : undefined;
  },
  (style, key, value, receiver) => {
    const name = properties[key];
    if (name === undefined) return set(getPrototypeOf(style) ?? {}, key, value, receiver);
    write(style, name, value);
    return true;
  },
  () => true,
  (style) => {
    const model = { .../** @type {Record<string, any>} */ (namesOf(style)) };
    for (const name of propertyTable().attributes) model[name] = "";
    return model;
  },
];

/**
 * @param {object | null} element It lives as long as its style is held.
 * @param {Source} source
 * @param {object | null} [prototype]
 * @returns {any}
 */
export function createDeclaration(element, source, prototype = CSSStyleDeclaration.prototype) {
  properties ??= propertyTable().properties;
  const style = engine.newExotic(prototype, traps);
  sourceSlot.set(style, source);
  elementSlot.set(style, element);
  return style;
}

/**
 * A computed style has no state, and is a new object each time, so a copy can stand for it.
 * @param {object} value
 * @param {object | null} prototype
 * @returns {object | null} Null if it is none.
 */
export function copyOfComputedStyle(value, prototype) {
  const source = sourceSlot.find(value);
  if (source === undefined || source.pseudo === null) return null;
  return createDeclaration(elementSlot.get(value), source, prototype);
}

/** @param {object} element */
function createInlineStyle(element) {
  idOf(element); // Throws for a prototype, which must not keep a declaration.
  return createDeclaration(element, INLINE);
}

// https://drafts.csswg.org/cssom/#the-elementcssinlinestyle-mixin
const inlineStyle = {
  /** @returns {any} */
  get style() {
    return sameObject(this, "style", createInlineStyle);
  },
  set style(text) {
    op.setDeclarationsText(idOf(this), 0, text === null ? "" : `${text}`);
  },
};
for (const name of ["HTMLElement", "SVGElement", "MathMLElement"]) {
  if (name in interfaces) include(interfaces[name].prototype, inlineStyle);
}

include(globalThis, {
  /**
   * @param {unknown} element
   * @param {unknown} pseudo
   */
  getComputedStyle(element, pseudo = null) {
    if (!isNode(element) || kindOf(element).type !== 1) {
      throw new TypeError("The value is not of type 'Element'.");
    }
    const name = `${pseudo ?? ""}`;
    return createDeclaration(/** @type {object} */ (element), COMPUTED[name] ?? ofElement(name));
  },
});
