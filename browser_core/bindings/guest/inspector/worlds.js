// Isolated worlds: https://chromium.googlesource.com/chromium/src/+/main/third_party/blink/renderer/bindings/core/v8/V8BindingDesign.md#world
//
// A world is a bare realm. It holds each of the page's platform objects through a mirror, whose
// members are those that `platform.js` noted, and whose other properties are the world's own.

import { copyOfComputedStyle } from "../css/declarations.js";
import { isNode, kindOf } from "../dom/wrappers.js";
import { engine, realm, shared } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { notedInterfaces, notePlatform } from "./platform.js";

const { apply, construct, defineProperty, getOwnPropertyDescriptor, getPrototypeOf } = Reflect;
const { deleteProperty, ownKeys, set, setPrototypeOf } = Reflect;
const { create, hasOwn } = Object;
const { isArray } = Array;
const { then } = Promise.prototype;
const { global } = realm;
const nativeEval = global.eval;
const iteratorPrototype = getPrototypeOf(getPrototypeOf([].values()) ?? {});

const DOCUMENT_NODE = 9;
const REPLACED_BUILT_INS = ["DOMException", "atob", "btoa", "performance", "queueMicrotask"];
const CHANGEABLE = { writable: true, configurable: true };
const NOTHING = create(null);
const OWN_TO_A_FUNCTION = ["length", "name", "prototype"];

/** @type {import("../slots.js").Slot<any>} */
const originalSlot = defineSlot("mirror");

/** @param {any} value */
export const originalOf = (value) => originalSlot.find(value) ?? value;

/** @typedef {{global: any, evaluate: (source: string) => any, mirror: (value: any) => any}} World */

/**
 * What `eval` declares does not last, and what the engine evaluates cannot wait at a dialog.
 * @param {string} source
 */
function evaluateInPage(source) {
  const isDeclaration = /^\s*(class|const|let)\s/.test(source);
  return isDeclaration ? engine.evaluate(source, "<input>") : nativeEval(source);
}

/** @type {World[]} */
const worlds = [{ global, evaluate: evaluateInPage, mirror: (value) => value }];

/**
 * @param {number} index The page's own is 0.
 * @returns {World}
 */
export function worldAt(index) {
  if (worlds[index] === undefined) new IsolatedWorld(index);
  return worlds[index];
}
realm.worldAt = worldAt;

/** @param {unknown} value */
const isPrimitive = (value) =>
  value === null || (typeof value !== "object" && typeof value !== "function");

class IsolatedWorld {
  global = engine.newGlobal();
  evaluate = this.global.eval;
  #builtIns = { Array: this.global.Array, Object: this.global.Object };
  #Promise = this.global.Promise;
  #index;
  /** @type {import("../slots.js").Slot<any>} */
  #mirrors;
  /** Functions and prototypes, from the page's to the world's. */
  #made = new WeakMap();
  /** Functions and listeners, from the world's to the page's. */
  #lent = new WeakMap();

