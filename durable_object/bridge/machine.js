// One QuickJS VM, as Python drives it. All that lasts is in its linear memory and in `roots()`.

import {
  Eval,
  Heap,
  isException,
  pointerOf,
  NotPlain,
  OutOfMemory,
  PAGE_BYTES,
  STACK_TOP,
  UNDEFINED,
} from "./heap.js";
import { Meter } from "./meter.js";
import { GuestError } from "./natives.js";
import { Readings } from "./readings.js";
import { createRealm } from "./realms.js";
import { drive, Suspension } from "./suspension.js";
import { importsFor } from "./wasm-imports.js";

/** @import { Text, Value } from "./heap.js" */
/** @import { Steps } from "./suspension.js" */
/** @typedef {{ id: number, context: number, hooks: Value }} Realm */

/**
 * What every VM of an isolate is made from.
 * @typedef {object} Surface
 * @property {WebAssembly.Module} engine
 * @property {import("./natives.js").Native[]} natives
 * @property {Uint8Array} bytecode
 */

/**
 * Python's side.
 * @typedef {object} Embedder
 * @property {(realm: number, op: number, ...values: unknown[]) => any} dispatch
 * @property {(realm: number, base: string, specifier: string) => string} resolveModule
 * @property {(realm: number, name: string) => Text} moduleSource
 */

const MAX_DEPTH = 48;
/** A realm takes about 1.5 MiB. */
const ROOM_FOR_A_REALM = 6 * 1024 * 1024;

/** Unwinds a VM that must not run on. */
class Abandoned extends Error {}

export class Machine {
  /** @type {Realm[]} */
  realms = [];
  /** @type {Value} */
  shared = 0n;
  runtime = 0;
  /** How many calls from Python are under way. */
  depth = 0;
  /** @type {Embedder} */
  embedder = /** @type {any} */ (null);
  /** @type {Realm} */
  realm = /** @type {any} */ (null);

  /** Why the last call was stopped: "work", "memory", or the message of a fault. */
  stopped = "";
  /** Whether the VM was stopped at a point where its memory may be inconsistent. */
  broken = false;

  suspension = new Suspension(this);
  readings = new Readings();

  #scripts = 0;
  /** The realm that began the microtask checkpoint. */
  #checkpointRealm = this.realm;
  /** @type {GuestError | null} */
  #failure = null;

  /** @param {Surface} surface */
  constructor(surface) {
    this.surface = surface;
    const { exports } = new WebAssembly.Instance(surface.engine, importsFor(this));
    this.api = /** @type {Record<string, any>} */ (exports);
    this.heap = new Heap(this.api);
    this.meter = new Meter(this.api.fuel);
  }

  /** Starts the engine in a new instance. A restored one skips this. */
  initialize() {
    const { api } = this;
    api._initialize();
    this.runtime = api.start_runtime();
    this.heap.scratch = this.heap.allocate(24);
  }

  get size() {
    return this.api.memory.buffer.byteLength;
  }

  get stackInUse() {
    return STACK_TOP - this.api.__stack_pointer.value;
  }

  /** The addresses that make sense of the memory, as JSON. */
  roots() {
    const realms = this.realms.map(({ context, hooks }) => [context, String(hooks)]);
    return JSON.stringify([
      this.size,
      this.runtime,
      this.heap.scratch,
      String(this.shared),
      realms,
    ]);
  }

  /**
   * Prepares a new instance to have another's memory copied in.
   * @param {string} roots
   */
  adopt(roots) {
    /** @type {[number, number, number, string, [number, string][]]} */
    const [size, runtime, scratch, shared, realms] = JSON.parse(roots);
    this.api.memory.grow((size - this.size) / PAGE_BYTES);
    this.runtime = runtime;
    this.heap.scratch = scratch;
    this.shared = BigInt(shared);
    this.realms = realms.map(([context, hooks], id) => ({ id, context, hooks: BigInt(hooks) }));
  }

  /** Lets the memory go, whoever still holds this object. */
  dispose() {
    this.broken = true;
    Object.assign(this, { api: null, heap: null, meter: null, embedder: null });
  }

  /**
   * Sets the limits of the next call from Python.
   * @param {number} work
   * @param {number} memoryBytes
   * @param {number} now
   * @param {boolean} mayWait
   */
  allow(work, memoryBytes, now, mayWait) {
    this.suspension.isAllowed = mayWait;
    this.stopped = "";
    this.meter.start(work, now);
    this.api.set_memory_limit(memoryBytes);
  }

  /** What the last call came to, as JSON: work, the clock, memory, and why it was stopped. */
  outcome() {
    const { meter } = this;
    return JSON.stringify([meter.spent, meter.now(), this.size, this.stopped, this.broken]);
  }

  /**
   * Makes the op that is running throw.
   * @param {string} name
   * @param {string} message
   */
  fail(name, message) {
    this.#failure = new GuestError(name, message);
  }

  /** Interrupts the script, since its ops have used up the budget. */
  stop() {
    this.meter.exhaust();
  }

