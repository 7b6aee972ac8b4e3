// https://webidl.spec.whatwg.org/#js-legacy-platform-objects

const { defineProperty, deleteProperty, get, getOwnPropertyDescriptor, ownKeys, set } = Reflect;
const { hasOwn } = Object;
const NativeProxy = Proxy;

/**
 * The special operations of an interface. Each takes the object's state.
 * @template State
 * @typedef {object} Traits
 * @property {(state: State) => number} [length]
 * @property {(state: State, index: number) => unknown} [item] Undefined past the end.
 * @property {(state: State, index: number, value: any) => void} [setItem]
 * @property {(state: State) => string[]} [names]
 * @property {(state: State, name: string) => unknown} [namedItem] Undefined if there is none.
 * @property {(state: State, name: string, value: any) => void} [setNamedItem]
 * @property {(state: State, name: string) => void} [deleteNamedItem]
 * @property {boolean} [overrideBuiltIns] [LegacyOverrideBuiltIns]
 * @property {boolean} [unenumerableNames] [LegacyUnenumerableNamedProperties]
 */

/**
 * The array index that a property key is, or -1.
 * @param {string} key
 */
function toIndex(key) {
  const first = key[0];
  if (!(first >= "0" && first <= "9")) return -1;
  const index = +key >>> 0;
  return `${index}` === key && index !== 0xffffffff ? index : -1;
}

/**
 * Gives a function that makes an object with indexed or named properties out of an ordinary one,
 * and puts `state` in the `slot` of both.
 * @template State
 * @param {import("../slots.js").Slot<State>} slot
 * @param {Traits<State>} traits
 * @returns {<T extends object>(target: T, state: State) => T}
 */
export function defineLegacyObject(slot, traits) {
  const handler = createHandler(slot.get, traits);
  return (target, state) => {
    const proxy = new NativeProxy(target, /** @type {ProxyHandler<any>} */ (handler));
    slot.set(target, state);
    slot.set(proxy, state);
    return proxy;
  };
}

/**
 * @template State
 * @param {(target: object) => State} stateOf
 * @param {Traits<State>} traits
 * @returns {ProxyHandler<object>}
 */
function createHandler(stateOf, traits) {
  const { item, setItem, namedItem, setNamedItem, deleteNamedItem, overrideBuiltIns } = traits;

  /** @param {string | symbol} key */
  const indexOf = (key) => (item !== undefined && typeof key === "string" ? toIndex(key) : -1);

  /**
   * https://webidl.spec.whatwg.org/#dfn-named-property-visibility
   * @param {object} target
   * @param {string | symbol} key
   */
  const visibleNamedItem = (target, key) =>
    namedItem === undefined ||
    typeof key !== "string" ||
    (overrideBuiltIns ? hasOwn(target, key) : key in target)
      ? undefined
      : namedItem(stateOf(target), key);

  /**
   * @param {object} target
   * @param {string | symbol} key
   */
  const special = (target, key) => {
    const index = indexOf(key);
    return index < 0 ? visibleNamedItem(target, key) : item?.(stateOf(target), index);
  };

  /**
   * Calls the setter for `key`, if there is one.
   * @param {object} target
   * @param {string | symbol} key
   * @param {unknown} value
   */
  const setSpecial = (target, key, value) => {
    const index = indexOf(key);
    if (index >= 0 && setItem) setItem(stateOf(target), index, value);
    else if (index < 0 && setNamedItem && typeof key === "string") {
      setNamedItem(stateOf(target), key, value);
    } else return false;
    return true;
  };

  return {
    get(target, key, receiver) {
      const value = special(target, key);
      return value === undefined ? get(target, key, receiver) : value;
    },
    has: (target, key) => key in target || special(target, key) !== undefined,
    set(target, key, value, receiver) {
      const own = ownsState(stateOf, receiver, target);
      if (own && setSpecial(target, key, value)) return true;
      if (indexOf(key) >= 0 && special(target, key) !== undefined && !setItem) return false;
      return set(target, key, value, receiver);
    },
    getOwnPropertyDescriptor(target, key) {
      const value = special(target, key);
      if (value === undefined) return getOwnPropertyDescriptor(target, key);
      const indexed = indexOf(key) >= 0;
      const writable = (indexed ? setItem : setNamedItem) !== undefined;
      return {
        value,
        writable,
        enumerable: indexed || !traits.unenumerableNames,
        configurable: true,
      };
    },
    defineProperty(target, key, descriptor) {
      const indexed = indexOf(key) >= 0;
      const named = !indexed && typeof key === "string" && !hasOwn(target, key);
      if (indexed ? setItem : named && setNamedItem) {
        const isData = "value" in descriptor || "writable" in descriptor;
        return isData && setSpecial(target, key, descriptor.value);
      }
      if (indexed || (named && namedItem?.(stateOf(target), key) !== undefined)) return false;
      return defineProperty(target, key, descriptor);
    },
    deleteProperty(target, key) {
      if (special(target, key) === undefined) return deleteProperty(target, key);
      if (indexOf(key) >= 0 || deleteNamedItem === undefined) return false;
      deleteNamedItem(stateOf(target), /** @type {string} */ (key));
      return true;
    },
    ownKeys(target) {
      const state = stateOf(target);
      /** @type {Set<string | symbol>} */
      const keys = new Set();
      const length = traits.length?.(state) ?? 0;
      for (let index = 0; index < length; index++) keys.add(`${index}`);
      for (const name of traits.names?.(state) ?? []) {
        if (indexOf(name) < 0 && (overrideBuiltIns || !(name in target))) keys.add(name);
      }
      for (const key of ownKeys(target)) keys.add(key);
      return [...keys];
    },
    preventExtensions: () => false,
  };
}

/**
 * Whether `receiver` is the proxy itself, rather than an object that inherits from it.
 * @param {(target: object) => unknown} stateOf
 * @param {object} receiver
 * @param {object} target
 */
function ownsState(stateOf, receiver, target) {
  try {
    return stateOf(receiver) === stateOf(target);
  } catch {
    return false;
  }
}
