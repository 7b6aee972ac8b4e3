// https://dom.spec.whatwg.org/#traversal

import { op } from "../kernel.js";
import { expose, INTERNAL, include, isObject, requireInternal } from "../webidl/index.js";
import { realmOf } from "./callbacks.js";
import { Document } from "./document.js";
import { holdHandle } from "./handles.js";
import { idOf, kindOf, wrap } from "./wrappers.js";

const ACCEPT = 1;
const REJECT = 2;
const SKIP = 3;
const SHOW_ALL = 0xffffffff;

const NodeFilter = () => {
  throw new TypeError("Illegal constructor");
};

for (const [name, value] of Object.entries({
  FILTER_ACCEPT: ACCEPT,
  FILTER_REJECT: REJECT,
  FILTER_SKIP: SKIP,
  SHOW_ALL,
  SHOW_ELEMENT: 0x1,
  SHOW_ATTRIBUTE: 0x2,
  SHOW_TEXT: 0x4,
  SHOW_CDATA_SECTION: 0x8,
  SHOW_ENTITY_REFERENCE: 0x10,
  SHOW_ENTITY: 0x20,
  SHOW_PROCESSING_INSTRUCTION: 0x40,
  SHOW_COMMENT: 0x80,
  SHOW_DOCUMENT: 0x100,
  SHOW_DOCUMENT_TYPE: 0x200,
  SHOW_DOCUMENT_FRAGMENT: 0x400,
  SHOW_NOTATION: 0x800,
})) {
  Object.defineProperty(NodeFilter, name, { value, enumerable: true });
}
Object.defineProperty(globalThis, "NodeFilter", {
  value: NodeFilter,
  writable: true,
  configurable: true,
});

/** What a walker and an iterator are both made with. */
class Scope {
  active = false;

  /**
   * @param {object} root
   * @param {number} whatToShow
   * @param {any} filter
   */
  constructor(root, whatToShow, filter) {
    this.root = root;
    this.rootId = idOf(root);
    this.whatToShow = whatToShow >>> 0;
    if (filter !== null && !isObject(filter)) throw new TypeError("The filter is not an object.");
    /** @type {any} */
    this.filter = filter;
    this.filterRealm = realmOf(filter);
  }

  /**
   * https://dom.spec.whatwg.org/#concept-node-filter
   * @param {number} id
   */
  judge(id) {
    if (this.active) throw new DOMException("The filter is already running.", "InvalidStateError");
    const node = wrap(id);
    if (!((this.whatToShow >>> (kindOf(node).type - 1)) & 1)) return SKIP;
    const { filter } = this;
    if (filter === null) return ACCEPT;
    this.active = true;
    try {
      return this.filterRealm.callUserObject(filter, "acceptNode", undefined, node) & 0xffff;
    } finally {
      this.active = false;
    }
  }
}

class NodeIterator {
  /** @type {Scope} */
  #scope;
  #handle;

  /** @param {any[]} parameters The token, and the scope. */
  constructor(...parameters) {
    requireInternal(parameters[0]);
    this.#scope = parameters[1];
    this.#handle = holdHandle(op.createNodeIterator(this.#scope.rootId));
  }

  get root() {
    return this.#scope.root;
  }

