// Other windows. One of this VM is its own global object; one of another origin is a proxy that
// offers what https://html.spec.whatwg.org/multipage/nav-history-apis.html#cross-origin-objects allows.

import { forgetKinds, idOf, wrap, wrapAll } from "../dom/wrappers.js";
import { liveCollection } from "../dom/collections.js";
import {
  engine,
  hooks,
  onStart,
  op,
  realm,
  shared,
  sharedValue,
  windowProxies,
} from "../kernel.js";
import { deliverMessage } from "../messaging/message-event.js";
import { serialize } from "../messaging/structured-clone.js";
import { include, interfaces, isObject, requireArguments } from "../webidl/index.js";
import { defineReplaceable, namedProperties } from "./window.js";

const { defineProperty } = Object;
const { global } = realm;

/** The first realm makes them all, since it is never freed. */
const newRemoteWindow = sharedValue("new remote window", () => createRemoteWindow);

/** A remote window serves every realm, so it acts for the one whose script is running. */
const caller = () => /** @type {Caller} */ (shared.realms[engine.callingRealm()] ?? realm);

/** @typedef {{ op: Ops, DOMException: typeof DOMException, postMessageTo: typeof postMessageTo }} Caller */
Object.assign(realm, { DOMException, postMessageTo });

onStart(() => {
  if (!("window" in global)) return;
  realm.handle = op.ownWindow();
  windowProxies.set(realm.handle, global);
});

/**
 * @param {string | null} handle See `page/ops/frames.py`.
 * @returns {any}
 */
export function windowFor(handle) {
  if (handle === null) return null;
  if (!windowProxies.has(handle)) windowProxies.set(handle, newRemoteWindow(handle));
  return windowProxies.get(handle);
}

hooks.leaveWindowProxy = () => {
  realm.global = newRemoteWindow(realm.handle);
  engine.swapObjects(global, realm.global);
};

/**
 * @param {string | null} handle
 * @param {IArguments} values Those of `postMessage`.
 */
function postMessageTo(handle, values) {
  requireArguments(values.length, 1);
  const [message, second, third] = values;
  const options =
    isObject(second) || second == null ? second : { targetOrigin: second, transfer: third };
  const { targetOrigin = "/", transfer = [] } = options ?? {};
  const serialized = serialize(message, [...transfer]);
  op.postWindowMessage(handle, engine.callingRealm(), serialized, `${targetOrigin}`);
}

/** @type {(message: string, origin: string, source: string) => void} */
hooks.receiveWindowMessage = (message, origin, source) => {
  deliverMessage(global, message, { origin, source: windowFor(source) });
};

/** @returns {never} */
function blocked() {
  const message = `Blocked a frame with origin "${op.scopeOrigin()}" from accessing a cross-origin frame.`;
  throw new (caller().DOMException)(message, "SecurityError");
}

/** @type {(string | symbol)[]} */
const UNDEFINED_KEYS = ["then", Symbol.toStringTag, Symbol.hasInstance, Symbol.isConcatSpreadable];

/**
 * @param {any} members
 * @param {(key: string) => object | null} findChild
 */
function crossOriginObject(members, findChild = () => null) {
  /** @type {(target: unknown, key: string | symbol) => unknown} */
  const get = (_, key) => {
    if (Object.hasOwn(members, key)) return members[key];
    if (UNDEFINED_KEYS.includes(key)) return undefined;
    return (typeof key === "string" && findChild(key)) || blocked();
  };
  return new Proxy(Object.create(null), {
    get,
    has: (target, key) => get(target, key) !== undefined,
    set(_, key, value) {
      (Object.getOwnPropertyDescriptor(members, key)?.set ?? blocked)(value);
      return true;
    },
    defineProperty: blocked,
    deleteProperty: blocked,
    setPrototypeOf: () => false,
    preventExtensions: () => false,
  });
}

