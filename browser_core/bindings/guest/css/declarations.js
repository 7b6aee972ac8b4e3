// https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface

import { idOf, kindOf, wrap } from "../dom/wrappers.js";
import { idToMeasure } from "../html/image.js";
import { op } from "../kernel.js";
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
const { get, getOwnPropertyDescriptor, ownKeys, set } = Reflect;
const NativeProxy = Proxy;

/**
 * An element's `style` attribute, a rule's declarations, or a computed style.
 * @typedef {object} Block
 * @property {number | null} element
 * @property {number} handle The rule's, if there is no element.
 * @property {object | null} parentRule
 * @property {string | null} pseudo Null unless it is computed.
 * @property {string[]} [names] Those of a computed style, as of the last time they were counted.
 */

/** @type {import("../slots.js").Slot<Block>} */
const blockSlot = defineSlot("CSSStyleDeclaration");

/**
 * @param {Block} block
 * @param {string} name
 */
function read({ element, handle, pseudo }, name) {
  if (pseudo === null || element === null) return op.declaredValue(element, handle, name);
  if (name === "width" || name === "height") idToMeasure(wrap(element));
  return op.resolvedValue(element, pseudo, name);
}

/** @param {Block} block */
function requireWritable(block) {
  if (block.pseudo !== null) {
    throw new DOMException("A computed style is read-only.", "NoModificationAllowedError");
  }
}

/**
 * @param {Block} block
 * @param {string} name
 * @param {unknown} value
 */
function write(block, name, value, important = false) {
  requireWritable(block);
  op.declare(block.element, block.handle, name, value === null ? "" : `${value}`, important);
}

/**
 * @param {Block} block
 * @returns {string[]}
 */
function namesOf(block, mayBeOld = false) {
  const { element, handle, pseudo } = block;
  if (pseudo === null || element === null) return op.declaredNames(element, handle);
  if (!mayBeOld || block.names === undefined) block.names = op.resolvedNames(element, pseudo);
  return /** @type {string[]} */ (block.names);
}

class CSSStyleDeclaration {
  constructor(token = undefined) {
    requireInternal(token);
  }

  get cssText() {
    const { element, handle, pseudo } = blockSlot.get(this);
    return pseudo === null ? op.declarationsText(element, handle) : "";
  }

  set cssText(text) {
    const block = blockSlot.get(this);
    requireWritable(block);
    op.setDeclarationsText(block.element, block.handle, text === null ? "" : `${text}`);
  }

  get length() {
    return namesOf(blockSlot.get(this)).length;
  }

  get parentRule() {
    return blockSlot.get(this).parentRule;
  }

  get cssFloat() {
    return read(blockSlot.get(this), "float");
  }

  set cssFloat(value) {
    write(blockSlot.get(this), "float", value);
  }

  /** @param {number} index */
  item(index) {
    requireArguments(arguments.length, 1);
    return namesOf(blockSlot.get(this), true)[index >>> 0] ?? "";
  }

  /** @param {string} name */
  getPropertyValue(name) {
    requireArguments(arguments.length, 1);
    return read(blockSlot.get(this), `${name}`);
  }

  /** @param {string} name */
  getPropertyPriority(name) {
    requireArguments(arguments.length, 1);
    const { element, handle, pseudo } = blockSlot.get(this);
    return pseudo === null && op.isDeclaredImportant(element, handle, `${name}`) ? "important" : "";
  }

  /**
   * @param {string} name
   * @param {string | null} value
   * @param {string | null} priority
   */
  setProperty(name, value, priority = "") {
    requireArguments(arguments.length, 2);
    const block = blockSlot.get(this);
    requireWritable(block);
    const flag = priority ? `${priority}`.toLowerCase() : "";
    if (flag === "" || flag === "important" || value === "" || value === null) {
      write(block, `${name}`, value, flag !== "");
    }
  }

  /** @param {string} name */
  removeProperty(name) {
    requireArguments(arguments.length, 1);
    const block = blockSlot.get(this);
    const value = read(block, `${name}`);
    write(block, `${name}`, "");
    return value;
  }
}
defineIndexedIterator(CSSStyleDeclaration.prototype);
expose({ CSSStyleDeclaration });

/** @type {Record<string | symbol, string | undefined>} */
let properties;

/**
 * @param {object} target
 * @param {string | symbol} key
 */
function ownValue(target, key) {
  const name = properties[key];
  if (name !== undefined) return read(blockSlot.get(target), name);
  const isIndex = typeof key === "string" && key[0] <= "9" && `${+key >>> 0}` === key;
  return isIndex ? namesOf(blockSlot.get(target), true)[+key] : undefined;
}

/**
 * As in Chromium, the properties are each object's own rather than a thousand accessors.
 * @type {ProxyHandler<object>}
 */
const handler = {
  get: (target, key, receiver) => ownValue(target, key) ?? get(target, key, receiver),
  has: (target, key) => key in properties || key in target || ownValue(target, key) !== undefined,
  set(target, key, value, receiver) {
    const name = properties[key];
    if (name === undefined) return set(target, key, value, receiver);
    write(blockSlot.get(target), name, value);
    return true;
  },
  getOwnPropertyDescriptor(target, key) {
    const value = ownValue(target, key);
    if (value === undefined) return getOwnPropertyDescriptor(target, key);
    return { value, writable: key in properties, enumerable: true, configurable: true };
  },
  ownKeys(target) {
    const indices = namesOf(blockSlot.get(target)).map((_, index) => `${index}`);
    return [...new Set([...indices, ...propertyTable().attributes, ...ownKeys(target)])];
  },
};

/**
 * @param {Block} block
 * @returns {any}
 */
export function createDeclaration(block) {
  properties ??= propertyTable().properties;
  const target = create(CSSStyleDeclaration.prototype);
  const proxy = new NativeProxy(target, handler);
  blockSlot.set(target, block);
  blockSlot.set(proxy, block);
  return proxy;
}

/** @param {object} element */
function createInlineStyle(element) {
  return createDeclaration({ element: idOf(element), handle: 0, parentRule: null, pseudo: null });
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
    const id = idOf(element);
    if (kindOf(element).type !== 1) throw new TypeError("The value is not of type 'Element'.");
    return createDeclaration({
      element: id,
      handle: 0,
      parentRule: null,
      pseudo: `${pseudo ?? ""}`,
    });
  },
});
