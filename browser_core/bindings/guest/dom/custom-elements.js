// https://html.spec.whatwg.org/multipage/custom-elements.html: construction and reactions.

import { hooks, op, realm, shared, sharedValue } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { interfaces, isObject } from "../webidl/index.js";
import { leaveCallback, realmOf } from "./callbacks.js";
import {
  bindWrapper,
  elementInterface,
  HTML_NAMESPACE,
  idOf,
  kindOf,
  localKind,
  setKind,
  wrap,
} from "./wrappers.js";

const { apply, construct, getPrototypeOf, setPrototypeOf } = Reflect;

/**
 * @typedef {object} Definition
 * @property {string} name
 * @property {string} localName
 * @property {any} Class
 * @property {Record<string, Function>} callbacks
 * @property {boolean} disablesInternals
 * @property {any[]} constructionStack Null marks an element that is already constructed.
 * @property {number} documentId
 * @property {Record<string, any>} realm
 */

/** @typedef {[callback: string, ...values: any[]]} Reaction */

/** @type {import("../slots.js").Slot<Definition | undefined>} */
export const definitionSlot = defineSlot("custom element");

/** @type {Map<object, Reaction[]>} */
const reactionQueues = sharedValue("reaction queues", () => new Map());

/** @type {Map<string, Definition>} */
export const definitionsByName = new Map();
realm.customDefinitions = definitionsByName;
realm.interfaces = interfaces;

/** @type {Map<unknown, Definition>} */
export const definitionsByClass = new Map();

/**
 * Reports what `run` throws to the window of the page's function that it calls.
 * @template T
 * @param {Function} callback
 * @param {() => T} run
 */
function guarded(callback, run) {
  let result;
  shared.callbackDepth++;
  try {
    result = run();
  } catch (error) {
    realmOf(callback).reportException(error);
  }
  leaveCallback();
  return result;
}

/**
 * https://html.spec.whatwg.org/multipage/custom-elements.html#concept-upgrade-an-element
 * @param {object} element
 * @param {Definition} definition
 * @param {Reaction[]} queue
 */
function upgrade(element, definition, queue) {
  const id = idOf(element);
  const reactions = op.beginUpgrade(id, definition.documentId, definition.name);
  if (reactions === null) return;
  queue.push(.../** @type {Reaction[]} */ (reactions));
  definitionSlot.set(element, definition);
  definition.constructionStack.push(element);
  try {
    op.checkUpgradeShadow(id);
    if (construct(definition.Class, []) !== element) {
      throw new TypeError("The custom element's constructor returned another object.");
    }
  } catch (error) {
    definitionSlot.set(element, undefined);
    queue.length = 0;
    op.failUpgrade(id);
    throw error;
  } finally {
    definition.constructionStack.pop();
  }
  queue.push(.../** @type {Reaction[]} */ (op.finishUpgrade(id)));
}

/**
 * @param {object} element
 * @param {Reaction} reaction
 * @param {Reaction[]} queue
 */
function react(element, [name, ...values], queue) {
  if (name === "upgrade") {
    const definition = shared.realms[values[0]].customDefinitions.get(values[1]);
    guarded(definition.Class, () => upgrade(element, definition, queue));
    return;
  }
  const definition = definitionSlot.find(element);
  const callback = definition?.callbacks[name];
  if (definition === undefined || callback === undefined) return;
  const args = name === "adopted" || name === "formAssociated" ? values.map(wrap) : values;
  guarded(callback, () => apply(callback, element, args));
}

/**
 * https://html.spec.whatwg.org/multipage/custom-elements.html#invoke-custom-element-reactions
 * @param {[id: number, reaction: Reaction][]} reactions
 */
hooks.runReactions = (reactions) => {
  const elements = [];
  for (const [id, reaction] of reactions) {
    const element = wrap(id);
    const queue = reactionQueues.get(element);
    if (queue === undefined) reactionQueues.set(element, [reaction]);
    else queue.push(reaction);
    elements.push(element);
  }
  for (const element of elements) {
    const queue = reactionQueues.get(element) ?? [];
    while (queue.length > 0) react(element, /** @type {Reaction} */ (queue.shift()), queue);
    reactionQueues.delete(element);
  }
};

/**
 * https://dom.spec.whatwg.org/#concept-create-element, with the synchronous flag.
 * @param {number} id A plain element of the right name, which stands in if there is no definition.
 * @param {string | null} is
 */
export function createDefinedElement(id, is) {
  const found = op.customDefinition(id, is);
  if (found === null) return wrap(id);
  /** @type {Definition} */
  const definition = shared.realms[found[0]].customDefinitions.get(found[1]);
  if (definition.name !== definition.localName) {
    hooks.runReactions([[id, ["upgrade", ...found]]]);
    return wrap(id);
  }
  const element = guarded(definition.Class, () => {
    const result = construct(definition.Class, []);
    const hasPrefix = op.checkConstructedElement(idOf(result), id);
    if (hasPrefix) setKind(result, kindOf(wrap(id)));
    return result;
  });
  if (element !== undefined) return element;
  op.failUpgrade(id);
  const failed = wrap(id);
  setPrototypeOf(failed, definition.realm.interfaces.HTMLUnknownElement.prototype);
  return failed;
}

/** @type {(id: number, is: string | null) => number} */
hooks.createDefinedElement = (id, is) => idOf(createDefinedElement(id, is));

/**
 * The interface whose constructor a class inherits, if its chain of classes shows one.
 * @param {any} Class
 */
function inheritedInterface(Class) {
  let parent = Class;
  while (typeof parent === "function" && interfaces[parent.name] !== parent) {
    parent = getPrototypeOf(parent);
  }
  return typeof parent === "function" ? parent : undefined;
}

/**
 * https://html.spec.whatwg.org/multipage/dom.html#html-element-constructors
 * @param {any} newTarget
 * @returns {any}
 */
export function constructElement(newTarget) {
  const definition = definitionsByClass.get(newTarget);
  if (definition === undefined) throw new TypeError("Illegal constructor");
  const { name, localName, constructionStack } = definition;
  const expected =
    name === localName ? interfaces.HTMLElement : elementInterface(HTML_NAMESPACE, localName)[0];
  const inherited = inheritedInterface(newTarget) ?? expected;
  if (inherited !== expected || inherited === newTarget) {
    throw new TypeError(`Illegal constructor: <${localName}> must extend ${expected.name}.`);
  }
  let { prototype } = newTarget;
  if (!isObject(prototype)) prototype = realmOf(newTarget).interfaces[expected.name].prototype;
  if (constructionStack.length === 0) {
    const id = op.createCustomElement(name);
    const element = bindWrapper(id, localKind(`Element ${localName}`), Object.create(prototype));
    definitionSlot.set(element, definition);
    return element;
  }
  const element = constructionStack[constructionStack.length - 1];
  if (element === null) throw new TypeError("The custom element is already constructed.");
  setPrototypeOf(element, prototype);
  constructionStack[constructionStack.length - 1] = null;
  return element;
}