/** @param {string} handle */
function createRemoteWindow(handle) {
  const location = crossOriginObject({
    get href() {
      return blocked();
    },
    set href(url) {
      caller().op.navigateWindow(handle, `${url}`, false);
    },
    replace: (/** @type {unknown} */ url) => caller().op.navigateWindow(handle, `${url}`, true),
  });
  const members = {
    get parent() {
      return windowFor(caller().op.relatedWindow(handle, "parent"));
    },
    get top() {
      return windowFor(caller().op.relatedWindow(handle, "top"));
    },
    get opener() {
      return windowFor(caller().op.relatedWindow(handle, "opener"));
    },
    set opener(_) {},
    get length() {
      return caller().op.countChildWindows(handle);
    },
    get closed() {
      return caller().op.isWindowClosed(handle);
    },
    get location() {
      return location;
    },
    set location(url) {
      location.href = url;
    },
    postMessage() {
      caller().postMessageTo(handle, arguments);
    },
    close: () => caller().op.closeWindow(handle),
    focus() {},
    blur() {},
  };
  const window = crossOriginObject(members, (key) =>
    windowFor(caller().op.childWindow(handle, key)),
  );
  Object.assign(members, { window, self: window, frames: window });
  return window;
}

defineReplaceable({
  get parent() {
    return windowFor(op.relatedWindow(null, "parent"));
  },
  get length() {
    return op.countChildWindows(null);
  },
});

include(global, {
  get opener() {
    return windowFor(op.relatedWindow(null, "opener"));
  },
  set opener(value) {
    if (value === null) op.disownOpener();
    else shadow("opener", value);
  },
  get top() {
    return windowFor(op.relatedWindow(null, "top"));
  },
  get frameElement() {
    return wrap(op.frameElement());
  },
  get closed() {
    return op.isWindowClosed(null);
  },
  close() {
    op.closeWindow(null);
  },
  open(url = "", target = "_blank", features = "") {
    const noopener = /\bno(?:opener|referrer)\b(?!\s*=\s*(?:0|no|false))/i.test(`${features}`);
    return windowFor(op.openWindow(`${url}`, `${target}`, noopener));
  },
  /** @param {unknown} _message */
  postMessage(_message) {
    postMessageTo(null, arguments);
  },
});

const container = {
  get contentWindow() {
    return windowFor(op.contentWindow(idOf(this)));
  },
  get contentDocument() {
    return wrap(op.contentDocument(idOf(this)));
  },
};
include(interfaces.HTMLIFrameElement.prototype, container);
include(interfaces.HTMLFrameElement.prototype, container);
include(interfaces.HTMLObjectElement.prototype, container);

for (const name of ["HTMLEmbedElement", "HTMLIFrameElement", "HTMLObjectElement"]) {
  include(interfaces[name].prototype, {
    getSVGDocument() {
      const document = wrap(op.contentDocument(idOf(this)));
      return document?.contentType === "image/svg+xml" ? document : null;
    },
  });
}

/** @param {string} name */
function namedObject(name) {
  const child = windowFor(op.childWindow(null, name));
  if (child !== null) return child;
  const ids = op.namedElements(name);
  if (ids.length === 0) Reflect.deleteProperty(namedProperties, name);
  if (ids.length <= 1) return wrapAll(ids)[0];
  return liveCollection(global.document, () => op.namedElements(name));
}

/** @param {string[]} names */
hooks.addNamedProperties = (names) => {
  for (const name of names) {
    if (name in namedProperties) continue;
    const get = namedObject.bind(null, name);
    defineProperty(namedProperties, name, {
      get,
      set: shadow.bind(null, name),
      configurable: true,
    });
  }
};

/** @type {(name: string, value: unknown) => void} */
function shadow(name, value) {
  defineProperty(global, name, { value, writable: true, enumerable: true, configurable: true });
}

hooks.releaseRealm = () => {
  forgetKinds();
  if (windowProxies.get(realm.handle) === realm.global) windowProxies.delete(realm.handle);
  shared.realms[realm.id] = undefined;
};
