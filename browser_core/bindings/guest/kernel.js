// What the bridge hands to each realm. Everything else in the guest is built on this module.

const boot = /** @type {Boot} */ (Reflect.get(globalThis, "boot"));
Reflect.deleteProperty(globalThis, "boot");

/** Python's ops, as `bindings/ops.py` describes them. None may be called while modules load. */
export const op = boot.op;

/** The host's stateless services, such as `Intl`. They do not pass through Python. */
export const service = boot.service;

/** What only the engine can do. */
export const engine = boot.engine;

/** The engine's interpreter of WebAssembly. */
export const wasm = boot.wasm;

/** The functions that Python calls in this realm, by name. */
export const hooks = boot.hooks;

/** One object for all the realms of this VM, that is, for windows that can script each other. */
export const shared = boot.shared;

/**
 * A value that all realms share, made by the first to ask.
 * @template T
 * @param {string} name
 * @param {() => T} create
 * @returns {T}
 */
export function sharedValue(name, create) {
  shared[name] ??= create();
  return shared[name];
}

/**
 * The one object by which scripts know each frame's window: its WindowProxy. It is the global
 * object itself while the frame shows a document of this VM.
 * @type {Map<string, any>}
 */
export const windowProxies = sharedValue("window proxies", () => new Map());

if (windowProxies.has(boot.handle)) {
  const proxy = windowProxies.get(boot.handle);
  // What it was until now is kept, since one of its traps may be running.
  shared.formerWindow = globalThis;
  engine.swapObjects(proxy, globalThis);
  proxy.globalThis = proxy;
}

/** What this realm offers to the others, which find it at `shared.realms[id]`. */
export const realm = /** @type {Record<string, any>} */ ({
  id: boot.realmId,
  global: globalThis,
  op,
});
realm.languageGlobals = Object.getOwnPropertyNames(globalThis);
sharedValue("realms", () => /** @type {object[]} */ ([]))[realm.id] = realm;

/** @type {(() => void)[]} */
const starters = [];

/**
 * Runs `callback` once the realm has its document, before any script of the page.
 * @param {() => void} callback
 */
export function onStart(callback) {
  starters.push(callback);
}

hooks.start = () => {
  for (const callback of starters) callback();
};