  get referenceNode() {
    return wrap(op.iteratorPosition(...this.#handle)[0]);
  }

  get pointerBeforeReferenceNode() {
    return op.iteratorPosition(...this.#handle)[1];
  }

  get whatToShow() {
    return this.#scope.whatToShow;
  }

  get filter() {
    return this.#scope.filter;
  }

  nextNode() {
    return this.#traverse(true);
  }

  previousNode() {
    return this.#traverse(false);
  }

  /** The standard keeps this for old pages, and has it do nothing. */
  detach() {}

  /** @param {boolean} forwards */
  #traverse(forwards) {
    const scope = this.#scope;
    const { rootId, whatToShow } = scope;
    const [home, handle] = this.#handle;
    if (scope.filter === null) return wrap(op.advanceIterator(home, handle, whatToShow, forwards));
    const [reference, before] = op.iteratorPosition(home, handle);
    let id = op.shownNodeFrom(rootId, reference, whatToShow, forwards, before === forwards);
    while (id !== null && scope.judge(id) !== ACCEPT) {
      id = op.shownNodeFrom(rootId, id, whatToShow, forwards, false);
    }
    if (id !== null) op.setIteratorPosition(home, handle, id, !forwards);
    return wrap(id);
  }
}

/** @typedef {(id: number) => number | null} Step */

class TreeWalker {
  /** @type {Scope} */
  #scope;
  #current;

  /** @param {any[]} parameters The token, and the scope. */
  constructor(...parameters) {
    requireInternal(parameters[0]);
    this.#scope = parameters[1];
    this.#current = this.#scope.root;
  }

  get root() {
    return this.#scope.root;
  }

  get whatToShow() {
    return this.#scope.whatToShow;
  }

  get filter() {
    return this.#scope.filter;
  }

  get currentNode() {
    return this.#current;
  }

  set currentNode(node) {
    idOf(node);
    this.#current = node;
  }

  parentNode() {
    /** @type {number | null} */
    let id = idOf(this.#current);
    while (id !== null && id !== this.#scope.rootId) {
      id = op.parentNode(id);
      if (id !== null && this.#scope.judge(id) === ACCEPT) return this.#moveTo(id);
    }
    return null;
  }

  firstChild() {
    return this.#traverseChildren(op.firstChild, op.nextSibling);
  }

  lastChild() {
    return this.#traverseChildren(op.lastChild, op.previousSibling);
  }

  previousSibling() {
    return this.#traverseSiblings(op.lastChild, op.previousSibling);
  }

  nextSibling() {
    return this.#traverseSiblings(op.firstChild, op.nextSibling);
  }

  previousNode() {
    const scope = this.#scope;
    let id = idOf(this.#current);
    while (id !== scope.rootId) {
      const sibling = op.previousSibling(id);
      const next = sibling ?? op.parentNode(id);
      if (next === null) break;
      id = next;
      let result = scope.judge(id);
      while (sibling !== null && result !== REJECT) {
        const child = op.lastChild(id);
        if (child === null) break;
        id = child;
        result = scope.judge(id);
      }
      if (result === ACCEPT) return this.#moveTo(id);
    }
    return null;
  }

  nextNode() {
    const scope = this.#scope;
    /** @type {number | null} */
    let id = idOf(this.#current);
    if (scope.filter === null) {
      return this.#moveTo(op.shownNodeFrom(scope.rootId, id, scope.whatToShow, true, false));
    }
    let result = ACCEPT;
    do {
      id = (result === REJECT ? null : op.firstChild(id)) ?? this.#afterSubtree(id);
      if (id !== null) result = scope.judge(id);
    } while (id !== null && result !== ACCEPT);
    return this.#moveTo(id);
  }

  /** @param {number | null} id */
  #moveTo(id) {
    if (id === null) return null;
    this.#current = wrap(id);
    return this.#current;
  }

  /** @param {number | null} id */
  #afterSubtree(id) {
    for (; id !== null && id !== this.#scope.rootId; id = op.parentNode(id)) {
      const sibling = op.nextSibling(id);
      if (sibling !== null) return sibling;
    }
    return null;
  }

  /**
   * https://dom.spec.whatwg.org/#concept-traverse-children
   * @param {Step} childOf
   * @param {Step} siblingOf
   */
  #traverseChildren(childOf, siblingOf) {
    let id = childOf(idOf(this.#current));
    while (id !== null) {
      const result = this.#scope.judge(id);
      if (result === ACCEPT) return this.#moveTo(id);
      /** @type {number | null} */
      let next = (result === SKIP ? childOf(id) : null) ?? siblingOf(id);
      while (next === null) {
        id = op.parentNode(id);
        if (id === null || id === this.#scope.rootId || id === idOf(this.#current)) return null;
        next = siblingOf(id);
      }
      id = next;
    }
    return null;
  }

  /**
   * https://dom.spec.whatwg.org/#concept-traverse-siblings
   * @param {Step} childOf
   * @param {Step} siblingOf
   */
  #traverseSiblings(childOf, siblingOf) {
    const scope = this.#scope;
    /** @type {number | null} */
    let id = idOf(this.#current);
    if (id === scope.rootId) return null;
    do {
      for (let sibling = siblingOf(id); sibling !== null; ) {
        id = sibling;
        const result = scope.judge(id);
        if (result === ACCEPT) return this.#moveTo(id);
        sibling = (result === REJECT ? null : childOf(id)) ?? siblingOf(id);
      }
      id = op.parentNode(id);
    } while (id !== null && id !== scope.rootId && scope.judge(id) !== ACCEPT);
    return null;
  }
}

expose({ NodeIterator, TreeWalker });

include(Document.prototype, {
  /** @param {object} root */
  createNodeIterator(root, whatToShow = SHOW_ALL, filter = null) {
    return new NodeIterator(INTERNAL, new Scope(root, whatToShow, filter));
  },

  /** @param {object} root */
  createTreeWalker(root, whatToShow = SHOW_ALL, filter = null) {
    return new TreeWalker(INTERNAL, new Scope(root, whatToShow, filter));
  },
});
