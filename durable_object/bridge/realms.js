// Gives a new QuickJS context the Web API surface.

import { isException } from "./heap.js";

/** @import { Machine, Realm } from "./machine.js" */

const STRIP_SOURCE = 1 << 4;
const STRIP_DEBUG = 1 << 5;
const REALM_DIGITS = 3;

/**
 * Without its source, a function prints as native code.
 * @param {Machine} machine
 * @param {string} source
 */
export function compileSurface({ heap }, source) {
  const { api, scratch } = heap;
  const address = heap.withText(source, (text, length) =>
    api.qjs_compile(text, length, text + length, 0, STRIP_SOURCE | STRIP_DEBUG, scratch),
  );
  if (address === 0) throw startupError(heap, api.qjs_get_context_ptr());
  return heap.bytes.slice(address, address + heap.words[scratch >> 2]);
}

/**
 * A host function knows nothing but its own name, so that holds its realm and its number.
 * @param {number} realmId
 * @param {number} number
 */
const nativeName = (realmId, number) => `${number}${String(realmId).padStart(REALM_DIGITS, "0")}`;

export const MAX_REALMS = 10 ** REALM_DIGITS;

/**
 * @param {Machine} machine
 * @param {number} context
 * @returns {Realm}
 */
export function createRealm(machine, context) {
  const { heap, realms, surface } = machine;
  const { api } = heap;
  const newObject = () => api.JS_NewObject(context);
  const realm = { id: realms.length, context, hooks: newObject() };
  realms.push(realm);
  machine.select(realm);

  const groups = { op: newObject(), service: newObject(), engine: newObject() };
  for (const [number, { group, name }] of surface.natives.entries()) {
    const cell = heap.withText(nativeName(realm.id, number), api.qjs_new_host_function);
    heap.set(context, groups[group], name, api.JS_DupValue(context, heap.values[cell >> 3]));
    api.qjs_free_value(cell);
  }
  machine.shared ||= newObject();
  const boot = newObject();
  for (const [name, group] of Object.entries(groups)) heap.set(context, boot, name, group);
  heap.set(context, boot, "hooks", api.JS_DupValue(context, realm.hooks));
  heap.set(context, boot, "shared", api.JS_DupValue(context, machine.shared));
  heap.set(context, boot, "realmId", heap.write(context, realm.id));
  const global = api.JS_GetGlobalObject(context);
  heap.set(context, global, "boot", boot);
  api.JS_FreeValue(context, global);

  const address = heap.allocate(surface.bytecode.length);
  heap.bytes.set(surface.bytecode, address);
  const result = api.qjs_eval_bytecode(address, surface.bytecode.length);
  api.wasm_free(address);
  if (isException(heap.values[result >> 3])) throw startupError(heap, context);
  api.qjs_free_value(result);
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
