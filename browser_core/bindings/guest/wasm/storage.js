// Memory, Table and Global. https://webassembly.github.io/spec/js-api/#memories

// biome-ignore-all lint/correctness/noConstructorReturn: the engine makes these objects

import { engine, wasm } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { isObject, requireArguments, toDictionary, toEnumeration } from "../webidl/index.js";

/** By their names in the API, with their codes in the binary format. */
export const TYPES = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c, anyfunc: 0x70, externref: 0x6f };
const TYPE_NAMES = /** @type {(keyof typeof TYPES)[]} */ (Object.keys(TYPES));
const MAX_PAGES = 65536;

/** A buffer borrows the bytes of its memory, which must therefore live as long. */
const lenders = defineSlot("WebAssembly.Memory's buffer");

/**
 * @param {unknown} value
 * @param {string} name
 */
export const isOfClass = (value, name) =>
  isObject(value) && engine.className(value) === `WebAssembly.${name}`;

/** @type {(value: unknown, name: string) => void} */
function requireClass(value, name) {
  if (!isOfClass(value, name)) throw new TypeError(`The value is not a WebAssembly.${name}.`);
}

/**
 * The engine makes the object that a constructor returns, and knows nothing of subclasses.
 * @param {object} object
 * @param {Function} newTarget
 * @returns {any}
 */
export function constructed(object, { prototype }) {
  if (isObject(prototype)) Reflect.setPrototypeOf(object, prototype);
  return object;
}

/**
 * https://webidl.spec.whatwg.org/#EnforceRange
 * @param {any} value
 */
function toIndex(value) {
  const number = Math.trunc(+value);
  if (number >= 0 && number < 2 ** 32) return number;
  throw new TypeError("The value is outside the range of an unsigned long.");
}

/**
 * @param {Record<string, any>} descriptor
 * @returns {[number, number | undefined]}
 */
function readLimits(descriptor) {
  const initial = toIndex(descriptor.initial);
  const given = descriptor.maximum;
  const maximum = given === undefined ? undefined : toIndex(given);
  if (maximum !== undefined && maximum < initial) {
    throw new RangeError("The maximum is less than the initial size.");
  }
  return [initial, maximum];
}

/**
 * https://webassembly.github.io/spec/js-api/#defaultvalue
 * @param {number} type
 */
function defaultValue(type) {
  if (type === TYPES.externref) return undefined;
  if (type === TYPES.anyfunc) return null;
  return type === TYPES.i64 ? 0n : 0;
}

export class Memory {
  /** @param {unknown} descriptor */
  constructor(descriptor) {
    const members = toDictionary(descriptor);
    const [initial, maximum] = readLimits(members);
    if (members.shared) throw new TypeError("Shared memory is not supported.");
    if ((maximum ?? initial) > MAX_PAGES) throw new RangeError("A memory has at most 4 GiB.");
    return constructed(wasm.newMemory(initial, maximum), new.target);
  }

  get buffer() {
    const buffer = wasm.memoryBuffer(this);
    lenders.set(buffer, this);
    return buffer;
  }

  /** @param {unknown} delta */
  grow(delta) {
    requireClass(this, "Memory");
    return wasm.growMemory(this, toIndex(delta));
  }
}

export class Table {
  /**
   * @param {unknown} descriptor
   * @param {unknown} [value]
   */
  constructor(descriptor, value = undefined) {
    const members = toDictionary(descriptor);
    const type = TYPES[toEnumeration(members.element, ["anyfunc", "externref"])];
    const limits = readLimits(members);
    const first = value === undefined ? defaultValue(type) : value;
    return constructed(wasm.newTable(...limits, type, first), new.target);
  }

  get length() {
    return wasm.tableSize(this);
  }

  /** @param {unknown} index */
  get(index) {
    requireClass(this, "Table");
    return wasm.getElement(this, toIndex(index));
  }

  /** @param {unknown} index */
  set(index, value = undefined) {
    const type = wasm.elementType(this);
    const element = arguments.length > 1 ? value : defaultValue(type);
    wasm.setElement(this, toIndex(index), element);
  }

  /** @param {unknown} delta */
  grow(delta, value = undefined) {
    const type = wasm.elementType(this);
    const element = arguments.length > 1 ? value : defaultValue(type);
    return wasm.growTable(this, toIndex(delta), element);
  }
}

export class Global {
  /**
   * @param {unknown} descriptor
   * @param {unknown} [value]
   */
  constructor(descriptor, value = undefined) {
    const members = toDictionary(descriptor);
    const isMutable = Boolean(members.mutable);
    const type = TYPES[toEnumeration(members.value, TYPE_NAMES)];
    const first = value === undefined ? defaultValue(type) : value;
    return constructed(wasm.newGlobal(type, isMutable, first), new.target);
  }

  get value() {
    return wasm.getGlobal(this);
  }

  set value(value) {
    requireArguments(arguments.length, 1);
    wasm.setGlobal(this, value);
  }

  valueOf() {
    return wasm.getGlobal(this);
  }
}
