// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#reflecting-content-attributes-in-idl-attributes

import { liveCollection } from "../dom/collections.js";
import { tokenList } from "../dom/token-list.js";
import { idOf, wrap, wrapAll } from "../dom/wrappers.js";
import { op } from "../kernel.js";
import { sameObject, toNullableString, toSequence } from "../webidl/index.js";

const { defineProperty, entries, freeze, getOwnPropertyDescriptor } = Object;
const { isFinite: isFiniteNumber } = Number;

const LARGEST_LONG = 2 ** 31 - 1;

/**
 * How an IDL attribute reads and writes a content attribute.
 * @typedef {object} Reflection
 * @property {(id: number, attribute: string, element: any) => unknown} get
 * @property {(id: number, attribute: string, value: any, element: any) => void} [set]
 */

/**
 * Each key lists members. One whose attribute is not its name in lower case is written
 * `htmlFor=for`.
 * @typedef {Record<string, Reflection>} Members
 */

/**
 * @param {object} prototype
 * @param {Members} members
 */
export function reflect(prototype, members) {
  for (const [list, reflection] of entries(members)) {
    for (const member of list.split(" ")) {
      const [name, attribute = name.toLowerCase()] = member.split("=");
      defineProperty(prototype, name, accessor(name, attribute, reflection));
    }
  }
}

/**
 * @param {string} name
 * @param {string} attribute
 * @param {Reflection} reflection
 * @returns {PropertyDescriptor}
 */
function accessor(name, attribute, { get, set }) {
  /** @type {Record<string, unknown>} */
  const holder = {
    /** @returns {unknown} */
    get [name]() {
      return get(idOf(this), attribute, this);
    },
    /** @param {unknown} value */
    set [name](value) {
      set?.(idOf(this), attribute, value, this);
    },
  };
  const descriptor = /** @type {PropertyDescriptor} */ (getOwnPropertyDescriptor(holder, name));
  if (set === undefined) descriptor.set = undefined;
  return descriptor;
}

/** @param {string} text */
export function asciiLowercase(text) {
  return text.replace(/[A-Z]+/g, (run) => run.toLowerCase());
}

/** @type {(id: number, attribute: string, value: unknown) => void} */
export const setString = (id, attribute, value) => op.setPlainAttribute(id, attribute, `${value}`);

/** @type {(id: number, attribute: string, value: unknown) => void} */
const setNullable = (id, attribute, value) =>
  op.setPlainAttribute(id, attribute, toNullableString(value));

/** @type {Required<Reflection>} */
export const STRING = { get: (id, name) => op.plainAttribute(id, name) ?? "", set: setString };

/** @type {Reflection} */
export const NULLABLE_STRING = { get: (id, name) => op.plainAttribute(id, name), set: setNullable };

/** @type {Reflection} [LegacyNullToEmptyString] */
export const NULL_AS_EMPTY = {
  get: STRING.get,
  set: (id, name, value) => setString(id, name, value === null ? "" : value),
};

/** @type {Required<Reflection>} */
export const BOOLEAN = {
  get: (id, name) => op.plainAttribute(id, name) !== null,
  set: (id, name, value) => op.setPlainAttribute(id, name, value ? "" : null),
};

/** @type {Required<Reflection>} */
export const URL_STRING = {
  get: (id, name) => op.urlAttribute(id, name) ?? op.plainAttribute(id, name) ?? "",
  set: (id, name, value) => setString(id, name, `${value}`.toWellFormed()),
};

/** @type {Reflection} A form's action, which is the document's URL while it is empty. */
export const ACTION = {
  get: (id, name, element) =>
    op.plainAttribute(id, name)
      ? URL_STRING.get(id, name, element)
      : op.ownerDocumentUrl(id, false),
  set: URL_STRING.set,
};

/**
 * @param {string} keywords
 * @param {string | null} [missing] If it is null, the IDL attribute is nullable.
 * @param {string | null} [invalid]
 * @param {string | null} [empty]
 * @returns {Reflection}
 */
