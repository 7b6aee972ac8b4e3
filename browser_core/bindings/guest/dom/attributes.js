// https://dom.spec.whatwg.org/#interface-attr, and the map of an element's attributes.

import { op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import {
  defineIndexedIterator,
  expose,
  INTERNAL,
  requireArguments,
  requireInternal,
  toNullableString,
} from "../webidl/index.js";
import { defineLegacyObject } from "./legacy-objects.js";
import { Node, nodeName } from "./node.js";
import { idOf, wrap } from "./wrappers.js";

export class Attr extends Node {
  get namespaceURI() {
    return op.attrNames(idOf(this))[0];
  }

  get prefix() {
    return op.attrNames(idOf(this))[1];
  }

  get localName() {
    return op.attrNames(idOf(this))[2];
  }

  get name() {
    return nodeName(this);
  }

  get value() {
    return op.nodeValue(idOf(this));
  }

  set value(value) {
    op.setNodeValue(idOf(this), `${value}`);
  }

  get ownerElement() {
    return wrap(op.attrOwner(idOf(this)));
  }

  get specified() {
    return true;
  }
}

/** @type {import("../slots.js").Slot<object>} */
const elementSlot = defineSlot("NamedNodeMap");

/** @param {NamedNodeMap} map */
const elementId = (map) => idOf(elementSlot.get(map));

/**
 * @param {number} element
 * @param {number | null} attr
 */
function removeItem(element, attr) {
  if (attr === null) throw new DOMException("The attribute was not found.", "NotFoundError");
  op.removeAttrNode(element, attr);
  return wrap(attr);
}

class NamedNodeMap {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
  }

  get length() {
    return op.attributeCount(elementId(this));
  }

  /** @param {number} index */
  item(index) {
    requireArguments(arguments.length, 1);
    return wrap(op.attrAt(elementId(this), index >>> 0));
  }

  /** @param {string} name */
  getNamedItem(name) {
    requireArguments(arguments.length, 1);
    return wrap(op.attrByName(elementId(this), `${name}`));
  }

  /**
   * @param {unknown} namespace
   * @param {string} localName
   */
  getNamedItemNS(namespace, localName) {
    requireArguments(arguments.length, 2);
    return wrap(op.attrByNamespace(elementId(this), toNullableString(namespace), `${localName}`));
  }

  /** @param {unknown} attr */
  setNamedItem(attr) {
    return wrap(op.setAttrNode(elementId(this), idOf(attr)));
  }

  /** @param {unknown} attr */
  setNamedItemNS(attr) {
    return wrap(op.setAttrNode(elementId(this), idOf(attr)));
  }

  /** @param {string} name */
  removeNamedItem(name) {
    requireArguments(arguments.length, 1);
    const id = elementId(this);
    return removeItem(id, op.attrByName(id, `${name}`));
  }

  /**
   * @param {unknown} namespace
   * @param {string} localName
   */
  removeNamedItemNS(namespace, localName) {
    requireArguments(arguments.length, 2);
    const id = elementId(this);
    return removeItem(id, op.attrByNamespace(id, toNullableString(namespace), `${localName}`));
  }
}

expose({ Attr, NamedNodeMap });
defineIndexedIterator(NamedNodeMap.prototype);

const createMap = defineLegacyObject(elementSlot, {
  length: (element) => op.attributeCount(idOf(element)),
  item: (element, index) => wrap(op.attrAt(idOf(element), index)) ?? undefined,
  names: (element) => op.attributeMapNames(idOf(element)),
  namedItem: (element, name) =>
    op.attributeMapNames(idOf(element)).includes(name)
      ? wrap(op.attrByName(idOf(element), name))
      : undefined,
  unenumerableNames: true,
});

/** @param {object} element */
export function createAttributeMap(element) {
  return createMap(new NamedNodeMap(INTERNAL), element);
}
