// https://html.spec.whatwg.org/multipage/custom-elements.html#element-internals

import { liveNodeList } from "../dom/collections.js";
import { definitionSlot } from "../dom/custom-elements.js";
import { Element } from "../dom/element.js";
import { idOf, idOrNull, wrap } from "../dom/wrappers.js";
import { op, realm } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { blobSlot } from "../file-api/blob.js";
import { formDataSlot } from "../fetch/form-data.js";
import {
  expose,
  INTERNAL,
  include,
  requireArguments,
  requireInternal,
  sameObject,
  toDictionary,
  toNullableString,
} from "../webidl/index.js";
import "./aria.js";
import { HTMLElement } from "./html-element.js";

const VALIDITY_FLAGS =
  `customError badInput valueMissing typeMismatch patternMismatch tooLong tooShort
  rangeUnderflow rangeOverflow stepMismatch`.split(/\s+/);

/** @type {import("../slots.js").Slot<{ element: object, aria: Record<string, unknown> }>} */
const internalsSlot = defineSlot("ElementInternals");

/** @type {import("../slots.js").Slot<true>} */
const attachedSlot = defineSlot("attached internals");

class CustomStateSet {
  /** @type {Set<string>} */
  #states = new Set();
  #element;

  /** @param {unknown[]} parameters The token, and the element. */
  constructor(...parameters) {
    requireInternal(parameters[0]);
    this.#element = parameters[1];
  }

  get size() {
    return this.#states.size;
  }

  /** @param {string} state */
  has(state) {
    return this.#states.has(`${state}`);
  }

  /** @param {string} state */
  add(state) {
    this.#states.add(`${state}`);
    this.#publish();
    return this;
  }

  /** @param {string} state */
  delete(state) {
    const deleted = this.#states.delete(`${state}`);
    this.#publish();
    return deleted;
  }

  clear() {
    this.#states.clear();
    this.#publish();
  }

  /** @param {Function} callback */
  forEach(callback, thisArg = undefined) {
    for (const state of this.#states) callback.call(thisArg, state, state, this);
  }

  entries() {
    return this.#states.entries();
  }

  keys() {
    return this.#states.keys();
  }

  values() {
    return this.#states.values();
  }

  [Symbol.iterator]() {
    return this.#states.values();
  }

  #publish() {
    op.setCustomStates(idOf(this.#element), [...this.#states]);
  }
}

/** @param {object} internals */
function controlId(internals) {
  const id = idOf(internalsSlot.get(internals).element);
  op.requireFormAssociated(id);
  return id;
}

/**
 * @param {number} id
 * @param {string | null} name
 * @param {unknown} value
 */
function addFormValue(id, name, value) {
  const file = blobSlot.find(value);
  if (file?.name === undefined) op.addFormValue(id, name, `${value}`);
  else op.addFormValueFile(id, name, file.name, file.type, file.bytes);
}

class ElementInternals {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
  }

  get shadowRoot() {
    return wrap(op.internalsShadowRoot(idOf(internalsSlot.get(this).element)));
  }

  get states() {
    const { element } = internalsSlot.get(this);
    return sameObject(this, "states", () => new CustomStateSet(INTERNAL, element));
  }

  /** @param {unknown} value */
  setFormValue(value) {
    requireArguments(arguments.length, 1);
    const id = controlId(this);
    op.clearFormValue(id);
    if (value === null || value === undefined) return;
    for (const [name, item] of formDataSlot.find(value) ?? [[null, value]]) {
      addFormValue(id, name, item);
    }
  }

  get form() {
    return wrap(op.formOwner(controlId(this)));
  }

  setValidity(flags = {}, message = "", anchor = undefined) {
    const given = toDictionary(flags);
    const set = VALIDITY_FLAGS.filter((flag) => given[flag]);
    op.setInternalValidity(controlId(this), set, `${message}`, idOrNull(anchor));
  }

  get willValidate() {
    return op.willValidate(controlId(this));
  }

  get validity() {
    return realm.validityOf(wrap(controlId(this)));
  }

  get validationMessage() {
    return op.internalValidationMessage(controlId(this));
  }

  checkValidity() {
    return op.checkValidity(controlId(this), false);
  }

  reportValidity() {
    return op.checkValidity(controlId(this), true);
  }

  get labels() {
    const id = controlId(this);
    return sameObject(this, "labels", () => liveNodeList(wrap(id), () => op.controlLabels(id)));
  }
}

expose({ CustomStateSet, ElementInternals });

for (const name of Object.getOwnPropertyNames(Element.prototype)) {
  if (name !== "role" && !name.startsWith("aria")) continue;
  const holdsElements = /Elements?$/.test(name);
  const attribute = name.toLowerCase().replace(/^aria/, "aria-");
  include(ElementInternals.prototype, {
    get [name]() {
      return internalsSlot.get(this).aria[name] ?? null;
    },
    set [name](/** @type {unknown} */ value) {
      const { element, aria } = internalsSlot.get(this);
      const text = holdsElements ? null : toNullableString(value);
      aria[name] = holdsElements ? value : text;
      if (!holdsElements) op.setDefaultAria(idOf(element), attribute, text);
    },
  });
}

include(HTMLElement.prototype, {
  attachInternals() {
    const definition = definitionSlot.find(this);
    if (definition === undefined || definition.name !== definition.localName) {
      throw new DOMException("This is not an autonomous custom element.", "NotSupportedError");
    }
    if (definition.disablesInternals || attachedSlot.find(this)) {
      throw new DOMException("The internals are disabled or already taken.", "NotSupportedError");
    }
    attachedSlot.set(this, true);
    const internals = new ElementInternals(INTERNAL);
    internalsSlot.set(internals, { element: this, aria: {} });
    return internals;
  },
});
