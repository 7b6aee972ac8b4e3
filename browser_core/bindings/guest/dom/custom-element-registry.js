// https://html.spec.whatwg.org/multipage/custom-elements.html#custom-elements-api

import { onStart, op, realm } from "../kernel.js";
import {
  expose,
  INTERNAL,
  include,
  interfaces,
  isObject,
  requireArguments,
  requireInternal,
  toCallback,
  toDictionary,
  toDOMString,
  toSequence,
} from "../webidl/index.js";
import { definitionsByClass, definitionsByName } from "./custom-elements.js";
import { elementInterface, HTML_NAMESPACE, idOf, realmDocument } from "./wrappers.js";

const { construct } = Reflect;
const NativePromise = Promise;

const CALLBACKS = ["connected", "disconnected", "adopted", "attributeChanged"];
const FORM_CALLBACKS = ["formAssociated", "formReset", "formDisabled", "formStateRestore"];

/** @type {Map<string, PromiseWithResolvers<Function>>} */
const awaited = new Map();

let defining = false;

onStart(() => {
  definitionsByName.clear();
  definitionsByClass.clear();
});

/** @param {unknown} value */
function isConstructor(value) {
  try {
    construct(new Proxy(/** @type {any} */ (value), { construct: () => ({}) }), []);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} name */
function requireValidName(name) {
  if (!op.isCustomElementName(name)) {
    throw new DOMException(`'${name}' is not a valid custom element name.`, "SyntaxError");
  }
}

/** @param {string} reason */
function unsupported(reason) {
  return new DOMException(reason, "NotSupportedError");
}

/** @param {unknown} value */
function optionalStrings(value) {
  return value === undefined ? [] : toSequence(value, toDOMString);
}

/**
 * Reads a class's callbacks and static options, in the order that the standard sets.
 * @param {any} Class
 */
function readClass(Class) {
  const { prototype } = Class;
  if (!isObject(prototype)) throw new TypeError("The constructor's prototype is not an object.");
  /** @type {Record<string, Function>} */
  const callbacks = Object.create(null);
  /** @param {string} name */
  const read = (name) => {
    const callback = prototype[`${name}Callback`];
    if (callback !== undefined) callbacks[name] = toCallback(callback);
  };
  CALLBACKS.forEach(read);
  const observed = callbacks.attributeChanged ? optionalStrings(Class.observedAttributes) : [];
  const disabled = optionalStrings(Class.disabledFeatures);
  const formAssociated = !!Class.formAssociated;
  if (formAssociated) FORM_CALLBACKS.forEach(read);
  return { callbacks, observed, disabled, formAssociated };
}

class CustomElementRegistry {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
  }

  /**
   * https://html.spec.whatwg.org/multipage/custom-elements.html#element-definition
   * @param {string} elementName
   * @param {any} Class
   * @param {unknown} [options]
   */
  define(elementName, Class, options = undefined) {
    const name = `${elementName}`;
    toCallback(Class);
    const base = toDictionary(options).extends;
    const localName = base === undefined ? name : `${base}`;
    if (!isConstructor(Class)) throw new TypeError("The argument is not a constructor.");
    requireValidName(name);
    if (definitionsByName.has(name)) throw unsupported(`The name '${name}' is already defined.`);
    if (definitionsByClass.has(Class)) throw unsupported("The constructor is already defined.");
    if (
      base !== undefined &&
      (op.isCustomElementName(localName) ||
        elementInterface(HTML_NAMESPACE, localName)[0] === interfaces.HTMLUnknownElement)
    ) {
      throw unsupported(`'${localName}' is not a built-in element.`);
    }
    if (defining) throw unsupported("Another element is being defined.");
    defining = true;
    let description;
    try {
      description = readClass(Class);
    } finally {
      defining = false;
    }
    const { callbacks, observed, disabled, formAssociated } = description;
    const disablesInternals = disabled.includes("internals");
    const definition = {
      name,
      localName,
      Class,
      callbacks,
      disablesInternals,
      constructionStack: [],
      documentId: idOf(realmDocument()),
      realm,
    };
    definitionsByName.set(name, definition);
    definitionsByClass.set(Class, definition);
    awaited.get(name)?.resolve(Class);
    awaited.delete(name);
    const callbackNames = Object.keys(callbacks);
    const disablesShadow = disabled.includes("shadow");
    op.defineCustomElement(
      name,
      localName,
      observed,
      callbackNames,
      formAssociated,
      disablesShadow,
    );
  }

  /** @param {string} name */
  get(name) {
    requireArguments(arguments.length, 1);
    return definitionsByName.get(`${name}`)?.Class;
  }

  /** @param {unknown} Class */
  getName(Class) {
    return definitionsByClass.get(toCallback(Class))?.name ?? null;
  }

  /** @param {string} elementName */
  whenDefined(elementName) {
    try {
      const name = `${elementName}`;
      requireValidName(name);
      const definition = definitionsByName.get(name);
      if (definition !== undefined) return NativePromise.resolve(definition.Class);
      const waiter = awaited.get(name) ?? NativePromise.withResolvers();
      awaited.set(name, waiter);
      return waiter.promise;
    } catch (error) {
      return NativePromise.reject(error);
    }
  }

  /** @param {unknown} root */
  upgrade(root) {
    op.upgradeCustomElements(idOf(root));
  }
}

expose({ CustomElementRegistry });

const registry = new CustomElementRegistry(INTERNAL);

include(realm.global, {
  get customElements() {
    return registry;
  },
  set customElements(value) {
    include(realm.global, { customElements: value });
  },
});
