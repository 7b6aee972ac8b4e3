// Module and Instance. https://webassembly.github.io/spec/js-api/#modules

// biome-ignore-all lint/correctness/noConstructorReturn: the engine makes these objects

import { requireBytes } from "../encoding/bytes.js";
import { op, wasm } from "../kernel.js";
import { platformTypes } from "../messaging/structured-clone.js";
import { defineSlot } from "../slots.js";
import { isObject, requireArguments, toSequence } from "../webidl/index.js";
import { CompileError, LinkError } from "./errors.js";
import { constructed, isOfClass, TYPES } from "./storage.js";

const KINDS = ["function", "table", "memory", "global"];

/** @type {import("../slots.js").Slot<object>} */
const exportsOf = defineSlot("WebAssembly.Instance");

/** A module is posted as a copy of its bytes, which a larger one is not worth the memory of. */
const LARGEST_POSTED_BYTES = 1024 * 1024;
/** @type {import("../slots.js").Slot<Uint8Array>} */
const bytesOf = defineSlot("WebAssembly.Module");

/** @param {Uint8Array} bytes */
export function compileModule(bytes) {
  if (!op.allowsWasm()) {
    throw new CompileError(
      "Compiling WebAssembly violates the Content Security Policy, because neither 'wasm-unsafe-eval' nor 'unsafe-eval' is an allowed source of script.",
    );
  }
  const module = wasm.compile(bytes);
  if (bytes.length <= LARGEST_POSTED_BYTES) bytesOf.set(module, bytes.slice());
  return module;
}

platformTypes.set("WebAssembly.Module", {
  describe: (module) => bytesOf.find(module)?.toBase64(),
  create: (text) => compileModule(Uint8Array.fromBase64(text)),
});

/** @param {unknown} importObject */
export function requireImportObject(importObject) {
  if (importObject !== undefined && !isObject(importObject)) {
    throw new TypeError("The imports are not an object.");
  }
}

/**
 * The engine takes several results as an array.
 * @param {Function} callable
 * @param {number} count
 */
function withResults(callable, count) {
  return (/** @type {unknown[]} */ ...values) => {
    const results = toSequence(callable(...values), (each) => each);
    if (results.length === count) return results;
    throw new TypeError(`The function gave ${results.length} results, not ${count}.`);
  };
}

/**
 * @param {unknown} value
 * @param {number} type
 */
function fitsGlobal(value, type) {
  if (type === TYPES.externref) return true;
  if (type === TYPES.anyfunc) return value === null || wasm.isFunction(value);
  return type === TYPES.i64 ? typeof value === "bigint" : typeof value === "number";
}

/**
 * @param {any} value
 * @param {string} kind
 * @param {number} detail
 * @returns {unknown} Undefined if the value is not of that kind.
 */
function toExternal(value, kind, detail) {
  if (kind === "function") {
    if (typeof value !== "function") return undefined;
    return detail > 1 && !wasm.isFunction(value) ? withResults(value, detail) : value;
  }
  if (isOfClass(value, kind[0].toUpperCase() + kind.slice(1))) return value;
  if (kind === "global" && fitsGlobal(value, detail)) return wasm.newGlobal(detail, false, value);
  return undefined;
}

/**
 * https://webassembly.github.io/spec/js-api/#read-the-imports
 * @param {unknown} module
 * @param {any} importObject
 */
export function readImports(module, importObject) {
  requireImportObject(importObject);
  return wasm.imports(module).map(([from, name, kind, detail]) => {
    const source = importObject?.[from];
    if (!isObject(source)) throw new TypeError(`The imports have no object "${from}".`);
    const external = toExternal(source[name], KINDS[kind], detail);
    if (external) return external;
    throw new LinkError(`The import "${from}" "${name}" is not a ${KINDS[kind]} of its type.`);
  });
}

/**
 * @param {unknown} module
 * @param {unknown[]} imports
 */
export function createInstance(module, imports) {
  const instance = wasm.instantiate(module, imports);
  const exports = Object.create(null);
  for (const [position, [name]] of wasm.exports(module).entries()) {
    exports[name] = wasm.exported(instance, position);
  }
  exportsOf.set(instance, Object.freeze(exports));
  return instance;
}

export class Module {
  /** @param {unknown} bytes */
  constructor(bytes) {
    return constructed(compileModule(requireBytes(bytes)), new.target);
  }

  /** @param {unknown} module */
  static exports(module) {
    return wasm.exports(module).map(([name, kind]) => ({ name, kind: KINDS[kind] }));
  }

  /** @param {unknown} module */
  static imports(module) {
    return wasm
      .imports(module)
      .map(([from, name, kind]) => ({ module: from, name, kind: KINDS[kind] }));
  }

  /**
   * @param {unknown} module
   * @param {unknown} sectionName
   */
  static customSections(module, sectionName) {
    requireArguments(arguments.length, 2);
    const sections = wasm.customSections(module);
    const wanted = `${sectionName}`;
    return sections.filter(([name]) => name === wanted).map(([, content]) => content);
  }
}

export class Instance {
  /** @param {unknown} module */
  constructor(module, importObject = undefined) {
    return constructed(createInstance(module, readImports(module, importObject)), new.target);
  }

  get exports() {
    return exportsOf.get(this);
  }
}
