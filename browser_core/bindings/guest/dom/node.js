// https://dom.spec.whatwg.org/#interface-node

import { op, shared } from "../kernel.js";
import {
  defineConstants,
  expose,
  requireArguments,
  requireInternal,
  toDictionary,
  toNullableString,
} from "../webidl/index.js";
import { childNodeList } from "./collections.js";
import { EventTarget } from "./event-target.js";
import { idOf, idOrNull, kindOf, wrap } from "./wrappers.js";

/** @param {unknown} node */
export function nodeName(node) {
  const { name, type } = kindOf(node);
  return name === "" || (type === 1 && shared.hasXmlDocuments) ? op.nodeName(idOf(node)) : name;
}

export class Node extends EventTarget {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
    super();
  }

  get nodeType() {
    return kindOf(this).type;
  }

  get nodeName() {
    return nodeName(this);
  }

  get baseURI() {
    return op.nodeBaseUrl(idOf(this));
  }

  get isConnected() {
    return op.isConnected(idOf(this));
  }

  get ownerDocument() {
    return wrap(op.ownerDocument(idOf(this)));
  }

  /** @param {unknown} [options] */
  getRootNode(options = undefined) {
    return wrap(op.rootNode(idOf(this), !!toDictionary(options).composed));
  }

  get parentNode() {
    return wrap(op.parentNode(idOf(this)));
  }

  get parentElement() {
    return wrap(op.parentElement(idOf(this)));
  }

  hasChildNodes() {
    return op.firstChild(idOf(this)) !== null;
  }

  get childNodes() {
    return childNodeList(this);
  }

  get firstChild() {
    return wrap(op.firstChild(idOf(this)));
  }

  get lastChild() {
    return wrap(op.lastChild(idOf(this)));
  }

  get previousSibling() {
    return wrap(op.previousSibling(idOf(this)));
  }

  get nextSibling() {
    return wrap(op.nextSibling(idOf(this)));
  }

  get nodeValue() {
    return op.nodeValue(idOf(this));
  }

  set nodeValue(value) {
    op.setNodeValue(idOf(this), `${value ?? ""}`);
  }

  get textContent() {
    return op.textContent(idOf(this));
  }

  set textContent(value) {
    op.setTextContent(idOf(this), `${value ?? ""}`);
  }

  normalize() {
    op.normalizeNode(idOf(this));
  }

  cloneNode(deep = false) {
    return wrap(op.cloneNode(idOf(this), !!deep));
  }

  /** @param {unknown} other */
  isEqualNode(other) {
    requireArguments(arguments.length, 1);
    return op.isEqualNode(idOf(this), idOrNull(other));
  }

  /** @param {unknown} other */
  isSameNode(other) {
    requireArguments(arguments.length, 1);
    return idOf(this) === idOrNull(other);
  }

  /** @param {unknown} other */
  compareDocumentPosition(other) {
    return op.compareDocumentPosition(idOf(this), idOf(other));
  }

  /** @param {unknown} other */
  contains(other) {
    requireArguments(arguments.length, 1);
    return op.containsNode(idOf(this), idOrNull(other));
  }

  /** @param {unknown} namespace */
  lookupPrefix(namespace) {
    requireArguments(arguments.length, 1);
    return op.lookupPrefix(idOf(this), toNullableString(namespace));
  }

  /** @param {unknown} prefix */
  lookupNamespaceURI(prefix) {
    requireArguments(arguments.length, 1);
    return op.lookupNamespace(idOf(this), toNullableString(prefix));
  }

  /** @param {unknown} namespace */
  isDefaultNamespace(namespace) {
    requireArguments(arguments.length, 1);
    return op.lookupNamespace(idOf(this), null) === (toNullableString(namespace) || null);
  }

  /**
   * @param {unknown} node
   * @param {unknown} child
   */
  insertBefore(node, child) {
    requireArguments(arguments.length, 2);
    op.insertBefore(idOf(this), idOf(node), idOrNull(child));
    return node;
  }

  /** @param {unknown} node */
  appendChild(node) {
    op.appendChild(idOf(this), idOf(node));
    return node;
  }

  /**
   * @param {unknown} node
   * @param {unknown} child
   */
  replaceChild(node, child) {
    op.replaceChild(idOf(this), idOf(node), idOf(child));
    return child;
  }

  /** @param {unknown} child */
  removeChild(child) {
    op.removeChild(idOf(this), idOf(child));
    return child;
  }
}

expose({ Node });
defineConstants(Node, {
  ELEMENT_NODE: 1,
  ATTRIBUTE_NODE: 2,
  TEXT_NODE: 3,
  CDATA_SECTION_NODE: 4,
  ENTITY_REFERENCE_NODE: 5,
  ENTITY_NODE: 6,
  PROCESSING_INSTRUCTION_NODE: 7,
  COMMENT_NODE: 8,
  DOCUMENT_NODE: 9,
  DOCUMENT_TYPE_NODE: 10,
  DOCUMENT_FRAGMENT_NODE: 11,
  NOTATION_NODE: 12,
  DOCUMENT_POSITION_DISCONNECTED: 1,
  DOCUMENT_POSITION_PRECEDING: 2,
  DOCUMENT_POSITION_FOLLOWING: 4,
  DOCUMENT_POSITION_CONTAINS: 8,
  DOCUMENT_POSITION_CONTAINED_BY: 16,
  DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC: 32,
});
