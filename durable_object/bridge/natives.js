// The functions that the guest can call: Python's ops, the host's services and the engine's own.

import { NULL, OutOfMemory, UNDEFINED } from "./heap.js";
import { services } from "./services/index.js";

/** @import { Value } from "./heap.js" */
/** @import { Machine, Realm } from "./machine.js" */

/**
 * @typedef {object} Native
 * @property {"op" | "service" | "engine"} group
 * @property {string} name
 * @property {(machine: Machine, realm: Realm, cells: number[]) => Value} run
 */

const UNITS_PER_CALL = 1;
const UNITS_PER_CROSSING = 3;
const SERVICE_UNITS = 20;
const CHARACTERS_PER_UNIT = 32;
/** Below this much guest stack, the host's stack certainly has room for Python. */
const SHALLOW_STACK_BYTES = 16 * 1024;
const PROBE = new Array(30_000);

/** An error for the guest, of a DOMException's name or of one of JavaScript's. */
export class GuestError extends Error {
  /**
   * @param {string} name
   * @param {string} message
   */
  constructor(name, message) {
    super(message);
    this.name = name;
  }
}

/** Pyodide dies, with every tab, if the host's stack overflows while Python is on it. */
function requireHostStack() {
  try {
    Reflect.apply(Function.prototype, null, PROBE);
  } catch {
    throw new GuestError("RangeError", "Maximum call stack size exceeded");
  }
}

/**
 * @param {Machine} machine
 * @param {Realm} realm
 * @param {number[]} cells
 */
function readArguments(machine, realm, cells) {
  const values = new Array(cells.length);
  for (let index = 0; index < cells.length; index++) {
    const value = machine.heap.readCell(realm.context, cells[index]);
    if (typeof value === "string" || (typeof value === "object" && value !== null)) {
      machine.meter.settled += /** @type {string} */ (value).length / CHARACTERS_PER_UNIT;
    }
    values[index] = value;
  }
  return values;
}

/**
 * @param {Machine} machine
 * @param {Realm} realm
 * @param {any} bytes A proxy of Python's.
 * @param {boolean} isText
 */
function writePythonBytes({ heap, meter }, { context }, bytes, isText) {
  const buffer = bytes.getBuffer();
  try {
    if (!isText) return heap.write(context, buffer.data);
    meter.settled += buffer.data.length / CHARACTERS_PER_UNIT;
    return heap.writeText(context, [buffer.data]);
  } finally {
    buffer.release();
    bytes.destroy();
  }
}

/** @typedef {[name: string, result: string, isReading: boolean]} Declaration */

/**
 * @param {Declaration} declaration
 * @param {number} number
 * @returns {Native}
 */
function opNative([name, resultKind, isReading], number) {
  /** @type {(machine: Machine, realm: Realm, values: unknown[]) => any} */
  const ask = (machine, realm, values) => {
    if (machine.depth > 1 || machine.stackInUse > SHALLOW_STACK_BYTES) requireHostStack();
    machine.meter.settled += UNITS_PER_CROSSING;
    const result = machine.embedder.dispatch(realm.id, number, ...values);
    if (!isReading) machine.readings.forget();
    machine.throwIfFailed();
    return result;
  };
  /** @type {Native["run"]} */
  const run = (machine, realm, cells) => {
    const values = readArguments(machine, realm, cells);
    for (let index = 0; index < values.length; index++) {
      if (Array.isArray(values[index])) values[index] = { json: JSON.stringify(values[index]) };
    }
    machine.meter.settled += UNITS_PER_CALL;
    const result = isReading
      ? machine.readings.recall(realm.id, number, values, () => ask(machine, realm, values))
      : ask(machine, realm, values);
    if (result === undefined) return NULL;
    if (typeof result === "string") machine.meter.settled += result.length / CHARACTERS_PER_UNIT;
    if (resultKind === "json") return machine.heap.parseJson(realm.context, result);
    if (typeof result === "object") {
      return writePythonBytes(machine, realm, result, resultKind !== "bytes");
    }
    return machine.heap.write(realm.context, result);
  };
  return { group: "op", name, run };
}

/**
 * @param {[string, import("./services/index.js").Service]} entry
 * @returns {Native}
 */
function serviceNative([name, service]) {
  /** @type {Native["run"]} */
  const run = (machine, realm, cells) => {
    const values = readArguments(machine, realm, cells);
    machine.meter.settled += SERVICE_UNITS;
    if (service.units) machine.meter.settled += Math.max(0, service.units(...values)) || 0;
    if (service.units && machine.meter.exhausted) throw new GuestError("RangeError", "Out of work");
    let result;
    try {
      result = service(...values);
    } catch (error) {
      const { name, message } = /** @type {Error} */ (error);
      throw new GuestError(name, message);
    }
    return machine.heap.write(realm.context, result);
  };
  return { group: "service", name, run };
}

/** @type {Record<string, Native["run"]>} */
const engine = {
  evaluate(machine, realm, cells) {
    const [source, url] = readArguments(machine, realm, cells);
    return machine.evaluate(realm, String(source), String(url));
  },
  className: ({ api, heap }, { context }, [cell]) =>
    api.class_name(context, heap.values[cell >> 3]),
  newWatcher: ({ api, heap }, { context }, [prototype, listener]) =>
    api.new_watcher(context, heap.values[prototype >> 3], heap.values[listener >> 3]),
  newGlobal({ api, runtime }) {
    const context = api.JS_NewContext(runtime);
    if (context === 0) throw new OutOfMemory();
    const global = api.JS_GetGlobalObject(context);
    api.JS_FreeContext(context); // Its functions keep it alive.
    return global;
  },
  setTimeZone({ api, heap }, { context }, [name]) {
    api.set_time_zone(context, heap.values[name >> 3]);
    return UNDEFINED;
  },
  callingRealm: (machine, { context }) => machine.heap.write(context, machine.realm.id),
  randomSeed: ({ heap }, { context }) =>
    heap.write(context, crypto.getRandomValues(new Uint8Array(16))),
  collectGarbage({ api, runtime }) {
    api.JS_RunGC(runtime);
    return UNDEFINED;
  },
};

/**
 * @param {Declaration[]} ops
 * @returns {Native[]}
 */
export function nativeTable(ops) {
  return [
    ...ops.map(opNative),
    ...Object.entries(services).map(serviceNative),
    ...Object.entries(engine).map(
      ([name, run]) => /** @type {Native} */ ({ group: "engine", name, run }),
    ),
  ];
}
