// The objects by which a page holds Python's nodes. Each node has at most one, made on demand.

import { onStart, op, realm, shared, sharedValue } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { interfaces } from "../webidl/index.js";

const { create } = Object;

export const HTML_NAMESPACE = "http://www.w3.org/1999/xhtml";

/**
 * What never changes about a node, shared by all that are alike.
 * @typedef {object} Kind
 * @property {number} type
 * @property {string} name The `nodeName` in an HTML document, or "" if only Python knows it.
 * @property {string} localName
 * @property {string | null} namespace
 * @property {string | null} prefix
 * @property {any} Class
 * @property {((wrapper: any) => object) | undefined} decorate
 */

/** @type {import("../slots.js").Slot<number>} */
const idSlot = defineSlot("Node");
/** @type {import("../slots.js").Slot<Kind>} */
const kindSlot = defineSlot("Node", "kind");
/** A tree lives while one of its wrappers does, so an exotic one's target must hold it. */
const wrapperSlot = defineSlot("Node", "wrapper");

export const { get: idOf } = idSlot;
export const { get: kindOf, set: setKind } = kindSlot;
/** @param {unknown} value */
export const isNode = (value) => idSlot.find(value) !== undefined;

/** @type {Map<number, any>} */
export const wrappers = sharedValue("wrappers", () => new Map());

/** @type {Map<string, Kind>} */
const kinds = sharedValue("node kinds", () => new Map());

/** @type {Map<string, [Function, Kind["decorate"]]>} */
const elementClasses = new Map();

/** @type {Map<string, (localName: string) => Function>} */
const fallbacks = new Map();

/**
 * @param {string} namespace
 * @param {string} localName
 * @param {Function} Class
 * @param {Kind["decorate"]} [decorate] Gives the exotic object that stands for a new wrapper.
 */
export function registerElement(namespace, localName, Class, decorate) {
  elementClasses.set(`${localName} ${namespace}`, [Class, decorate]);
}

/**
 * @param {string} namespace
 * @param {(localName: string) => Function} classFor
 */
export function registerFallback(namespace, classFor) {
  fallbacks.set(namespace, classFor);
}

/**
 * @param {string | null} namespace
 * @param {string} localName
 * @returns {[Function, Kind["decorate"]]}
 */
export function elementInterface(namespace, localName) {
  return (
    elementClasses.get(`${localName} ${namespace}`) ?? [
      fallbacks.get(namespace ?? "")?.(localName) ?? interfaces.Element,
      undefined,
    ]
  );
}

/** @type {Record<string, [number, string]>} */
const NODE_TYPES = {
  Attr: [2, ""],
  Text: [3, "#text"],
  CDATASection: [4, "#cdata-section"],
  ProcessingInstruction: [7, ""],
  Comment: [8, "#comment"],
  Document: [9, "#document"],
  HTMLDocument: [9, "#document"],
  XMLDocument: [9, "#document"],
  DocumentType: [10, ""],
  DocumentFragment: [11, "#document-fragment"],
  ShadowRoot: [11, "#document-fragment"],
};

/** @type {(interfaceName: string, localName?: string, prefix?: string, ...rest: string[]) => Kind} */
realm.createKind = (interfaceName, localName = "", prefix = "", ...rest) => {
  if (interfaceName !== "Element") {
    const [type, name] = NODE_TYPES[interfaceName];
    const Class = interfaces[interfaceName];
    if (type === 9 && interfaceName !== "HTMLDocument") shared.hasXmlDocuments = true;
    return { type, name, localName, namespace: null, prefix: null, Class, decorate: undefined };
  }
  const namespace = rest.length === 0 ? HTML_NAMESPACE : rest.join(" ") || null;
  const [Class, decorate] = elementInterface(namespace, localName);
  let name = prefix ? `${prefix}:${localName}` : localName;
  if (namespace === HTML_NAMESPACE) name = name.replace(/[a-z]+/g, (run) => run.toUpperCase());
  return { type: 1, name, localName, namespace, prefix: prefix || null, Class, decorate };
};

/**
 * @param {string} description As `bindings/dom/wrappers.py` writes it.
 * @returns {Kind}
 */
function kindFrom(description) {
  const [realmId, ...parts] = description.split(" ");
  const home = shared.realms[+realmId];
  const kind = (home ?? realm).createKind(...parts);
  if (home !== undefined) kinds.set(description, kind);
  return kind;
}

/** Lets the engine free this realm, once its frame has gone and the page holds nothing of it. */
export function forgetKinds() {
  for (const key of kinds.keys()) if (key.startsWith(`${realm.id} `)) kinds.delete(key);
}

/**
 * The kind of a node of this realm.
 * @param {string} description An interface's name, and for an HTML element its local name.
 */
export function localKind(description) {
  const key = `${realm.id} ${description}`;
  return kinds.get(key) ?? kindFrom(key);
}

/**
 * Makes the wrapper of a node that has none.
 * @param {number} id
 * @param {Kind} kind
 * @param {object} [object]
 * @returns {any}
 */
export function bindWrapper(id, kind, object = create(kind.Class.prototype)) {
  idSlot.set(object, id);
  setKind(object, kind);
  const wrapper = kind.decorate === undefined ? object : kind.decorate(object);
  if (wrapper !== object) {
    idSlot.set(wrapper, id);
    setKind(wrapper, kind);
    wrapperSlot.set(object, wrapper);
  }
  wrappers.set(id, wrapper);
  return wrapper;
}

/**
 * @param {number} id
 * @param {string} description
 */
function createWrapper(id, description) {
  const kind = kinds.get(description);
  if (kind !== undefined) return bindWrapper(id, kind);
  if (description[0] !== "!") return bindWrapper(id, kindFrom(description));
  /** @type {any} */
  const wrapper = createWrapper(id, description.slice(1));
  realm.activateHandlerAttributes(wrapper);
  return wrapper;
}

/**
 * @param {number | null} id
 * @returns {any}
 */
export function wrap(id) {
  return id === null ? null : (wrappers.get(id) ?? createWrapper(id, op.describeNode(id)));
}

/**
 * @param {readonly number[]} ids
 * @returns {any[]}
 */
export function wrapAll(ids) {
  const nodes = [];
  const missing = [];
  for (let index = 0; index < ids.length; index++) {
    const node = wrappers.get(ids[index]);
    nodes[index] = node;
    if (node === undefined) missing[missing.length] = ids[index];
  }
  if (missing.length === 0) return nodes;
  const descriptions = op.describeNodes(missing);
  for (let index = 0, next = 0; index < ids.length; index++) {
    if (nodes[index] !== undefined) continue;
    const description = descriptions[next++];
    nodes[index] = wrappers.get(ids[index]) ?? createWrapper(ids[index], description);
  }
  return nodes;
}

/** @param {unknown} node */
export function idOrNull(node) {
  return node === null || node === undefined ? null : idOf(node);
}

/**
 * An argument of the type `(Node or DOMString)`.
 * @param {unknown} value
 */
export function idOrString(value) {
  return isNode(value) ? idOf(value) : `${value}`;
}

/** @type {any} */
let document;

// A frame's first document may take over the realm of its empty one.
onStart(() => {
  document = undefined;
});

/** The document of this realm's window. */
export function realmDocument() {
  document ??= wrap(op.realmDocument());
  return document;
}

/**
 * The realm whose window shows the node's document, if any does.
 * @param {unknown} node
 * @returns {Record<string, any> | undefined}
 */
export function showingRealm(node) {
  const id = op.showingRealm(idOf(node));
  return id === null ? undefined : shared.realms[id];
}