  /** @param {number} index */
  constructor(index) {
    worlds[index] = this;
    this.#index = index;
    this.#mirrors = defineSlot(`mirrored in world ${index}`);
    const [own, members] = [this.global, notePlatform()];
    originalSlot.set(own, global);
    for (const name of /** @type {string[]} */ (ownKeys(members))) {
      if (!hasOwn(own, name) || REPLACED_BUILT_INS.includes(name)) {
        this.#define(own, name, { ...members[name], configurable: true });
      }
    }
    setPrototypeOf(own, this.#prototypeFor(global));
  }

  /**
   * A value of the page's, as this world has it. Plain data is copied.
   * @param {any} value
   * @param {Map<object, object>} [copies]
   * @returns {any}
   */
  mirror(value, copies) {
    if (isPrimitive(value)) return value;
    if (typeof value === "function") return this.#made.get(value) ?? this.#mirrorFunction(value);
    if (value === global) return this.global;
    const known = this.#mirrors.find(value) ?? copies?.get(value);
    if (known !== undefined) return known;
    if (isNode(value) && kindOf(value).decorate === undefined) {
      return this.#mirrorObject(value, this.#prototypeFor(value), "Object");
    }
    const home = realmWithGlobal(value);
    if (home) return home.worldAt(this.#index).global;

    const kind = engine.className(value);
    const prototype = this.#prototypeFor(value);
    const copy = kind === "Exotic" && copyOfComputedStyle(value, prototype);
    if (copy) return copy;
    if (prototype || kind === "Proxy") return this.#mirrorObject(value, prototype, kind);
    if (kind === "Promise") return this.#mirrorPromise(value);
    if (isArray(value) || (kind === "Object" && isPlain(value))) {
      const empty = new this.#builtIns[isArray(value) ? "Array" : "Object"]();
      return fill(empty, value, copies, (each, seen) => this.mirror(each, seen));
    }
    return inherits(value, iteratorPrototype) ? this.#mirrorIterator(value) : value;
  }

  /**
   * The other way.
   * @param {any} value
   * @param {Map<object, object>} [copies]
   * @returns {any}
   */
  #lend(value, copies) {
    if (isPrimitive(value)) return value;
    const known = originalSlot.find(value) ?? this.#lent.get(value) ?? copies?.get(value);
    if (known !== undefined) return known;
    if (typeof value === "function") return this.#lendCallback(value, () => value);
    if (typeof value.handleEvent === "function") {
      return this.#lendCallback(value, () => value.handleEvent.bind(value));
    }
    if (!isArray(value) && !isPlain(value)) return value;
    return fill(isArray(value) ? [] : {}, value, copies, (each, seen) => this.#lend(each, seen));
  }

  /**
   * @param {object} owner
   * @param {() => Function} callback
   */
  #lendCallback(owner, callback) {
    const world = this;
    /** @type {(this: unknown, ...given: unknown[]) => unknown} */
    const lent = function (...given) {
      for (let at = 0; at < given.length; at++) given[at] = world.mirror(given[at]);
      return world.#lend(apply(callback(), world.mirror(this), given));
    };
    this.#lent.set(owner, lent);
    this.#made.set(lent, owner);
    return lent;
  }

  #lendOne = (/** @type {unknown} */ value) => this.#lend(value);
  #mirrorOne = (/** @type {unknown} */ value) => this.mirror(value);

  /** @param {Function} original */
  #forward(original) {
    const [originalKey, mirrorKey] = [originalSlot.key, this.#mirrors.key];
    return engine.newForwarder(
      original,
      global,
      originalKey,
      mirrorKey,
      this.#lendOne,
      this.#mirrorOne,
    );
  }

  /** @param {Function} original */
  #forwardConstructor(original) {
    const call = this.#forward(original);
    const make = this.#forward((/** @type {unknown[]} */ ...given) => construct(original, given));
    /** @type {(this: unknown, ...given: unknown[]) => any} */
    return function (...given) {
      if (new.target === undefined) return apply(call, this, given);
      const made = make(...given);
      setPrototypeOf(made, new.target.prototype);
      return made;
    };
  }

