// https://dom.spec.whatwg.org/#interface-domimplementation, and the doctypes that it makes.

import { op } from "../kernel.js";
import {
  defineUnscopables,
  expose,
  include,
  requireArguments,
  requireInternal,
  toNullableString,
} from "../webidl/index.js";
import { CHILD_NODE_UNSCOPABLES, ChildNode } from "./mixins.js";
import { Node, nodeName } from "./node.js";
import { idOf, idOrNull, wrap } from "./wrappers.js";

export class DocumentType extends Node {
  get name() {
    return nodeName(this);
  }

  get publicId() {
    return op.doctypeIds(idOf(this))[0];
  }

  get systemId() {
    return op.doctypeIds(idOf(this))[1];
  }
}

export class DOMImplementation {
  #document;

  /** @param {unknown[]} parameters The token, and the document. */
  constructor(...parameters) {
    requireInternal(parameters[0]);
    this.#document = parameters[1];
  }

  /**
   * @param {string} name
   * @param {string} publicId
   * @param {string} systemId
   */
  createDocumentType(name, publicId, systemId) {
    requireArguments(arguments.length, 3);
    return wrap(op.createDoctype(idOf(this.#document), `${name}`, `${publicId}`, `${systemId}`));
  }

  /**
   * @param {unknown} namespace
   * @param {string | null} qualifiedName
   * @param {unknown} [doctype]
   */
  createDocument(namespace, qualifiedName, doctype = null) {
    requireArguments(arguments.length, 2);
    const space = toNullableString(namespace);
    const name = qualifiedName === null ? "" : `${qualifiedName}`;
    return wrap(op.createXmlDocument(idOf(this.#document), space, name, idOrNull(doctype)));
  }

  /** @param {string} [title] */
  createHTMLDocument(title = undefined) {
    const text = title === undefined ? null : `${title}`;
    return wrap(op.createHtmlDocument(idOf(this.#document), text));
  }

  hasFeature() {
    return true;
  }
}

expose({ DocumentType, DOMImplementation });
include(DocumentType.prototype, ChildNode);
defineUnscopables(DocumentType.prototype, CHILD_NODE_UNSCOPABLES);
