// https://html.spec.whatwg.org/multipage/dom.html#htmlelement

import { constructElement } from "../dom/custom-elements.js";
import { Element } from "../dom/element.js";
import { defineGlobalEventHandlers } from "../dom/event-handlers.js";
import {
  elementInterface,
  HTML_NAMESPACE,
  idOf,
  idOrNull,
  isNode,
  kindOf,
  registerElement,
  wrap,
} from "../dom/wrappers.js";
import { op } from "../kernel.js";
import { expose, include, isObject, toDictionary } from "../webidl/index.js";
import { datasetOf } from "./dataset.js";
import {
  asciiLowercase,
  BOOLEAN,
  enumerated,
  long,
  reflect,
  STRING,
  setString,
} from "./reflection.js";

const EDITABILITY = enumerated("true false plaintext-only", "inherit", "inherit", "true");

/**
 * https://html.spec.whatwg.org/multipage/dom.html#htmlorsvgelement, with the event handlers.
 * @param {object} prototype
 */
export function includeHTMLOrSVGElement(prototype) {
  defineGlobalEventHandlers(prototype);
  reflect(prototype, {
    autofocus: BOOLEAN,
    dataset: { get: (_id, _name, element) => datasetOf(element) },
    nonce: {
      get: (id) => op.elementNonce(id),
      set: (id, _name, value) => op.setElementNonce(id, `${value}`),
    },
    tabIndex: { get: (id) => op.tabIndex(id), set: long().set },
  });
  include(prototype, {
    focus(options = undefined) {
      const { focusVisible, preventScroll } = toDictionary(options);
      const visible = focusVisible === undefined ? null : !!focusVisible;
      op.focusElement(idOf(this), visible, !preventScroll);
    },
    blur() {
      op.blurElement(idOf(this));
    },
  });
}

/**
 * A flag that is on unless the nearest attribute to decide says otherwise.
 * @param {string} on
 * @param {string} off
 * @returns {import("./reflection.js").Reflection}
 */
function inheritedFlag(on, off) {
  return {
    get: (id, name) => op.inheritedAttribute(id, name, ["", on, off]) !== off,
    set: (id, name, value) => setString(id, name, value ? on : off),
  };
}

export class HTMLElement extends Element {
  // @ts-expect-error: the element is made, or is being upgraded, without the parent's constructor
  // biome-ignore lint/correctness/noUnreachableSuper: likewise
  constructor() {
    // biome-ignore lint/correctness/noConstructorReturn: the standard's HTML element constructor
    return constructElement(new.target);
  }

  get hidden() {
    const text = op.plainAttribute(idOf(this), "hidden");
    return text !== null && asciiLowercase(text) === "until-found" ? "until-found" : text !== null;
  }

  set hidden(value) {
    const untilFound = typeof value === "string" && asciiLowercase(value) === "until-found";
    op.setPlainAttribute(idOf(this), "hidden", untilFound ? "until-found" : value ? "" : null);
  }

  get draggable() {
    return op.isElementDraggable(idOf(this));
  }

  set draggable(value) {
    setString(idOf(this), "draggable", !!value);
  }

  get contentEditable() {
    return EDITABILITY.get(idOf(this), "contenteditable", this);
  }

  set contentEditable(value) {
    const keyword = asciiLowercase(`${value}`);
    if (!["true", "false", "plaintext-only", "inherit"].includes(keyword)) {
      throw new DOMException(`'${keyword}' is not a value of contentEditable.`, "SyntaxError");
    }
    op.setPlainAttribute(idOf(this), "contenteditable", keyword === "inherit" ? null : keyword);
  }

  get isContentEditable() {
    return op.isContentEditable(idOf(this));
  }

  get innerText() {
    return op.renderedTextOf(idOf(this));
  }

  set innerText(value) {
    op.setInnerText(idOf(this), value === null ? "" : `${value}`);
  }

  get outerText() {
    return op.renderedTextOf(idOf(this));
  }

  set outerText(value) {
    op.setOuterText(idOf(this), value === null ? "" : `${value}`);
  }

  click() {
    op.syntheticClick(idOf(this));
  }

  showPopover(options = undefined) {
    op.togglePopover(idOf(this), true, idOrNull(toDictionary(options).source));
  }

  hidePopover() {
    op.togglePopover(idOf(this), false, null);
  }

  /** @param {any} [options] */
  togglePopover(options = undefined) {
    const { force, source } = isObject(options) ? options : { force: options ?? undefined };
    return op.togglePopover(idOf(this), force === undefined ? null : !!force, idOrNull(source));
  }
}

expose({ HTMLElement });
includeHTMLOrSVGElement(HTMLElement.prototype);
reflect(HTMLElement.prototype, {
  "accessKey lang title": STRING,
  inert: BOOLEAN,
  autocapitalize: enumerated("none off on sentences words characters", "", "sentences", ""),
  dir: enumerated("ltr rtl auto"),
  enterKeyHint: enumerated("enter done go next previous search send"),
  inputMode: enumerated("none text tel url email numeric decimal search"),
  popover: enumerated("auto manual hint", null, "manual", "auto"),
  spellcheck: inheritedFlag("true", "false"),
  translate: inheritedFlag("yes", "no"),
});

/**
 * Whether a value is an HTML element, and with `localNames` one of those.
 * @param {unknown} value
 * @param {string[]} localNames
 */
export function isHTML(value, ...localNames) {
  if (!isNode(value)) return false;
  const { namespace, localName } = kindOf(value);
  return (
    namespace === HTML_NAMESPACE && (localNames.length === 0 || localNames.includes(localName))
  );
}

/**
 * The id of an argument that `isHTML`.
 * @param {unknown} value
 * @param {string[]} localNames
 */
export function htmlId(value, ...localNames) {
  if (isHTML(value, ...localNames)) return idOf(value);
  throw new TypeError(`The value is not an HTML ${localNames.join(" or ")} element.`);
}

/**
 * Declares an interface, and the HTML elements that have it.
 * @param {string} name
 * @param {string} localNames
 * @param {import("./reflection.js").Members} [members]
 * @param {{ Parent?: any, decorate?: (wrapper: any) => object }} [options]
 * @returns {any}
 */
export function defineElement(name, localNames, members = {}, options = {}) {
  const { Parent = HTMLElement, decorate } = options;
  class Interface extends Parent {}
  expose({ [name]: Interface });
  reflect(Interface.prototype, members);
  for (const localName of localNames.split(" ")) {
    if (localName) registerElement(HTML_NAMESPACE, localName, Interface, decorate);
  }
  return Interface;
}

/**
 * https://webidl.spec.whatwg.org/#legacy-factory-functions
 * @param {string} name
 * @param {"audio" | "img" | "option"} localName
 * @param {(id: number, ...values: any[]) => void} initialize
 */
export function defineFactory(name, localName, initialize) {
  /** @param {unknown[]} values */
  function factory(...values) {
    if (new.target === undefined) throw new TypeError(`${name} must be called with 'new'.`);
    const id = op.createHtmlElement(localName);
    initialize(id, ...values);
    return wrap(id);
  }
  const [{ prototype }] = elementInterface(HTML_NAMESPACE, localName);
  Object.defineProperties(factory, {
    name: { value: name },
    prototype: { value: prototype, writable: false },
  });
  Object.defineProperty(globalThis, name, { value: factory, writable: true, configurable: true });
}