  /** @param {Function} original */
  #mirrorFunction(original) {
    const mayConstruct = hasOwn(original, "prototype") || engine.className(original) === "Proxy";
    const mirror = mayConstruct ? this.#forwardConstructor(original) : this.#forward(original);
    this.#made.set(original, mirror);
    this.#lent.set(mirror, original);
    defineProperty(mirror, "name", { value: original.name });
    if (notedInterfaces.has(original.prototype)) {
      mirror.prototype = this.mirrorPrototype(original.prototype);
      for (const key of ownKeys(original)) {
        const member = getOwnPropertyDescriptor(original, key) ?? {};
        if (!OWN_TO_A_FUNCTION.includes(String(key))) this.#define(mirror, key, member);
      }
    } else if (mayConstruct) {
      mirror.prototype = original.prototype; // Its instances cross as they are.
    }
    return mirror;
  }

  /**
   * Most values are never read, so each is mirrored when it first is.
   * @param {object} target
   * @param {string | symbol} key
   * @param {PropertyDescriptor} member
   */
  #define(target, key, member) {
    const { get, set, value, enumerable } = member;
    if (get || set) {
      const accessors = { get: get && this.#forward(get), set: set && this.#forward(set) };
      defineProperty(target, key, { ...member, ...accessors });
    } else if (isPrimitive(value)) {
      defineProperty(target, key, member);
    } else {
      /** @type {(owner: object, settled: unknown) => unknown} */
      const settle = (owner, settled) => {
        defineProperty(owner, key, { value: settled, enumerable, ...CHANGEABLE });
        return settled;
      };
      defineProperty(target, key, {
        get: () => settle(target, this.mirror(value)),
        set(given) {
          settle(this, given);
        },
        enumerable,
        configurable: true,
      });
    }
  }

  /**
   * That of the nearest interface, since a custom element's class is the page's.
   * @param {object} object
   * @returns {object | null}
   */
  #prototypeFor(object) {
    for (let each = getPrototypeOf(object); each !== null; each = getPrototypeOf(each)) {
      const made = this.#made.get(each);
      if (made) return made;
      const noted = notedInterfaces.get(each);
      if (noted) return noted.realm.worldAt(this.#index).mirrorPrototype(each);
    }
    return null;
  }

  /**
   * @param {object} original One of this realm's that was noted.
   * @returns {object}
   */
  mirrorPrototype(original) {
    const noted = notedInterfaces.get(original);
    if (noted === undefined) return this.#prototypeFor(original) ?? this.#builtIns.Object.prototype;
    if (!this.#made.has(original)) {
      const mirror = create(this.mirrorPrototype(noted.parent ?? {}));
      this.#made.set(original, mirror);
      for (const key of ownKeys(noted.members)) this.#define(mirror, key, noted.members[key]);
    }
    return this.#made.get(original);
  }

  /**
   * @param {object} original
   * @param {object | null} prototype
   * @param {string} kind
   */
  #mirrorObject(original, prototype, kind) {
    const isSpecial = kind === "Proxy" || kind === "Exotic";
    const mirror = isSpecial ? engine.newExotic(prototype, this.#traps) : create(prototype);
    if (!isSpecial && (!isNode(original) || kindOf(original).type === DOCUMENT_NODE)) {
      // https://webidl.spec.whatwg.org/#LegacyUnforgeable
      for (const key of ownKeys(original)) {
        const member = getOwnPropertyDescriptor(original, key);
        if (member?.configurable === false) this.#define(mirror, key, member);
      }
    }
    originalSlot.set(mirror, original);
    this.#mirrors.set(original, mirror);
    return mirror;
  }

  /**
   * For the items of a collection, or the members of another origin's window.
   * @type {ExoticTraps}
   */
  #traps = [
    (mirror, key) =>
      isInherited(mirror, key) ? undefined : this.mirror(originalSlot.get(mirror)[key]),
    (mirror, key, value, receiver) =>
      isInherited(mirror, key)
        ? set(/** @type {object} */ (getPrototypeOf(mirror)), key, value, receiver)
        : set(originalSlot.get(mirror), key, this.#lend(value)),
    (mirror, key) => deleteProperty(originalSlot.get(mirror), key),
    originalSlot.get,
  ];

  /** @param {Promise<unknown>} original */
  #mirrorPromise(original) {
    const { promise, resolve, reject } = this.#Promise.withResolvers();
    const settlers = [resolve, reject].map(
      (settle) => (/** @type {unknown} */ value) => settle(this.mirror(value)),
    );
    apply(then, original, settlers);
    return promise;
  }

  /** @param {Iterable<unknown>} original */
  *#mirrorIterator(original) {
    for (const value of original) yield this.mirror(value);
  }
}

/** @type {(object: object, key: string | symbol) => boolean} */
const isInherited = (object, key) => key in (getPrototypeOf(object) ?? NOTHING);

/** @param {object} value */
function realmWithGlobal(value) {
  const { realms } = shared;
  for (let id = 0; id < realms.length; id++) if (realms[id]?.global === value) return realms[id];
  return null;
}

/** In whichever realm. @param {object} object */
function isPlain(object) {
  const prototype = getPrototypeOf(object);
  return prototype === null || getPrototypeOf(prototype) === null;
}

/** @type {(object: object, ancestor: object | null) => boolean} */
function inherits(object, ancestor) {
  const prototype = getPrototypeOf(object);
  return prototype !== null && (prototype === ancestor || inherits(prototype, ancestor));
}

/**
 * @param {any} copy
 * @param {any} original
 * @param {Map<object, object> | undefined} known The copies made so far, since data may hold itself.
 * @param {(value: unknown, copies: Map<object, object>) => unknown} convert
 */
function fill(copy, original, known, convert) {
  const copies = (known ?? new Map()).set(original, copy);
  if (isArray(original)) {
    for (let at = 0; at < original.length; at++) copy[at] = convert(original[at], copies);
  } else {
    for (const key of ownKeys(original)) copy[key] = convert(original[key], copies);
  }
  return copy;
}
