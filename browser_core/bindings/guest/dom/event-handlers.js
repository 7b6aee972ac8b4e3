// https://html.spec.whatwg.org/multipage/webappapis.html#event-handler-attributes

import { engine, hooks, onStart, op, realm } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { isObject } from "../webidl/index.js";
import { realmOf } from "./callbacks.js";
import { cancel, eventSlot } from "./event.js";
import { addListener, removeListener } from "./listeners.js";
import { HTML_NAMESPACE, idOf, isNode, kindOf, showingRealm, wrap, wrappers } from "./wrappers.js";

const { apply } = Reflect;
const { defineProperty, getOwnPropertyDescriptor } = Object;
const NativeFunction = Function;

const GLOBAL_TYPES = `abort animationcancel animationend animationiteration animationstart auxclick
  beforeinput beforematch beforetoggle blur cancel canplay canplaythrough change click close command
  contextlost contextmenu contextrestored copy cuechange cut dblclick drag dragend dragenter
  dragleave dragover dragstart drop durationchange emptied ended error focus formdata
  gotpointercapture input invalid keydown keypress keyup load loadeddata loadedmetadata loadstart
  lostpointercapture mousedown mouseenter mouseleave mousemove mouseout mouseover mouseup mousewheel
  paste pause play playing pointercancel pointerdown pointerenter pointerleave pointermove
  pointerout pointerover pointerup progress ratechange reset resize scroll scrollend
  securitypolicyviolation seeked seeking select selectionchange selectstart slotchange stalled
  submit suspend timeupdate toggle transitioncancel transitionend transitionrun transitionstart
  volumechange waiting webkitAnimationEnd webkitAnimationIteration webkitAnimationStart
  webkitTransitionEnd wheel`.split(/\s+/);

const WINDOW_TYPES = `afterprint beforeprint beforeunload hashchange languagechange message
  messageerror offline online pagehide pageshow popstate rejectionhandled storage unhandledrejection
  unload`.split(/\s+/);

/** What `body` and `frameset` hand on to their window. */
const FORWARDED = new Set([...WINDOW_TYPES, "blur", "error", "focus", "load", "resize", "scroll"]);

/** Content attributes that have no property. */
const ATTRIBUTE_TYPES = [
  "focusin",
  "focusout",
  "touchcancel",
  "touchend",
  "touchmove",
  "touchstart",
];

/** @param {string} type */
const attributeName = (type) => `on${type.toLowerCase()}`;

const TYPES_BY_ATTRIBUTE = new Map(
  [...GLOBAL_TYPES, ...WINDOW_TYPES, ...ATTRIBUTE_TYPES].map((type) => [attributeName(type), type]),
);

/**
 * @typedef {object} Handler
 * @property {any} value
 * @property {string | null} source A content attribute that is not compiled yet.
 * @property {import("./listeners.js").Listener} listener
 */

/** @type {import("../slots.js").Slot<Map<string, Handler>>} */
const handlersSlot = defineSlot("event handlers");

/** @param {unknown} object */
function isBody(object) {
  if (!isNode(object)) return false;
  const { localName, namespace } = kindOf(object);
  return (localName === "body" || localName === "frameset") && namespace === HTML_NAMESPACE;
}

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#determining-the-target-of-an-event-handler
 * @param {any} object
 * @param {string} type
 */
function targetOf(object, type) {
  if (object === undefined || object === null) return realm.global;
  return FORWARDED.has(type) && isBody(object) ? showingRealm(object)?.global : object;
}

/**
 * @param {any} target
 * @param {string} type
 * @param {string} source
 */
realm.compileHandler = (target, type, source) => {
  const onElement = isNode(target);
  if (!op.allowsHandler(onElement ? idOf(target) : null, source)) return null;
  const parameters =
    onElement || type !== "error" ? "event" : "event, source, lineno, colno, error";
  // Alone first, so that a stray brace cannot close the scopes around it.
  NativeFunction(parameters, source);
  const [document, form] = onElement ? op.handlerScope(idOf(target)) : [];
  const scopes = onElement
    ? [wrap(document ?? null), wrap(form ?? null), target].filter(Boolean)
    : [];
  const heads = scopes.map((_, index) => `with (this[${index}]) `).join("");
  const handler = `function ${attributeName(type)}(${parameters}) {\n${source}\n}`;
  const url = op.documentUrl(op.realmDocument());
  const factory = engine.evaluate(`(function () { ${heads}return ${handler} })`, url);
  return apply(/** @type {Function} */ (factory), scopes, []);
};

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#getting-the-current-value-of-the-event-handler
 * @param {any} target
 * @param {string} type
 */
