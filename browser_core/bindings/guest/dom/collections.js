// https://dom.spec.whatwg.org/#old-style-collections

import { op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import {
  defineIndexedIterator,
  expose,
  requireArguments,
  requireInternal,
} from "../webidl/index.js";
import { defineLegacyObject } from "./legacy-objects.js";
import { idOf, wrap } from "./wrappers.js";

const { create, defineProperty } = Object;

const NO_IDS = /** @type {readonly number[]} */ ([]);
const NO_NAMES = /** @type {ReadonlyMap<string, number>} */ (new Map());

/** The nodes of a live list, found again whenever what they depend on has changed. */
export class LiveNodes {
  #ids = NO_IDS;
  #version = -1;
  #names = NO_NAMES;
  #namesVersion = -1;
  #find;
  #versionOf;

  /**
   * @param {object} owner
   * @param {() => readonly number[]} find
   * @param {(ownerId: number) => number} versionOf
   */
  constructor(owner, find, versionOf = op.documentVersion) {
    this.owner = owner;
    this.#find = find;
    this.#versionOf = versionOf;
  }

  ids() {
    const version = this.#versionOf(idOf(this.owner));
    if (version !== this.#version) {
      this.#ids = this.#find();
      this.#version = version;
    }
    return this.#ids;
  }

  get length() {
    return this.ids().length;
  }

  /** @param {number} index */
  at(index) {
    const ids = this.ids();
    return index < ids.length ? wrap(ids[index]) : undefined;
  }

  /** The first element with each `id` or `name`. */
  names() {
    const version = op.documentVersion(idOf(this.owner));
    if (version !== this.#namesVersion) {
      this.#names = new Map(op.collectionNames([...this.ids()]));
      this.#namesVersion = version;
    }
    return this.#names;
  }
}

/** Python keeps these lists current, so a change to the parent does not send them again. */
class ChildNodes {
  /** @param {object} parent */
  constructor(parent) {
    this.owner = parent;
  }

  get length() {
    return op.childCount(idOf(this.owner), false);
  }

  /** @param {number} index */
  at(index) {
    return wrap(op.childAt(idOf(this.owner), false, index)) ?? undefined;
  }
}

/** Likewise. */
class Children extends LiveNodes {
  /** @param {object} parent */
  constructor(parent) {
    super(parent, () => op.childElementsOf(idOf(parent)));
  }

  get length() {
    return op.childCount(idOf(this.owner), true);
  }

  /** @param {number} index */
  at(index) {
    return wrap(op.childAt(idOf(this.owner), true, index)) ?? undefined;
  }
}

/** @typedef {LiveNodes | ChildNodes | any[]} Nodes */

/** @type {import("../slots.js").Slot<Nodes>} */
export const nodeListSlot = defineSlot("NodeList");

/** @type {import("../slots.js").Slot<LiveNodes>} */
export const collectionSlot = defineSlot("HTMLCollection");

/** @type {import("../slots.js").Slot<object>} */
const childNodesSlot = defineSlot("Node", "children");

export class NodeList {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
  }

  get length() {
    return nodeListSlot.get(this).length;
  }

  /** @param {number} index */
  item(index) {
    requireArguments(arguments.length, 1);
    return nodeListSlot.get(this).at(index >>> 0) ?? null;
  }
}

export class HTMLCollection {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
  }

  get length() {
    return collectionSlot.get(this).length;
  }

  /** @param {number} index */
  item(index) {
    requireArguments(arguments.length, 1);
    return collectionSlot.get(this).at(index >>> 0) ?? null;
  }

  /** @param {string} name */
  namedItem(name) {
    requireArguments(arguments.length, 1);
    return wrap(collectionSlot.get(this).names().get(`${name}`) ?? null);
  }
}

expose({ NodeList, HTMLCollection });
defineIndexedIterator(NodeList.prototype, true);
defineIndexedIterator(HTMLCollection.prototype);

/** @type {import("./legacy-objects.js").Traits<Nodes>} */
const nodeListTraits = { length: (nodes) => nodes.length, item: (nodes, index) => nodes.at(index) };

/**
 * A subclass with special operations of its own starts from these.
 * @type {import("./legacy-objects.js").Traits<LiveNodes>}
 */
export const collectionTraits = {
  ...nodeListTraits,
  names: (nodes) => [...nodes.names().keys()],
  namedItem: (nodes, name) => wrap(nodes.names().get(name) ?? null) ?? undefined,
  unenumerableNames: true,
};

const createNodeList = defineLegacyObject(nodeListSlot, nodeListTraits);
const createCollection = defineLegacyObject(collectionSlot, collectionTraits);

/**
 * @param {object} owner A node.
 * @param {() => readonly number[]} find
 * @param {{ prototype: object }} [Class]
 * @param {(ownerId: number) => number} [versionOf] Changes whenever `find` may give other nodes.
 * @returns {any}
 */
export function liveNodeList(owner, find, Class = NodeList, versionOf = undefined) {
  return createNodeList(create(Class.prototype), new LiveNodes(owner, find, versionOf));
}

/** @type {typeof liveNodeList} */
export const liveCollection = (owner, find, Class = HTMLCollection, versionOf = undefined) =>
  createCollection(create(Class.prototype), new LiveNodes(owner, find, versionOf));

/** @param {object} parent */
export function childNodeList(parent) {
  if (childNodesSlot.find(parent) === undefined) {
    childNodesSlot.set(parent, createNodeList(create(NodeList.prototype), new ChildNodes(parent)));
  }
  return childNodesSlot.get(parent);
}

/** @param {object} parent */
export function childCollection(parent) {
  return createCollection(create(HTMLCollection.prototype), new Children(parent));
}

/**
 * Its items are ordinary properties, which are read many times faster than a proxy's.
 * @param {any[]} nodes
 * @returns {any}
 */
export function staticNodeList(nodes) {
  const list = create(NodeList.prototype);
  nodeListSlot.set(list, nodes);
  const descriptor = { value: undefined, enumerable: true, configurable: true };
  for (let index = 0; index < nodes.length; index++) {
    descriptor.value = nodes[index];
    defineProperty(list, index, descriptor);
  }
  return list;
}
