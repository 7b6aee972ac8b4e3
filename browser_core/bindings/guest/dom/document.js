// https://dom.spec.whatwg.org/#interface-document

import { onStart, op } from "../kernel.js";
import {
  defineUnscopables,
  expose,
  INTERNAL,
  include,
  interfaces,
  isObject,
  requireArguments,
  sameObject,
  toNullableString,
} from "../webidl/index.js";
import { createDefinedElement } from "./custom-elements.js";
import { eventSlot } from "./event.js";
import { defineEventHandlers, defineGlobalEventHandlers } from "./event-handlers.js";
import { DOMImplementation } from "./implementation.js";
import {
  ElementSearches,
  NonElementParentNode,
  PARENT_NODE_UNSCOPABLES,
  ParentNode,
} from "./mixins.js";
import { Node } from "./node.js";
import { bindWrapper, idOf, kindOf, localKind, realmDocument, wrap } from "./wrappers.js";

/** https://dom.spec.whatwg.org/#dom-document-createevent */
const LEGACY_EVENTS = new Map([
  ...`BeforeUnload Composition Custom Drag Focus HashChange Keyboard Message Mouse Storage Text UI
    Animation Clipboard Error PageTransition PopState Transition Wheel`
    .split(/\s+/)
    .map((name) => /** @type {const} */ ([`${name.toLowerCase()}event`, `${name}Event`])),
  ["event", "Event"],
  ["events", "Event"],
  ["htmlevents", "Event"],
  ["svgevents", "Event"],
  ["mouseevents", "MouseEvent"],
  ["uievents", "UIEvent"],
]);

/**
 * The kinds of node that this realm's own document has made, by the name that was asked for.
 * Knowing the kind saves asking Python to describe the new node.
 * @type {Map<string, import("./wrappers.js").Kind>}
 */
const createdKinds = new Map();
onStart(() => createdKinds.clear());

/**
 * @param {Document} document
 * @param {string} name
 * @param {number} id
 */
function wrapCreated(document, name, id) {
  if (document !== realmDocument()) return wrap(id);
  const kind = createdKinds.get(name);
  if (kind !== undefined) return bindWrapper(id, kind);
  const node = wrap(id);
  createdKinds.set(name, kindOf(node));
  return node;
}

/** @param {unknown} options */
function isValueOf(options) {
  const is = isObject(options) ? options.is : undefined;
  return is === undefined ? null : `${is}`;
}

export class Document extends Node {
  constructor() {
    super(INTERNAL);
    bindWrapper(op.createEmptyDocument(), localKind("Document"), this);
  }

  get implementation() {
    return sameObject(this, "implementation", () => new DOMImplementation(INTERNAL, this));
  }

  get URL() {
    return op.documentUrl(idOf(this));
  }

  get documentURI() {
    return op.documentUrl(idOf(this));
  }

  get compatMode() {
    return op.documentIsQuirky(idOf(this)) ? "BackCompat" : "CSS1Compat";
  }

  get characterSet() {
    return op.documentEncoding(idOf(this));
  }

  get charset() {
    return op.documentEncoding(idOf(this));
  }

  get inputEncoding() {
    return op.documentEncoding(idOf(this));
  }

  get contentType() {
    return op.documentContentType(idOf(this));
  }

  get doctype() {
    return wrap(op.documentDoctype(idOf(this)));
  }

  get documentElement() {
    return wrap(op.firstElementChild(idOf(this)));
  }

  /**
   * @param {string} localName
   * @param {unknown} [options]
   */
  createElement(localName, options = undefined) {
    if (localName === undefined) requireArguments(arguments.length, 1);
    const name = `${localName}`;
    if (options === undefined && !name.includes("-")) {
      return wrapCreated(this, name, op.createElement(idOf(this), name));
    }
    const is = isValueOf(options);
    return createDefinedElement(op.createElement(idOf(this), name), is);
  }

  /**
   * @param {unknown} namespace
   * @param {string} qualifiedName
   * @param {unknown} [options]
   */
  createElementNS(namespace, qualifiedName, options = undefined) {
    requireArguments(arguments.length, 2);
    const space = toNullableString(namespace);
    const name = `${qualifiedName}`;
    const is = isValueOf(options);
    const id = op.createElementNs(idOf(this), space, name);
    if (is !== null || name.includes("-")) return createDefinedElement(id, is);
    return wrapCreated(this, `${name} ${space ?? ""}`, id);
  }

  createDocumentFragment() {
    return wrapCreated(this, "#document-fragment", op.createDocumentFragment(idOf(this)));
  }

  /** @param {string} data */
  createTextNode(data) {
    if (data === undefined) requireArguments(arguments.length, 1);
    return wrapCreated(this, "#text", op.createTextNode(idOf(this), `${data}`));
  }

  /** @param {string} data */
  createCDATASection(data) {
    requireArguments(arguments.length, 1);
    return wrap(op.createCdataSection(idOf(this), `${data}`));
  }

  /** @param {string} data */
  createComment(data) {
    requireArguments(arguments.length, 1);
    return wrapCreated(this, "#comment", op.createComment(idOf(this), `${data}`));
  }

  /**
   * @param {string} target
   * @param {string} data
   */
  createProcessingInstruction(target, data) {
    requireArguments(arguments.length, 2);
    return wrap(op.createProcessingInstruction(idOf(this), `${target}`, `${data}`));
  }

  /**
   * @param {unknown} node
   * @param {unknown} [options]
   */
  importNode(node, options = false) {
    const deep = isObject(options) ? !options.selfOnly : !!options;
    return wrap(op.importNode(idOf(this), idOf(node), deep));
  }

  /** @param {unknown} node */
  adoptNode(node) {
    op.adoptNode(idOf(this), idOf(node));
    return node;
  }

  /** @param {string} localName */
  createAttribute(localName) {
    requireArguments(arguments.length, 1);
    return wrap(op.createAttribute(idOf(this), `${localName}`));
  }

  /**
   * @param {unknown} namespace
   * @param {string} qualifiedName
   */
  createAttributeNS(namespace, qualifiedName) {
    requireArguments(arguments.length, 2);
    return wrap(op.createAttributeNs(idOf(this), toNullableString(namespace), `${qualifiedName}`));
  }

  /** @param {string} interfaceName */
  createEvent(interfaceName) {
    requireArguments(arguments.length, 1);
    const name = `${interfaceName}`.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
    const Class = interfaces[LEGACY_EVENTS.get(name) ?? ""];
    if (Class === undefined) {
      throw new DOMException(`'${interfaceName}' is not an event interface.`, "NotSupportedError");
    }
    const event = new Class("");
    eventSlot.get(event).initialized = false;
    return event;
  }
}

export class HTMLDocument extends Document {
  constructor() {
    super();
    throw new TypeError("Illegal constructor");
  }
}

export class XMLDocument extends Document {
  constructor() {
    super();
    throw new TypeError("Illegal constructor");
  }
}

expose({ Document, HTMLDocument, XMLDocument });
for (const mixin of [NonElementParentNode, ParentNode, ElementSearches]) {
  include(Document.prototype, mixin);
}
defineUnscopables(Document.prototype, PARENT_NODE_UNSCOPABLES);
defineGlobalEventHandlers(Document.prototype);
defineEventHandlers(Document.prototype, ["readystatechange", "visibilitychange"]);
