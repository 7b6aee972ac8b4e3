// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#dom-parsing-and-serialization

import { op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import {
  expose,
  include,
  requireArguments,
  toDictionary,
  toEnumeration,
  toSequence,
} from "../webidl/index.js";
import { Document } from "./document.js";
import { Element } from "./element.js";
import { ShadowRoot } from "./shadow-root.js";
import { idOf, realmDocument, wrap } from "./wrappers.js";

const InnerMarkup = {
  get innerHTML() {
    return op.innerHtml(idOf(this));
  },

  set innerHTML(markup) {
    op.setInnerHtml(idOf(this), markup === null ? "" : `${markup}`);
  },

  /** @param {string} markup */
  setHTMLUnsafe(markup) {
    requireArguments(arguments.length, 1);
    op.setHtmlUnsafe(idOf(this), `${markup}`);
  },

  /** @param {unknown} [options] */
  getHTML(options = undefined) {
    const { serializableShadowRoots, shadowRoots = [] } = toDictionary(options);
    return op.getHtml(idOf(this), !!serializableShadowRoots, toSequence(shadowRoots, idOf));
  },
};

include(ShadowRoot.prototype, InnerMarkup);
include(Element.prototype, InnerMarkup);
include(Element.prototype, {
  get outerHTML() {
    return op.outerHtml(idOf(this));
  },

  set outerHTML(markup) {
    op.setOuterHtml(idOf(this), markup === null ? "" : `${markup}`);
  },

  /**
   * @param {string} where
   * @param {string} markup
   */
  insertAdjacentHTML(where, markup) {
    requireArguments(arguments.length, 2);
    op.insertAdjacentHtml(idOf(this), `${where}`, `${markup}`);
  },
});

include(Document, {
  /** @param {string} markup */
  parseHTMLUnsafe(markup) {
    requireArguments(arguments.length, 1);
    return wrap(op.parseHtmlUnsafe(`${markup}`));
  },
});

const TYPES = [
  "text/html",
  "text/xml",
  "application/xml",
  "application/xhtml+xml",
  "image/svg+xml",
];

/** @type {import("../slots.js").Slot<object>} */
const creatorSlot = defineSlot("DOMParser");

class DOMParser {
  constructor() {
    creatorSlot.set(this, realmDocument());
  }

  /**
   * @param {string} markup
   * @param {string} type
   */
  parseFromString(markup, type) {
    requireArguments(arguments.length, 2);
    return wrap(
      op.parseFromString(idOf(creatorSlot.get(this)), `${markup}`, toEnumeration(type, TYPES)),
    );
  }
}

class XMLSerializer {
  /** @param {unknown} node */
  serializeToString(node) {
    return op.serializeToXml(idOf(node));
  }
}

expose({ DOMParser, XMLSerializer });
