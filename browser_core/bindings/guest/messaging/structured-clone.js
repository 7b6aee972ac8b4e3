// https://html.spec.whatwg.org/multipage/structured-data.html
//
// A value is flattened into a table of records, one for each object, so that no step recurses.
// In a record, a value that JSON can hold stands for itself; an object is `[its index]`; and the
// other primitives are `["undefined"]`, `["number", text]` and `["bigint", text]`.

import { engine } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { include, interfaces, requireArguments, toDictionary } from "../webidl/index.js";
import { blobSlot, createBlob, createFileList, fileListSlot } from "../file-api/blob.js";

/**
 * @typedef {object} TransferablePort
 * @property {boolean} detached
 * @property {() => string} detach Gives the token by which the receiver claims the port.
 */

/** @typedef {{ root: any, records: any[][], ports: string[], transferred?: [string, string[]][] }} Table */

/**
 * @typedef {object} TransferableType One that travels as ports.
 * @property {(object: object) => boolean | undefined} isDetached Undefined for another type's.
 * @property {(object: object) => object[]} toPorts
 * @property {(ports: object[]) => object} create
 */

/** @type {Map<string, TransferableType>} */
export const transferableTypes = new Map();

/**
 * @typedef {object} PlatformType An interface whose state is JSON.
 * @property {(object: object) => unknown} describe
 * @property {(state: any) => object} create
 * @property {(object: object) => void} [detach] If it can be transferred, which copies it.
 */

/** @type {Map<string, PlatformType>} */
export const platformTypes = new Map();

/** @type {import("../slots.js").Slot<TransferablePort>} */
export const portSlot = defineSlot("MessagePort");

/** Set by the module of MessagePort, which itself needs this one. */
export const ports = { claim: /** @type {(token: string) => object} */ (Object) };

const { parse, stringify } = JSON;
const { defineProperty, getPrototypeOf, hasOwn, keys } = Object;
const ERRORS = /** @type {Record<string, any>} */ ({
  __proto__: null,
  Error,
  EvalError,
  RangeError,
  ReferenceError,
  SyntaxError,
  TypeError,
  URIError,
});
const VIEWS = /** @type {Record<string, any>} */ ({
  __proto__: null,
  DataView,
  Int8Array,
  Int16Array,
  Int32Array,
  BigInt64Array,
  Uint8Array,
  Uint8ClampedArray,
  Uint16Array,
  Uint32Array,
  BigUint64Array,
  Float16Array,
  Float32Array,
  Float64Array,
});

/** @param {string} what */
function cloneError(what) {
  return new DOMException(`${what} could not be cloned.`, "DataCloneError");
}

class Flattener {
  /** @type {Map<object, number>} */
  #indices = new Map();
  #transferredPorts;
  #transferredOthers;
  #packBytes;

  /**
   * @param {object[]} transferredPorts
   * @param {object[]} transferredOthers
   * @param {(bytes: Uint8Array) => unknown} packBytes
   */
  constructor(transferredPorts, transferredOthers, packBytes) {
    this.#transferredOthers = transferredOthers;
    this.#transferredPorts = transferredPorts;
    this.#packBytes = packBytes;
  }