  throwIfFailed() {
    const failure = this.#failure;
    this.#failure = null;
    if (this.broken) throw new Abandoned();
    if (failure) throw failure;
  }

  /**
   * Gives the new realm's id, unless it would leave the others too little memory.
   * @param {string} handle
   */
  newRealm(handle) {
    const create = () => (this.api.has_room(ROOM_FOR_A_REALM) ? createRealm(this, handle) : null);
    return drive(this.#enter(0, null, () => create()?.id));
  }

  /**
   * Lets the engine collect a realm once no script refers to its objects.
   * @param {number} id
   */
  releaseRealm(id) {
    const realm = this.realms[id];
    const [first] = this.realms;
    if (realm === first || this.broken) return;
    this.realm = first;
    this.api.JS_FreeValue(first.context, realm.hooks);
    this.api.JS_FreeContext(realm.context);
    Object.assign(realm, { context: first.context, hooks: first.hooks });
  }

  /**
   * @param {number} realmId
   * @param {string} name
   * @param {string} json The arguments.
   * @param {[index: number, bytes: Uint8Array][]} [attachments] Those of them that are bytes.
   * @returns The result, as JSON.
   */
  callHook(realmId, name, json, attachments = []) {
    /** @param {Realm} realm */
    const call = (realm) => {
      const values = JSON.parse(json);
      for (const [index, bytes] of attachments) values[index] = bytes;
      const write = (/** @type {unknown} */ value) => this.heap.write(realm.context, value);
      return this.#callHook(realm, name, values.map(write));
    };
    return drive(this.#enter(realmId, call, (realm, result) => this.#toJson(realm, result)));
  }

  /**
   * Takes ownership of `result`.
   * @param {Realm} realm
   * @param {Value} result
   */
  #toJson(realm, result) {
    if (isException(result)) return this.reportException(realm);
    try {
      return JSON.stringify(this.heap.read(realm.context, result, 0));
    } catch (error) {
      if (error instanceof NotPlain) return undefined;
      throw error;
    } finally {
      this.api.JS_FreeValue(realm.context, result);
    }
  }

  /**
   * @param {number} realmId
   * @param {Text} source
   * @param {string} url
   * @param {"classic" | "module" | "imported" | "url"} kind
   */
  runScript(realmId, source, url, kind) {
    const flags = kind === "module" ? Eval.module : 0;
    const run = (/** @type {Realm} */ realm) => this.#evaluate(realm, source, url, flags);
    const steps = this.#enter(realmId, run, (realm, completion) => {
      const { api } = this;
      let result = completion;
      if (kind === "module" && !isException(result)) {
        result = this.hook(realm, "watchModule", [result]);
      } else if (kind === "url" && !isException(result)) {
        result = this.hook(realm, "finishJavascriptUrl", [result]);
      } else if (kind === "imported" && isException(result)) {
        result = this.hook(realm, "failImport", [api.JS_GetException(realm.context)]);
      }
      if (isException(result)) this.reportException(realm);
      api.JS_FreeValue(realm.context, result);
    });
    return drive(steps);
  }

  /**
   * @param {number} realmId
   * @param {Text} source
   * @param {string} name
   * @param {string} url
   * @returns The specifiers that it imports, as JSON, if it compiled.
   */
  defineModule(realmId, source, name, url) {
    const steps = this.#enter(realmId, null, (realm) => {
      const { api, heap } = this;
      const { context } = realm;
      const module = this.compileModule(realm, source, name);
      if (module === 0) return void api.JS_FreeValue(context, api.JS_GetException(context));
      const values = [api.JS_GetImportMeta(context, module), heap.write(context, url)];
      api.JS_FreeValue(context, this.hook(realm, "fillImportMeta", values));
      const requests = api.JS_GetModuleRequests(context, module);
      if (isException(requests)) throw new OutOfMemory();
      const specifiers = heap.read(context, requests, 0);
      api.JS_FreeValue(context, requests);
      return JSON.stringify(specifiers);
    });
    return drive(steps);
  }

  /**
   * @param {Realm} realm
   * @param {Text} source
   * @param {string} name
   * @returns {number} The module, which its realm holds, or 0 if compiling it threw.
   */
  compileModule(realm, source, name) {
    const flags = Eval.module | Eval.compileOnly | Eval.deferImports;
    const module = this.evaluate(realm, source, name, flags);
    if (isException(module)) return 0;
    this.api.JS_FreeValue(realm.context, module);
    return pointerOf(module);
  }

  /** @type {(realm: Realm, source: Text, url: string, flags?: number) => Value} */
  evaluate(realm, source, url, flags = 0) {
    return this.suspension.withoutWaiting(this.#evaluate(realm, source, url, flags));
  }

  /** @type {(realm: Realm, source: Text, url: string, flags: number) => Steps<Value>} */
  *#evaluate({ context }, source, url, flags) {
    const { api, heap } = this;
    const name = heap.newText(url);
    const text = heap.newText(source);
    const length = heap.words[heap.scratch >> 2];
    this.#scripts++;
    const result = yield* this.suspension.run("run_script", context, text, length, name, flags);
    this.#scripts--;
    api.deallocate(name);
    return result;
  }

  /**
   * Takes ownership of `values`.
   * @type {(realm: Realm, name: string, values: Value[]) => Value}
   */
  hook(realm, name, values) {
    return this.suspension.withoutWaiting(this.#callHook(realm, name, values));
  }

  /** @type {(realm: Realm, name: string, values: Value[]) => Steps<Value>} */
  *#callHook({ context, hooks }, name, values) {
    const { api, heap, suspension } = this;
    const callee = heap.get(context, hooks, name);
    const vector = heap.allocate(8 * values.length + 8);
    heap.values.set(values, vector >> 3);
    const result = yield* suspension.run("run_function", context, callee, values.length, vector);
    api.deallocate(vector);
    for (const value of [callee, ...values]) api.JS_FreeValue(context, value);
    return result;
  }

  /**
   * Runs a host function for the guest.
   * @param {Realm} realm
   * @param {number} number
   * @param {number[]} cells The addresses of its arguments.
   * @returns {Value}
   */
  callNative(realm, number, cells) {
    const caller = this.realm;
    try {
      return this.surface.natives[number].run(this, realm, cells);
    } catch (error) {
      return this.throwInGuest(realm, error);
    } finally {
      this.realm = caller;
    }
  }

  /**
   * @param {Realm} realm
   * @param {unknown} error
   * @returns {Value}
   */
  throwInGuest(realm, error) {
    if (!(error instanceof GuestError || error instanceof NotPlain)) throw error;
    const { api, heap } = this;
    const values = [error.name, error.message].map((text) => heap.write(realm.context, text));
    const thrown = this.hook(realm, "createError", values);
    if (isException(thrown)) return thrown;
    if (this.meter.exhausted) api.JS_SetUncatchableError(realm.context, thrown);
    return api.JS_Throw(realm.context, thrown);
  }

  /** https://html.spec.whatwg.org/multipage/webappapis.html#clean-up-after-running-script */
  beginCheckpoint() {
    if (this.depth > 1 || this.#scripts > 0) return false;
    this.#scripts++;
    this.#checkpointRealm = this.realm;
    return true;
  }

  /** @param {number} context */
  beginJob(context) {
    if (this.realm.context !== context) {
      this.realm = this.realms.find((realm) => realm.context === context) ?? this.#checkpointRealm;
    }
    return !this.#overBudget();
  }

  endCheckpoint() {
    this.#scripts--;
    this.realm = this.#checkpointRealm;
  }

  #overBudget() {
    return this.api.memory_was_refused() || this.meter.exhausted;
  }

  /**
   * Reports the pending exception to the page.
   * @param {Realm} realm
   * @returns {undefined}
   */
  reportException(realm) {
    const { api } = this;
    const error = api.JS_GetException(realm.context);
    if (this.#overBudget()) return void api.JS_FreeValue(realm.context, error);
    if (isException(this.hook(realm, "reportException", [error]))) {
      api.JS_FreeValue(realm.context, api.JS_GetException(realm.context));
    }
  }

  /**
   * Nothing may be thrown from here: it would unwind through Python.
   * @template T
   * @param {number} realmId
   * @param {((realm: Realm) => Steps<Value>) | null} run Runs the page's code, which may wait.
   * @param {(realm: Realm, completion: Value) => T} conclude
   * @returns {Steps<T | undefined>}
   */
  *#enter(realmId, run, conclude) {
    if (this.broken) return undefined;
    if (this.depth === MAX_DEPTH) {
      this.fail("RangeError", "Maximum call stack size exceeded");
      return undefined;
    }
    const caller = this.realm;
    this.depth++;
    this.readings.forget();
    try {
      const realm = this.realms[realmId];
      this.realm = realm;
      const result = conclude(realm, run ? yield* run(realm) : UNDEFINED);
      if (this.depth > 1) this.realm = caller;
      else yield* this.#finish();
      return result;
    } catch (error) {
      this.#abandon(error);
      return undefined;
    } finally {
      this.depth--;
    }
  }

  /** @returns {Steps<void>} */
  *#finish() {
    if (this.api.JS_IsJobPending(this.runtime)) yield* this.suspension.run("run_checkpoint");
    if (this.api.memory_was_refused()) throw new OutOfMemory();
    if (!this.meter.exhausted) return;
    const { spent } = this.meter;
    this.stopped = "work";
    this.meter.start(Number.POSITIVE_INFINITY, this.meter.now());
    this.api.discard_jobs();
    this.meter.settled += spent;
  }

  /** @param {unknown} error */
  #abandon(error) {
    if (this.broken) return;
    this.broken = true;
    if (error instanceof OutOfMemory || this.api.memory_was_refused()) this.stopped = "memory";
    else if (this.api.fuel.value < 0) this.stopped = "work";
    else if (error instanceof RangeError) this.stopped = "stack";
    else this.stopped = String(error);
  }
}