export function enumerated(keywords, missing = "", invalid = missing, empty = invalid) {
  const known = keywords.split(" ");
  return {
    get(id, name) {
      const text = op.plainAttribute(id, name);
      if (!text) return text === null ? missing : empty;
      const keyword = asciiLowercase(text);
      return known.includes(keyword) ? keyword : invalid;
    },
    set: missing === null ? setNullable : setString,
  };
}

/**
 * @param {number} id
 * @param {string} name
 * @param {number} lowest
 * @param {number} fallback
 */
function readInteger(id, name, lowest, fallback) {
  const number = op.integerAttribute(id, name);
  return number !== null && number >= lowest && number <= LARGEST_LONG ? number : fallback;
}

/** @param {number} value */
function outOfRange(value) {
  return new DOMException(`The value ${value} is too small.`, "IndexSizeError");
}

/** @type {(fallback?: number) => Required<Reflection>} */
export const long = (fallback = 0) => ({
  get: (id, name) => readInteger(id, name, -LARGEST_LONG - 1, fallback),
  set: (id, name, value) => setString(id, name, value | 0),
});

/** @type {Reflection} */
export const NON_NEGATIVE = {
  get: (id, name) => readInteger(id, name, 0, -1),
  set(id, name, value) {
    const number = value | 0;
    if (number < 0) throw outOfRange(number);
    setString(id, name, number);
  },
};

/** @type {(fallback?: number, lowest?: number) => Required<Reflection>} */
export const unsigned = (fallback = 0, lowest = 0) => ({
  get: (id, name) => readInteger(id, name, lowest, fallback),
  set(id, name, value) {
    const number = value >>> 0;
    setString(id, name, number >= lowest && number <= LARGEST_LONG ? number : fallback);
  },
});

/** @type {(fallback: number) => Reflection} */
export const positive = (fallback) => {
  const { get, set } = unsigned(fallback, 1);
  return {
    get,
    set(id, name, value, element) {
      const number = value >>> 0;
      if (number === 0) throw outOfRange(number);
      set(id, name, number, element);
    },
  };
};

/** @type {(lowest: number, highest: number) => Reflection} */
export const clamped = (lowest, highest) => ({
  get(id, name) {
    const number = op.integerAttribute(id, name);
    return number === null || number < 0 ? 1 : Math.min(Math.max(number, lowest), highest);
  },
  set: unsigned(1).set,
});

/** @param {any} value */
export function toDouble(value) {
  const number = +value;
  if (!isFiniteNumber(number)) throw new TypeError("The value is not a finite number.");
  return number;
}

/** @type {(get: (id: number) => number) => Reflection} */
export const double = (get) => ({
  get,
  set: (id, name, value) => setString(id, name, toDouble(value)),
});

/** @type {(supported?: string) => Reflection} */
export const tokens = (supported) => {
  const list = supported?.split(" ");
  return { get: (_, name, element) => tokenList(element, name, list), set: setString };
};

/** @type {Reflection} The attribute names one of Python's collections. */
export const COLLECTION = {
  get: (id, name, owner) =>
    sameObject(owner, name, () =>
      liveCollection(owner, () => op.htmlCollection(id, name), undefined, op.membershipVersion),
    ),
};

/** @type {Reflection} */
export const ELEMENT = {
  get: (id, name) => wrap(op.referencedElements(id, name, false)?.[0] ?? null),
  set: (id, name, value) =>
    op.setReferencedElements(
      id,
      name,
      value === null || value === undefined ? null : [idOf(value)],
    ),
};

/** @type {Reflection} */
export const ELEMENTS = {
  get(id, name, element) {
    const ids = op.referencedElements(id, name, true);
    const cache = sameObject(element, name, () => ({ key: "", elements: freeze(wrapAll([])) }));
    if (ids !== null && `${ids}` !== cache.key) {
      cache.key = `${ids}`;
      cache.elements = freeze(wrapAll(ids));
    }
    return ids && cache.elements;
  },
  set(id, name, value) {
    const ids = value === null || value === undefined ? null : toSequence(value, idOf);
    op.setReferencedElements(id, name, ids);
  },
};

/** @type {(deep: boolean) => Reflection} The text of the element's children or descendants. */
export const text = (deep) => ({
  get: (id) => op.elementText(id, deep),
  set: (id, _, value) => op.setElementText(id, `${value}`),
});
