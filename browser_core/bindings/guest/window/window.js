// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-window-object

import { reportException } from "../dom/errors.js";
import { EventTarget } from "../dom/event-target.js";
import { realmDocument } from "../dom/wrappers.js";
import { createWatched } from "../gaps.js";
import { onStart, op, realm } from "../kernel.js";
import { expose, include, requireArguments, requireInternal } from "../webidl/index.js";

const { defineProperty, getOwnPropertyDescriptors, setPrototypeOf } = Object;
const { global } = realm;

export class Window extends EventTarget {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
    super();
  }
}

/** Holds the getters for elements and frames that are reached by name. */
export const namedProperties = Object.defineProperties(createWatched(EventTarget.prototype), {
  [Symbol.toStringTag]: { value: "WindowProperties", configurable: true },
});

expose({ Window });
setPrototypeOf(Window.prototype, namedProperties);
setPrototypeOf(global, Window.prototype);
Reflect.deleteProperty(global, Symbol.toStringTag);

/**
 * Defines getters on the global that a page may overwrite: https://webidl.spec.whatwg.org/#Replaceable
 * @param {object} getters
 */
export function defineReplaceable(getters) {
  for (const [name, { get }] of Object.entries(getOwnPropertyDescriptors(getters))) {
    const set = (/** @type {unknown} */ value) => {
      defineProperty(global, name, { value, writable: true, enumerable: true, configurable: true });
    };
    defineProperty(global, name, { get, set, enumerable: true, configurable: true });
  }
}

class BarProp {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
  }

  get visible() {
    return true;
  }
}
expose({ BarProp });

for (const name of "locationbar menubar personalbar scrollbars statusbar toolbar".split(" ")) {
  global[name] = Object.create(BarProp.prototype);
}

// Scripts read these all the time, and a plain value is the cheapest to read.
defineProperty(global, "window", { value: global, enumerable: true, configurable: true });
// By then a worker has shed it.
onStart(() => "window" in global && defineProperty(global, "window", { configurable: false }));
global.self = global.frames = global;
global.status = "";
global.crossOriginIsolated = false;

defineReplaceable({
  get origin() {
    return op.scopeOrigin();
  },
});

include(global, {
  get document() {
    return realmDocument();
  },
  get name() {
    return op.windowName();
  },
  set name(value) {
    op.setWindowName(`${value}`);
  },
  get isSecureContext() {
    return op.isSecureContext();
  },
  /** @param {unknown} error */
  reportError(error) {
    requireArguments(arguments.length, 1);
    reportException(error);
  },
  stop() {
    op.stopLoading();
  },
  // A tab always has the focus, and has no window to move.
  focus() {},
  blur() {},
});
