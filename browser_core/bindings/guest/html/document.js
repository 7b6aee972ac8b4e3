// https://html.spec.whatwg.org/multipage/dom.html#the-document-object

import { liveCollection, liveNodeList } from "../dom/collections.js";
import { Document } from "../dom/document.js";
import { ShadowRoot } from "../dom/shadow-root.js";
import { idOf, realmDocument, wrap } from "../dom/wrappers.js";
import { hooks, onStart, op } from "../kernel.js";
import { include, requireArguments } from "../webidl/index.js";
import { htmlId, isHTML } from "./html-element.js";
import { asciiLowercase, COLLECTION, enumerated, NULL_AS_EMPTY, reflect } from "./reflection.js";

/** @import { Reflection } from "./reflection.js" */

const { defineProperty, deleteProperty, getOwnPropertyDescriptor } = Reflect;
const NativeDate = Date;

/**
 * Reflects an attribute of one of the document's elements, while there is that element.
 * @param {(documentId: number) => number | null} find
 * @param {Reflection} reflection
 * @returns {Reflection}
 */
function forwarded(find, { get, set }) {
  return {
    get(id, name) {
      const target = find(id);
      return target === null ? "" : get(target, name, null);
    },
    set(id, name, value) {
      const target = find(id);
      if (target !== null) set?.(target, name, value, null);
    },
  };
}

/** @type {Reflection} */
const ACTIVE_ELEMENT = { get: (id) => wrap(op.activeElement(id)) };

reflect(ShadowRoot.prototype, { activeElement: ACTIVE_ELEMENT });
reflect(Document.prototype, {
  activeElement: ACTIVE_ELEMENT,
  "anchors applets embeds forms images links plugins=embeds scripts": COLLECTION,
  "alinkColor=alink bgColor fgColor=text linkColor=link vlinkColor=vlink": forwarded(
    (id) => op.documentBody(id),
    NULL_AS_EMPTY,
  ),
  fullscreenElement: { get: () => null },
  fullscreenEnabled: { get: () => false },
  dir: forwarded((id) => op.htmlRootElement(id), enumerated("ltr rtl auto")),
});

include(Document.prototype, {
  get title() {
    return op.documentTitle(idOf(this));
  },
  set title(value) {
    op.setDocumentTitle(idOf(this), `${value}`);
  },
  get head() {
    return wrap(op.documentHead(idOf(this)));
  },
  get body() {
    return wrap(op.documentBody(idOf(this)));
  },
  set body(value) {
    op.setDocumentBody(idOf(this), value === null || value === undefined ? null : htmlId(value));
  },
  get designMode() {
    return op.designMode(idOf(this), null) ? "on" : "off";
  },
  set designMode(value) {
    const keyword = asciiLowercase(`${value}`);
    if (keyword === "on" || keyword === "off") op.designMode(idOf(this), keyword === "on");
  },
  get lastModified() {
    const time = NativeDate.parse(op.lastModifiedHeader(idOf(this)) ?? "");
    const date = new NativeDate(Number.isNaN(time) ? NativeDate.now() : time);
    const [month, day, ...clock] = [
      ...[date.getMonth() + 1, date.getDate()],
      ...[date.getHours(), date.getMinutes(), date.getSeconds()],
    ].map((field) => `${field}`.padStart(2, "0"));
    return `${month}/${day}/${date.getFullYear()} ${clock.join(":")}`;
  },
  /** @param {string} elementName */
  getElementsByName(elementName) {
    requireArguments(arguments.length, 1);
    const name = `${elementName}`;
    return liveNodeList(this, () => op.elementsByName(idOf(this), name));
  },
  hasFocus() {
    return op.documentHasFocus(idOf(this));
  },
  // https://html.spec.whatwg.org/multipage/obsolete.html#dom-document-clear: these do nothing.
  clear() {},
  captureEvents() {},
  releaseEvents() {},
});

/** @type {Map<string, () => unknown>} */
const namedGetters = new Map();

/**
 * https://html.spec.whatwg.org/multipage/dom.html#dom-document-nameditem
 * @param {string} name
 */
function namedItem(name) {
  const ids = op.documentNamedElements(name);
  if (ids.length > 1) return liveCollection(realmDocument(), () => op.documentNamedElements(name));
  const element = wrap(ids[0] ?? null) ?? undefined;
  return isHTML(element, "iframe") ? element.contentWindow : element;
}

/** @param {string} name */
function updateName(name) {
  const document = realmDocument();
  const own = getOwnPropertyDescriptor(document, name);
  if (op.documentNamedElements(name).length === 0) {
    if (own?.get !== undefined && own.get === namedGetters.get(name))
      deleteProperty(document, name);
    namedGetters.delete(name);
  } else if (own === undefined) {
    const get = namedItem.bind(undefined, name);
    namedGetters.set(name, get);
    defineProperty(document, name, { get, enumerable: true, configurable: true });
  }
}

hooks.updateDocumentName = updateName;
onStart(() => op.watchDocumentNames().forEach(updateName));
