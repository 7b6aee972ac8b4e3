// The WebAssembly namespace. https://webassembly.github.io/spec/js-api/#webassembly-namespace
// The interpreter is part of the engine: see `kitesurf/engine/wasm`.

import { requireBytes } from "../encoding/bytes.js";
import { wasm } from "../kernel.js";
import { queueTask } from "../tasks.js";
import { expose, include, interfaces } from "../webidl/index.js";
import { CompileError, LinkError, RuntimeError } from "./errors.js";
import {
  compileModule,
  createInstance,
  Instance,
  Module,
  readImports,
  requireImportObject,
} from "./modules.js";
import { Global, isOfClass, Memory, Table } from "./storage.js";

const HIDDEN = { writable: true, configurable: true };
const NativePromise = Promise;

const nextTask = () => new NativePromise((resolve) => queueTask(() => resolve(undefined)));

/** @param {unknown} bytes */
async function compile(bytes) {
  try {
    return compileModule(requireBytes(bytes));
  } finally {
    await nextTask();
  }
}

/**
 * @param {unknown} module
 * @param {unknown} importObject
 */
async function instantiate(module, importObject) {
  const imports = readImports(module, importObject);
  await nextTask();
  return createInstance(module, imports);
}

/**
 * @param {() => Promise<object>} compiling
 * @param {unknown} importObject
 */
async function compileAndInstantiate(compiling, importObject) {
  requireImportObject(importObject);
  const module = await compiling();
  return { module, instance: await instantiate(module, importObject) };
}

/**
 * https://webassembly.github.io/spec/web-api/#compile-a-potential-webassembly-response
 * @param {any} source
 */
async function compileResponse(source) {
  const response = await source;
  const { prototype } = interfaces.Response;
  const headers = Reflect.get(prototype, "headers", response);
  if (headers.get("content-type")?.toLowerCase() !== "application/wasm") {
    throw new TypeError("Incorrect response MIME type. Expected 'application/wasm'.");
  }
  if (!Reflect.get(prototype, "ok", response)) throw new TypeError("HTTP status code is not ok.");
  return compile(await prototype.arrayBuffer.call(response));
}

const namespace = Object.defineProperty({}, Symbol.toStringTag, {
  value: "WebAssembly",
  configurable: true,
});

include(namespace, {
  /** @param {unknown} source */
  validate(source) {
    const bytes = requireBytes(source);
    try {
      return Boolean(wasm.compile(bytes));
    } catch {
      return false;
    }
  },
  compile: (/** @type {unknown} */ bytes) => compile(bytes),
  /** @param {unknown} source */
  instantiate(source, importObject = undefined) {
    if (isOfClass(source, "Module")) return instantiate(source, importObject);
    return compileAndInstantiate(() => compile(source), importObject);
  },
  compileStreaming: (/** @type {unknown} */ source) => compileResponse(source),
  /** @param {unknown} source */
  instantiateStreaming(source, importObject = undefined) {
    return compileAndInstantiate(() => compileResponse(source), importObject);
  },
});

const classes = { Table, Memory, Global, Module, Instance };
const errors = { CompileError, LinkError, RuntimeError };
expose(classes, namespace);
for (const [name, value] of Object.entries(errors)) {
  Object.defineProperty(namespace, name, { value, ...HIDDEN });
}
wasm.setPrototypes(
  [Function, ...Object.values({ ...classes, ...errors })].map((each) => each.prototype),
);
Object.defineProperty(globalThis, "WebAssembly", { value: namespace, ...HIDDEN });
