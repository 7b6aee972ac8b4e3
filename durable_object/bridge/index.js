// The bridge between Python and QuickJS. It holds nothing of any page.

import guest from "./guest.txt";
import { STACK_TOP } from "./heap.js";
import { Machine } from "./machine.js";
import { nativeTable } from "./natives.js";
import engine from "./quickjs.wasm";
import { compileSurface, createRealm } from "./realms.js";

export { chunkDigests, readChunk, writeChunks } from "./chunks.js";
export { growInSmallSteps } from "./python-memory.js";
export { services } from "./services/index.js";

/** @type {import("./machine.js").Surface} */
let surface;
/** A VM that has its first realm and has run no page, of which each new one is a copy. */
let template = /** @type {{ roots: string, memory: Uint8Array } | undefined} */ (undefined);

/** @param {string} ops Their declarations, as JSON. */
export function declareOps(ops) {
  surface = { engine, natives: nativeTable(JSON.parse(ops)), bytecode: new Uint8Array() };
}

function buildTemplate() {
  // Compiling takes memory that an instance never gives back, so it has one of its own.
  const compiler = new Machine(surface);
  compiler.initialize();
  surface.bytecode = compileSurface(compiler, guest);
  const machine = new Machine(surface);
  machine.initialize();
  createRealm(machine);
  return { roots: machine.roots(), memory: machine.heap.bytes.slice(STACK_TOP) };
}

/**
 * @param {import("./machine.js").Embedder["dispatch"]} dispatch
 * @param {import("./machine.js").Embedder["resolveModule"]} resolveModule
 * @param {import("./machine.js").Embedder["moduleSource"]} moduleSource
 * @param {string} [roots] Those of a stored VM, whose chunks the caller then writes.
 */
export function createMachine(dispatch, resolveModule, moduleSource, roots) {
  template ??= buildTemplate();
  const machine = new Machine(surface);
  machine.embedder = { dispatch, resolveModule, moduleSource };
  machine.adopt(roots ?? template.roots);
  if (!roots) machine.heap.bytes.set(template.memory, STACK_TOP);
  return machine;
}

/**
 * Through Python, text that is not ASCII would take 20 bytes a character.
 * @param {WebSocket} socket
 * @param {Uint8Array} utf8
 */
export function sendText(socket, utf8) {
  socket.send(new TextDecoder("utf-8", { ignoreBOM: true }).decode(utf8));
}

/**
 * @param {string} text
 * @param {string} mark Stands in the text for each of the files in turn.
 * @param {Uint8Array[][]} files
 */
export function withBase64(text, mark, files) {
  const { Buffer } = Reflect.get(globalThis, "process").getBuiltinModule("node:buffer");
  const whole = text.replaceAll(mark, () => Buffer.concat(files.shift()).toString("base64"));
  return new TextEncoder().encode(whole).buffer;
}
