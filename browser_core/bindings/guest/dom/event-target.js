// https://dom.spec.whatwg.org/#interface-eventtarget

import { op, realm } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { expose, include, isObject, requireArguments } from "../webidl/index.js";
import { realmOf } from "./callbacks.js";
import { dispatchEvent } from "./dispatch.js";
import { eventSlot } from "./event.js";
import { addListener, findListener, listenersSlot, removeListener } from "./listeners.js";
import { idOf, isNode } from "./wrappers.js";

export { dispatch, fireEvent } from "./dispatch.js";

/** @type {import("../slots.js").Slot<import("./abort.js").SignalState>} */
const signalSlot = defineSlot("AbortSignal");

const SCROLL_BLOCKING = new Set(["touchstart", "touchmove", "wheel", "mousewheel"]);

/**
 * https://dom.spec.whatwg.org/#default-passive-value
 * @param {any} target
 * @param {string} type
 */
function isPassiveByDefault(target, type) {
  if (!SCROLL_BLOCKING.has(type)) return false;
  return isNode(target) ? op.isDocumentLevel(idOf(target)) : target === realm.global;
}

/** @param {unknown} callback */
function requireListener(callback) {
  if (callback !== null && callback !== undefined && !isObject(callback)) {
    throw new TypeError("The listener is not an object.");
  }
}

const isHandlingKey = () => eventSlot.find(realm.currentEvent ?? {})?.type === "keydown";

export class EventTarget {
  /**
   * @param {string} type
   * @param {any} callback
   * @param {any} [options]
   */
  addEventListener(type, callback, options = undefined) {
    requireArguments(arguments.length, 2);
    const target = this ?? realm.global;
    const name = `${type}`;
    requireListener(callback);
    const { capture, once, passive, signal } = isObject(options) ? options : { capture: options };
    const abort = signal === undefined ? undefined : signalSlot.get(signal);
    if (!callback || abort?.aborted || findListener(target, name, callback, !!capture)) return;
    const listener = {
      callback,
      capture: !!capture,
      once: !!once,
      passive: passive === undefined ? isPassiveByDefault(target, name) : !!passive,
      removed: false,
      realm: realmOf(callback),
      endsGesture: name === "visibilitychange" && isHandlingKey(),
    };
    addListener(target, name, listener);
    abort?.algorithms.add(() => removeListener(target, name, listener));
  }

  /**
   * @param {string} type
   * @param {any} callback
   * @param {any} [options]
   */
  removeEventListener(type, callback, options = undefined) {
    requireArguments(arguments.length, 2);
    const target = this ?? realm.global;
    const name = `${type}`;
    requireListener(callback);
    const capture = !!(isObject(options) ? options.capture : options);
    const listener = findListener(target, name, callback, capture);
    if (listener !== undefined) removeListener(target, name, listener);
  }

  /** @param {object} event */
  dispatchEvent(event) {
    const state = eventSlot.get(event);
    if (state.path !== null || !state.initialized) {
      const reason = state.initialized ? "is already being dispatched" : "is not initialized";
      throw new DOMException(`The event ${reason}.`, "InvalidStateError");
    }
    state.trusted = false;
    const activate = state.type === "click" && "button" in state.members && isNode(this);
    return dispatchEvent(this ?? realm.global, event, { activate });
  }
}

expose({ EventTarget });
listenersSlot.set(realm.global, new Map());

include(realm.global, {
  /** https://dom.spec.whatwg.org/#dom-window-event */
  get event() {
    return realm.currentEvent;
  },
  set event(value) {
    include(realm.global, { event: value });
  },
});