function currentValue(target, type) {
  const handler = handlersSlot.find(target)?.get(type);
  if (handler === undefined) return null;
  if (handler.source !== null) {
    const home = isNode(target) ? showingRealm(target) : handler.listener.realm;
    if (home === undefined) return null;
    const { source } = handler;
    handler.source = null;
    try {
      handler.value = home.compileHandler(target, type, source);
    } catch (error) {
      home.reportException(error);
    }
  }
  return handler.value;
}

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#the-event-handler-processing-algorithm
 * @this {any}
 * @param {object} event
 */
function runHandler(event) {
  const state = eventSlot.get(event);
  const callback = currentValue(this, state.type);
  if (typeof callback !== "function") return;
  const { members } = state;
  if (state.type === "error" && "lineno" in members && this.globalThis === this) {
    const { message, filename, lineno, colno, error } = members;
    if (apply(callback, this, [message, filename, lineno, colno, error]) === true) cancel(state);
    return;
  }
  const result = apply(callback, this, [event]);
  if (state.type !== "beforeunload") {
    if (result === false) cancel(state);
  } else if (result !== undefined && result !== null) {
    const text = `${result}`;
    if ("returnValue" in members) {
      cancel(state);
      members.returnValue ||= text;
    }
  }
}

/**
 * @param {any} target
 * @param {string} type
 * @param {unknown} value
 * @param {string | null} source
 * @param {Record<string, any>} [home]
 */
function setHandler(target, type, value, source, home = realm) {
  let handlers = handlersSlot.find(target);
  const handler = handlers?.get(type);
  if (value === null && source === null) {
    if (handler !== undefined) removeListener(target, type, handler.listener);
    handlers?.delete(type);
  } else if (handler !== undefined) {
    handler.value = value;
    handler.source = source;
    handler.listener.realm = home;
  } else {
    if (handlers === undefined) {
      handlers = new Map();
      handlersSlot.set(target, handlers);
    }
    const listener = {
      callback: runHandler,
      capture: false,
      once: false,
      passive: false,
      removed: false,
      realm: home,
    };
    handlers.set(type, { value, source, listener });
    addListener(target, type, listener);
  }
}

/** @type {Map<string, PropertyDescriptor>} */
const descriptors = new Map();

/** @param {string} type */
function describeHandler(type) {
  const name = attributeName(type);
  const accessors = {
    /** @returns {unknown} */
    get [name]() {
      return currentValue(targetOf(this, type), type);
    },
    set [name](/** @type {unknown} */ value) {
      const target = targetOf(this, type);
      const callback = isObject(value) ? value : null;
      if (target !== undefined) setHandler(target, type, callback, null, realmOf(callback));
    },
  };
  const descriptor = /** @type {PropertyDescriptor} */ (getOwnPropertyDescriptor(accessors, name));
  descriptors.set(type, descriptor);
  return descriptor;
}

/**
 * @param {object} prototype
 * @param {readonly string[]} types
 */
export function defineEventHandlers(prototype, types) {
  for (const type of types) {
    defineProperty(prototype, attributeName(type), descriptors.get(type) ?? describeHandler(type));
  }
}

/** @param {object} prototype */
export function defineGlobalEventHandlers(prototype) {
  defineEventHandlers(prototype, GLOBAL_TYPES);
}

/** @param {object} prototype The window, or the prototype of `body` or `frameset`. */
export function defineWindowEventHandlers(prototype) {
  defineEventHandlers(prototype, [...FORWARDED]);
}

defineGlobalEventHandlers(realm.global);
defineWindowEventHandlers(realm.global);

/**
 * @param {object} element
 * @param {string} name
 * @param {string | null} source
 */
function setHandlerAttribute(element, name, source) {
  const type = TYPES_BY_ATTRIBUTE.get(name);
  if (type === undefined || (WINDOW_TYPES.includes(type) && !isBody(element))) return;
  const target = targetOf(element, type);
  if (target !== undefined) setHandler(target, type, null, source, showingRealm(element));
}

/** @param {object} element A new wrapper. */
realm.activateHandlerAttributes = (element) => {
  for (const [name, source] of op.handlerAttributes(idOf(element))) {
    setHandlerAttribute(element, name, source);
  }
};

/** @type {(id: number, name: string, source: string | null) => void} */
hooks.handlerAttributeChanged = (id, name, source) => {
  if (wrappers.has(id)) setHandlerAttribute(wrappers.get(id), name, source);
  else wrap(id);
};

/** The window's handlers must be set though no script has asked for its body. */
hooks.activateBody = () => void wrap(op.bodyWithHandlers());
onStart(hooks.activateBody);
