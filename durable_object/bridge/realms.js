// Gives a new QuickJS context the Web API surface.

import { Eval, isException, OutOfMemory } from "./heap.js";

/** @import { Machine, Realm } from "./machine.js" */

const BYTECODE = 1 << 0;
const STRIP_SOURCE = 1 << 4;
const STRIP_DEBUG = 1 << 5;
const MAX_REALMS = 1000;

/**
 * Without its source, a function prints as native code.
 * @param {Machine} machine
 * @param {string} source
 */
export function compileSurface({ heap, runtime }, source) {
  const { api, scratch } = heap;
  const context = api.JS_NewContext(runtime);
  const script = heap.withText(source, (text, length) =>
    api.JS_Eval(context, text, length, text + length, Eval.compileOnly | Eval.eager),
  );
  if (isException(script)) throw startupError(heap, context);
  const flags = BYTECODE | STRIP_SOURCE | STRIP_DEBUG;
  const address = api.JS_WriteObject(context, scratch, script, flags);
  return heap.bytes.slice(address, address + heap.words[scratch >> 2]);
}

/**
 * @param {Machine} machine
 * @param {string} handle That of the window, if it is known yet.
 * @returns {Realm}
 */
export function createRealm(machine, handle = "") {
  const { heap, realms, surface } = machine;
  const { api } = heap;
  const context = realms.length < MAX_REALMS ? api.JS_NewContext(machine.runtime) : 0;
  if (context === 0) throw new OutOfMemory();
  if (realms.length > 0) api.JS_AddIntrinsicDOMException(context);
  const newObject = () => api.JS_NewObject(context);
  const realm = { id: realms.length, context, hooks: newObject() };
  realms.push(realm);
  machine.realm = realm;

  const groups = { op: newObject(), service: newObject(), engine: newObject() };
  for (const [number, { group, name }] of surface.natives.entries()) {
    heap.set(context, groups[group], name, api.new_host_function(context, realm.id, number));
  }
  api.add_engine_functions(context, groups.engine);
  machine.shared ||= newObject();
  const boot = newObject();
  for (const [name, group] of Object.entries(groups)) heap.set(context, boot, name, group);
  heap.set(context, boot, "wasm", api.new_wasm_natives(context));
  heap.set(context, boot, "hooks", api.JS_DupValue(context, realm.hooks));
  heap.set(context, boot, "shared", api.JS_DupValue(context, machine.shared));
  heap.set(context, boot, "realmId", heap.write(context, realm.id));
  heap.set(context, boot, "handle", heap.write(context, handle));
  const global = api.JS_GetGlobalObject(context);
  heap.set(context, global, "boot", boot);
  api.JS_FreeValue(context, global);

  const address = heap.allocate(surface.bytecode.length);
  heap.bytes.set(surface.bytecode, address);
  const script = api.JS_ReadObject(context, address, surface.bytecode.length, BYTECODE);
  api.deallocate(address);
  const result = isException(script) ? script : api.JS_EvalFunction(context, script);
  if (isException(result)) throw startupError(heap, context);
  api.JS_FreeValue(context, result);
  return realm;
}

/**
 * @param {import("./heap.js").Heap} heap
 * @param {number} context
 */
function startupError(heap, context) {
  const error = heap.api.JS_GetException(context);
  const message = heap.read(context, heap.api.JS_ToString(context, error), 0);
  const stack = heap.read(context, heap.get(context, error, "stack"), 0);
  return new Error(`The Web API surface did not start: ${message}\n${stack}`);
}
