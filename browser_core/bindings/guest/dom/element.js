// https://dom.spec.whatwg.org/#interface-element

import { op } from "../kernel.js";
import {
  defineUnscopables,
  expose,
  include,
  requireArguments,
  sameObject,
  toDictionary,
  toEnumeration,
  toNullableString,
} from "../webidl/index.js";
import { createAttributeMap } from "./attributes.js";
import {
  CHILD_NODE_UNSCOPABLES,
  ChildNode,
  ElementSearches,
  NonDocumentTypeChildNode,
  PARENT_NODE_UNSCOPABLES,
  ParentNode,
  Slottable,
} from "./mixins.js";
import { Node, nodeName } from "./node.js";
import { tokenList } from "./token-list.js";
import { idOf, kindOf, wrap } from "./wrappers.js";

export class Element extends Node {
  get namespaceURI() {
    return kindOf(this).namespace;
  }

  get prefix() {
    return kindOf(this).prefix;
  }

  get localName() {
    return kindOf(this).localName;
  }

  get tagName() {
    return nodeName(this);
  }

  get id() {
    return op.plainAttribute(idOf(this), "id") ?? "";
  }

  set id(value) {
    op.setPlainAttribute(idOf(this), "id", `${value}`);
  }

  get className() {
    return op.plainAttribute(idOf(this), "class") ?? "";
  }

  set className(value) {
    op.setPlainAttribute(idOf(this), "class", `${value}`);
  }

  get classList() {
    return tokenList(this, "class");
  }

  set classList(value) {
    op.setPlainAttribute(idOf(this), "class", `${value}`);
  }

  get part() {
    return tokenList(this, "part");
  }

  set part(value) {
    op.setPlainAttribute(idOf(this), "part", `${value}`);
  }

  get slot() {
    return op.plainAttribute(idOf(this), "slot") ?? "";
  }

  set slot(value) {
    op.setPlainAttribute(idOf(this), "slot", `${value}`);
  }

  hasAttributes() {
    return op.attributeCount(idOf(this)) > 0;
  }

  get attributes() {
    return sameObject(this, "attributes", createAttributeMap);
  }

  getAttributeNames() {
    return op.attributeNames(idOf(this));
  }

  /** @param {string} name */
  getAttribute(name) {
    if (name === undefined) requireArguments(arguments.length, 1);
    return op.getAttribute(idOf(this), `${name}`);
  }

  /**
   * @param {unknown} namespace
   * @param {string} localName
   */
  getAttributeNS(namespace, localName) {
    requireArguments(arguments.length, 2);
    return op.getAttributeNs(idOf(this), toNullableString(namespace), `${localName}`);
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  setAttribute(name, value) {
    if (value === undefined) requireArguments(arguments.length, 2);
    op.setAttribute(idOf(this), `${name}`, `${value}`);
  }

  /**
   * @param {unknown} namespace
   * @param {string} name
   * @param {string} value
   */
  setAttributeNS(namespace, name, value) {
    requireArguments(arguments.length, 3);
    op.setAttributeNs(idOf(this), toNullableString(namespace), `${name}`, `${value}`);
  }

  /** @param {string} name */
  removeAttribute(name) {
    requireArguments(arguments.length, 1);
    op.removeAttribute(idOf(this), `${name}`);
  }

  /**
   * @param {unknown} namespace
   * @param {string} localName
   */
  removeAttributeNS(namespace, localName) {
    requireArguments(arguments.length, 2);
    op.removeAttributeNs(idOf(this), toNullableString(namespace), `${localName}`);
  }

  /**
   * @param {string} name
   * @param {boolean} [force]
   */
  toggleAttribute(name, force = undefined) {
    requireArguments(arguments.length, 1);
    return op.toggleAttribute(idOf(this), `${name}`, force === undefined ? null : !!force);
  }

  /** @param {string} name */
  hasAttribute(name) {
    requireArguments(arguments.length, 1);
    return op.getAttribute(idOf(this), `${name}`) !== null;
  }

  /**
   * @param {unknown} namespace
   * @param {string} localName
   */
  hasAttributeNS(namespace, localName) {
    requireArguments(arguments.length, 2);
    return op.getAttributeNs(idOf(this), toNullableString(namespace), `${localName}`) !== null;
  }

  /** @param {string} name */
  getAttributeNode(name) {
    requireArguments(arguments.length, 1);
    return wrap(op.attrByName(idOf(this), `${name}`));
  }

  /**
   * @param {unknown} namespace
   * @param {string} localName
   */
  getAttributeNodeNS(namespace, localName) {
    requireArguments(arguments.length, 2);
    return wrap(op.attrByNamespace(idOf(this), toNullableString(namespace), `${localName}`));
  }

  /** @param {unknown} attr */
  setAttributeNode(attr) {
    return wrap(op.setAttrNode(idOf(this), idOf(attr)));
  }

  /** @param {unknown} attr */
  setAttributeNodeNS(attr) {
    return wrap(op.setAttrNode(idOf(this), idOf(attr)));
  }

  /** @param {unknown} attr */
  removeAttributeNode(attr) {
    op.removeAttrNode(idOf(this), idOf(attr));
    return attr;
  }

  /** @param {unknown} init */
  attachShadow(init) {
    const id = idOf(this);
    const { clonable, delegatesFocus, mode, serializable, slotAssignment } = toDictionary(init);
    const manual = toEnumeration(slotAssignment ?? "named", ["manual", "named"]) === "manual";
    const openness = toEnumeration(mode, ["open", "closed"]);
    return wrap(
      op.attachShadow(id, openness, !!clonable, !!delegatesFocus, manual, !!serializable),
    );
  }

  get shadowRoot() {
    return wrap(op.openShadowRoot(idOf(this)));
  }

  /** @param {string} selectors */
  closest(selectors) {
    requireArguments(arguments.length, 1);
    return wrap(op.closestMatch(idOf(this), `${selectors}`));
  }

  /** @param {string} selectors */
  matches(selectors) {
    requireArguments(arguments.length, 1);
    return op.matchesSelector(idOf(this), `${selectors}`);
  }

  /** @param {string} selectors */
  webkitMatchesSelector(selectors) {
    requireArguments(arguments.length, 1);
    return op.matchesSelector(idOf(this), `${selectors}`);
  }

  /**
   * @param {string} where
   * @param {unknown} element
   */
  insertAdjacentElement(where, element) {
    return op.insertAdjacentElement(idOf(this), `${where}`, idOf(element)) ? element : null;
  }

  /**
   * @param {string} where
   * @param {string} data
   */
  insertAdjacentText(where, data) {
    requireArguments(arguments.length, 2);
    op.insertAdjacentText(idOf(this), `${where}`, `${data}`);
  }
}

expose({ Element });
for (const mixin of [ParentNode, ChildNode, NonDocumentTypeChildNode, Slottable, ElementSearches]) {
  include(Element.prototype, mixin);
}
defineUnscopables(Element.prototype, [
  ...PARENT_NODE_UNSCOPABLES,
  ...CHILD_NODE_UNSCOPABLES,
  "slot",
]);
