// https://drafts.csswg.org/cssom/#css-style-sheets

import { idOf, wrap } from "../dom/wrappers.js";
import { op } from "../kernel.js";
import {
  expose,
  INTERNAL,
  include,
  interfaces,
  requireArguments,
  requireInternal,
  toDictionary,
} from "../webidl/index.js";
import { bindHandle, handleSlot, kinds, wrapRule, wrapSheet } from "./handles.js";
import { hasMedia, holdsRules, rulesOf, sheetsOf } from "./lists.js";

/** @param {object} sheet */
const attributesOf = (sheet) => op.sheetAttributes(handleSlot.get(sheet));

class StyleSheet {
  /** @param {unknown} token */
  constructor(token = undefined) {
    requireInternal(token);
  }

  get type() {
    handleSlot.get(this);
    return "text/css";
  }

  get href() {
    return attributesOf(this).href;
  }

  get ownerNode() {
    return wrap(attributesOf(this).ownerNode);
  }

  get parentStyleSheet() {
    return wrapSheet(attributesOf(this).parentStyleSheet);
  }

  get title() {
    return attributesOf(this).title;
  }

  get disabled() {
    return attributesOf(this).disabled;
  }

  set disabled(value) {
    op.disableSheet(handleSlot.get(this), !!value);
  }
}
include(StyleSheet.prototype, hasMedia);

/** @param {object} sheet */
function readableRules(sheet) {
  op.ruleCount(handleSlot.get(sheet)); // Throws for a cross-origin sheet.
  return rulesOf(sheet);
}

class CSSStyleSheet extends StyleSheet {
  /** @param {unknown} options */
  constructor(options = undefined) {
    super(INTERNAL);
    const { baseURL, disabled, media = "" } = toDictionary(options);
    if (
      baseURL !== undefined &&
      baseURL !== null &&
      !interfaces.URL.canParse(baseURL, "http://a")
    ) {
      throw new DOMException("The base URL is invalid.", "NotAllowedError");
    }
    bindHandle(this, op.constructSheet(`${media}`, !!disabled));
  }

  get ownerRule() {
    return wrapRule(attributesOf(this).ownerRule);
  }

  get cssRules() {
    return readableRules(this);
  }

  get rules() {
    return readableRules(this);
  }

  /** @param {string} text */
  async replace(text) {
    requireArguments(arguments.length, 1);
    op.replaceSheet(handleSlot.get(this), `${text}`);
    return this;
  }

  /** @param {string} text */
  replaceSync(text) {
    requireArguments(arguments.length, 1);
    op.replaceSheet(handleSlot.get(this), `${text}`);
  }

  /** @param {number | undefined} index */
  addRule(selector = "undefined", block = "undefined", index = undefined) {
    const handle = handleSlot.get(this);
    const at = index === undefined ? op.ruleCount(handle) : index >>> 0;
    op.insertRule(handle, `${selector} { ${block} }`, at);
    return -1;
  }

  removeRule(index = 0) {
    op.deleteRule(handleSlot.get(this), index >>> 0);
  }
}
include(CSSStyleSheet.prototype, holdsRules);
expose({ StyleSheet, CSSStyleSheet });
kinds.sheet = CSSStyleSheet;

const linkStyle = {
  get sheet() {
    return wrapSheet(op.elementSheet(idOf(this)));
  },
};

const switchable = {
  get disabled() {
    const handle = op.elementSheet(idOf(this));
    return handle !== null && op.sheetAttributes(handle).disabled;
  },
  set disabled(value) {
    const handle = op.elementSheet(idOf(this));
    if (handle !== null) op.disableSheet(handle, !!value);
  },
};

include(interfaces.HTMLLinkElement.prototype, linkStyle);
for (const { prototype } of [interfaces.HTMLStyleElement, interfaces.SVGStyleElement]) {
  include(prototype, linkStyle);
  include(prototype, switchable);
}

for (const { prototype } of [interfaces.Document, interfaces.ShadowRoot]) {
  include(prototype, {
    get styleSheets() {
      idOf(this); // Throws for a prototype.
      return sheetsOf(this);
    },
  });
}