  /** @param {unknown} value */
  flatten(value) {
    const root = this.#refer(value);
    const records = [];
    // Describing one object adds to the map those that it refers to.
    for (const object of this.#indices.keys()) records.push(this.#describe(object));
    return { root, records };
  }

  /** @param {any} value */
  #refer(value) {
    switch (typeof value) {
      case "undefined":
        return ["undefined"];
      case "number":
        if (Object.is(value, -0)) return ["number", "-0"];
        return Number.isFinite(value) ? value : ["number", `${value}`];
      case "bigint":
        return ["bigint", `${value}`];
      case "function":
      case "symbol":
        throw cloneError(`A ${typeof value}`);
      case "object":
        if (value === null) return null;
        if (!this.#indices.has(value)) this.#indices.set(value, this.#indices.size);
        return [this.#indices.get(value)];
      default:
        return value;
    }
  }

  /**
   * @param {any[]} record
   * @param {any} object
   */
  #withProperties(record, object) {
    for (const key of keys(object)) record.push(key, this.#refer(object[key]));
    return record;
  }

  /**
   * @param {any} object
   * @returns {any[]}
   */
  #describe(object) {
    const kind = engine.className(object);
    switch (kind) {
      case "Object":
        return this.#describePlatformObject(object) ?? this.#withProperties([kind, 0], object);
      case "Array":
        return this.#withProperties([kind, object.length], object);
      case "BigInt":
      case "Boolean":
      case "Number":
      case "String":
        return ["Box", this.#refer(object.valueOf())];
      case "Date":
        return [kind, this.#refer(Date.prototype.getTime.call(object))];
      case "RegExp":
        return [kind, object.source, object.flags];
      case "Map":
        return [kind, ...[...object].flat().map((item) => this.#refer(item))];
      case "Set":
        return [kind, ...[...object].map((item) => this.#refer(item))];
      case "ArrayBuffer":
        if (object.detached) throw cloneError("A detached ArrayBuffer");
        return [kind, this.#packBytes(new Uint8Array(object))];
      case "Error": {
        const message = this.#refer(hasOwn(object, "message") ? `${object.message}` : undefined);
        const cause = hasOwn(object, "cause") ? [this.#refer(object.cause)] : [];
        return [kind, `${object.name}`, message, `${object.stack ?? ""}`, ...cause];
      }
      case "DOMException":
        return [kind, object.message, object.name];
      case "WebAssembly.Module":
        return this.#describePlatformObject(object) ?? [];
    }
    if (!VIEWS[kind]) throw cloneError(`An object of class ${kind}`);
    const length = kind === "DataView" ? object.byteLength : object.length;
    return ["View", kind, this.#refer(object.buffer), object.byteOffset, length];
  }

  /** @param {any} object */
  #describePlatformObject(object) {
    if (getPrototypeOf(object) === Object.prototype) return null;
    const blob = blobSlot.find(object);
    if (blob) return ["Blob", { ...blob, bytes: this.#packBytes(blob.bytes) }];
    const files = fileListSlot.find(object);
    if (files) return ["FileList", ...files.map((file) => this.#refer(file))];
    const port = this.#transferredPorts.indexOf(object);
    if (port >= 0) return ["Port", port];
    const other = this.#transferredOthers.indexOf(object);
    if (other >= 0) return ["Transferred", other];
    const name = object[Symbol.toStringTag];
    const state = platformTypes.get(name)?.describe(object);
    if (state) return ["Platform", name, state];
    if (interfaces[name]) throw cloneError(`${name} object`);
    return null;
  }
}

class Builder {
  #records;
  /** @type {any[]} */
  #objects = [];

  /** @param {Table} table */
  constructor(table) {
    this.#records = table.records;
    this.ports = table.ports.map((token) => ports.claim(token));
    this.transferred = table.transferred?.map(([name, tokens]) =>
      transferableTypes.get(name)?.create(tokens.map((token) => ports.claim(token))),
    );
    this.data = this.#resolve(table.root);
    for (const [index, record] of this.#records.entries())
      this.#fill(this.#resolve([index]), record);
  }

  /**
   * @param {any} reference
   * @returns {any}
   */
  #resolve(reference) {
    if (typeof reference !== "object" || reference === null) return reference;
    const [head, text] = reference;
    if (typeof head === "number") {
      this.#objects[head] ??= this.#create(this.#records[head]);
      return this.#objects[head];
    }
    if (head === "undefined") return undefined;
    return head === "number" ? Number(text) : BigInt(text);
  }

  /**
   * An object that may be in a cycle is made empty, and filled later.
   * @param {any[]} record
   */
  #create(record) {
    const [kind, first, second] = record;
    switch (kind) {
      case "Array":
        return new Array(first);
      case "Box":
        return Object(this.#resolve(first));
      case "Date":
        return new Date(this.#resolve(first));
      case "RegExp":
        return new RegExp(first, second);
      case "Map":
        return new Map();
      case "Set":
        return new Set();
      case "ArrayBuffer":
        return unpackBytes(first).buffer;
      case "View":
        return new VIEWS[first](this.#resolve(second), record[3], record[4]);
      case "Error":
        return new (ERRORS[first] ?? Error)(this.#resolve(second));
      case "DOMException":
        return new DOMException(first, second);
      case "Blob":
        return createBlob({ ...first, bytes: unpackBytes(first.bytes) });
      case "FileList":
        return createFileList(record.slice(1).map((file) => this.#resolve(file)));
      case "Port":
        return this.ports[first];
      case "Transferred":
        return this.transferred?.[first];
      case "Platform":
        return platformTypes.get(first)?.create(second);
      default:
        return {};
    }
  }

  /**
   * @param {any} object
   * @param {any[]} record
   */
  #fill(object, record) {
    const [kind] = record;
    if (kind === "Object" || kind === "Array") {
      for (let at = 2; at < record.length; at += 2) {
        const value = this.#resolve(record[at + 1]);
        if (record[at] in object) define(object, record[at], value, true);
        else object[record[at]] = value;
      }
    } else if (kind === "Map") {
      for (let at = 1; at < record.length; at += 2) {
        object.set(this.#resolve(record[at]), this.#resolve(record[at + 1]));
      }
    } else if (kind === "Set") {
      for (const item of record.slice(1)) object.add(this.#resolve(item));
    } else if (kind === "Error") {
      define(object, "stack", record[3], false);
      if (record.length > 4) define(object, "cause", this.#resolve(record[4]), false);
    }
  }
}

/**
 * @param {object} object
 * @param {string} key
 * @param {unknown} value
 * @param {boolean} enumerable
 */
function define(object, key, value, enumerable) {
  defineProperty(object, key, { value, enumerable, writable: true, configurable: true });
}

/** @param {string | Uint8Array} packed */
function unpackBytes(packed) {
  return typeof packed === "string" ? Uint8Array.fromBase64(packed) : packed;
}

/**
 * https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializewithtransfer
 * @param {unknown} value
 * @param {any[]} transfer
 * @param {(bytes: Uint8Array) => unknown} packBytes
 * @returns {Table}
 */
function tabulate(value, transfer, packBytes) {
  for (const [index, item] of transfer.entries()) {
    if (Object(item) !== item) throw new TypeError("Only objects can be transferred.");
    if (transfer.indexOf(item) !== index) throw cloneError("A value that is transferred twice");
    requireTransferable(item);
  }
  const transferredPorts = transfer.filter((item) => portSlot.find(item));
  const others = transfer.filter(transferableTypeOf);
  const table = new Flattener(transferredPorts, others, packBytes).flatten(value);
  for (const item of transfer) {
    if (engine.className(item) === "ArrayBuffer") item.transfer(0);
    else platformTypes.get(item[Symbol.toStringTag])?.detach?.(item);
  }
  /** @param {object} port */
  const detach = (port) => portSlot.get(port).detach();
  /** @type {Table["transferred"]} */
  const transferred = others.map((item) => {
    requireTransferable(item);
    const [name, type] = /** @type {[string, TransferableType]} */ (transferableTypeOf(item));
    return [name, type.toPorts(item).map(detach)];
  });
  return { ...table, ports: transferredPorts.map(detach), ...(others.length && { transferred }) };
}

/** @param {object} item */
const transferableTypeOf = (item) =>
  [...transferableTypes].find(([, type]) => type.isDetached(item) !== undefined);

/** @param {any} item */
function requireTransferable(item) {
  if (platformTypes.get(item[Symbol.toStringTag])?.detach) return;
  const state = engine.className(item) === "ArrayBuffer" ? item : portSlot.find(item);
  if ((state?.detached ?? transferableTypeOf(item)?.[1].isDetached(item)) !== false) {
    throw new DOMException("The value cannot be transferred.", "DataCloneError");
  }
}

/**
 * The text is self-contained: it can be stored, or sent to another VM.
 * @param {unknown} value
 * @param {any[]} transfer
 */
export function serialize(value, transfer = []) {
  if (!transfer.length && (value === null || typeof value === "string")) return stringify([value]);
  return stringify(tabulate(value, transfer, (bytes) => bytes.toBase64()));
}

/**
 * @param {string} text
 * @returns {{ data: any, ports: object[] }}
 */
export function deserialize(text) {
  const table = parse(text);
  return text[0] === "[" ? { data: table[0], ports: [] } : new Builder(table);
}

/**
 * @param {unknown} value
 * @param {any[]} transfer
 */
export function cloneValue(value, transfer = []) {
  return new Builder(tabulate(value, transfer, (bytes) => bytes.slice())).data;
}

/**
 * The transfer list of `postMessage`, which takes it bare or in a dictionary.
 * @param {any} options
 * @returns {any[]}
 */
export function transferOption(options) {
  const list = Symbol.iterator in toDictionary(options) ? options : options?.transfer;
  return list === undefined ? [] : [...list];
}

include(globalThis, {
  /** @param {unknown} value */
  structuredClone(value, options = {}) {
    requireArguments(arguments.length, 1);
    const { transfer = [] } = toDictionary(options);
    return cloneValue(value, [...transfer]);
  },
});
