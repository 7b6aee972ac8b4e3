// The members that several node interfaces share.

import { op, shared } from "../kernel.js";
import { requireArguments, sameObject, toNullableString } from "../webidl/index.js";
import { childCollection, HTMLCollection, liveCollection, staticNodeList } from "./collections.js";
import { idOf, idOrString, isNode, kindOf, wrap, wrapAll } from "./wrappers.js";

/**
 * A document gives the same collection for the same search, which then need not be run again.
 * @param {object} root
 * @param {string} search
 * @param {() => number[]} find
 * @param {(id: number) => number} versionOf
 */
function searchCollection(root, search, find, versionOf) {
  const create = () => liveCollection(root, find, HTMLCollection, versionOf);
  return kindOf(root).type === 9 ? sameObject(root, search, create) : create();
}

export const PARENT_NODE_UNSCOPABLES = ["prepend", "append", "replaceChildren"];
export const CHILD_NODE_UNSCOPABLES = ["before", "after", "replaceWith", "remove"];

/** https://dom.spec.whatwg.org/#interface-parentnode */
export const ParentNode = {
  get children() {
    return sameObject(this, "children", childCollection);
  },

  get firstElementChild() {
    return wrap(op.firstElementChild(idOf(this)));
  },

  get lastElementChild() {
    return wrap(op.lastElementChild(idOf(this)));
  },

  get childElementCount() {
    return op.childCount(idOf(this), true);
  },

  /** @param {unknown[]} nodes */
  prepend(...nodes) {
    op.prependNodes(idOf(this), nodes.map(idOrString));
  },

  /** @param {unknown[]} nodes */
  append(...nodes) {
    if (nodes.length === 1 && isNode(nodes[0])) op.appendChild(idOf(this), idOf(nodes[0]));
    else op.appendNodes(idOf(this), nodes.map(idOrString));
  },

  /** @param {unknown[]} nodes */
  replaceChildren(...nodes) {
    op.replaceChildren(idOf(this), nodes.map(idOrString));
  },

  /** @param {string} selectors */
  querySelector(selectors) {
    requireArguments(arguments.length, 1);
    return wrap(op.querySelector(idOf(this), `${selectors}`));
  },

  /** @param {string} selectors */
  querySelectorAll(selectors) {
    requireArguments(arguments.length, 1);
    return staticNodeList(wrapAll(op.querySelectorAll(idOf(this), `${selectors}`)));
  },
};

/** https://dom.spec.whatwg.org/#interface-childnode */
export const ChildNode = {
  /** @param {unknown[]} nodes */
  before(...nodes) {
    op.insertNodesBefore(idOf(this), nodes.map(idOrString));
  },

  /** @param {unknown[]} nodes */
  after(...nodes) {
    op.insertNodesAfter(idOf(this), nodes.map(idOrString));
  },

  /** @param {unknown[]} nodes */
  replaceWith(...nodes) {
    op.replaceWithNodes(idOf(this), nodes.map(idOrString));
  },

  remove() {
    op.removeNode(idOf(this));
  },
};

/** https://dom.spec.whatwg.org/#interface-nondocumenttypechildnode */
export const NonDocumentTypeChildNode = {
  get previousElementSibling() {
    return wrap(op.previousElementSibling(idOf(this)));
  },

  get nextElementSibling() {
    return wrap(op.nextElementSibling(idOf(this)));
  },
};

/** https://dom.spec.whatwg.org/#interface-nonelementparentnode */
export const NonElementParentNode = {
  /** @param {string} id */
  getElementById(id) {
    requireArguments(arguments.length, 1);
    return wrap(op.elementById(idOf(this), `${id}`));
  },
};

/** https://dom.spec.whatwg.org/#mixin-slotable */
export const Slottable = {
  get assignedSlot() {
    return wrap(op.openAssignedSlot(idOf(this)));
  },
};

/** What `Document` and `Element` each declare. */
export const ElementSearches = {
  /** @param {string} qualifiedName */
  getElementsByTagName(qualifiedName) {
    requireArguments(arguments.length, 1);
    const id = idOf(this);
    const name = `${qualifiedName}`;
    const inHtml = !shared.hasXmlDocuments || op.isInHtmlDocument(id);
    const find = () => op.elementsByTagName(id, name, inHtml);
    return searchCollection(this, `tag ${name}`, find, op.elementsVersion);
  },

  /**
   * @param {unknown} namespace
   * @param {string} localName
   */
  getElementsByTagNameNS(namespace, localName) {
    requireArguments(arguments.length, 2);
    const id = idOf(this);
    const space = toNullableString(namespace);
    const name = `${localName}`;
    const find = () => op.elementsByNamespace(id, space, name);
    return liveCollection(this, find, HTMLCollection, op.elementsVersion);
  },

  /** @param {string} classNames */
  getElementsByClassName(classNames) {
    requireArguments(arguments.length, 1);
    const id = idOf(this);
    const names = `${classNames}`;
    const find = () => op.elementsByClassName(id, names);
    return searchCollection(this, `class ${names}`, find, op.classesVersion);
  },
};
