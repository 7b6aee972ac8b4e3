// https://w3c.github.io/web-locks/

import { signalSlot } from "../dom/abort.js";
import { hooks, op } from "../kernel.js";
import { queueStorageTask } from "../tasks.js";
import {
  include,
  requireArguments,
  toCallback,
  toDictionary,
  toEnumeration,
} from "../webidl/index.js";
import { defineRecord } from "../webidl/members.js";

const NativePromise = Promise;
const lock = defineRecord("Lock", { name: null, mode: null });
export const lockManager = defineRecord("LockManager", {});

/** @type {Map<number, { grant: () => void, reject: (reason: unknown) => void }>} */
const requests = new Map();
let lastId = 0;

hooks.lockGranted = (id) => requests.get(id)?.grant();
hooks.lockStolen = (id) => {
  requests.get(id)?.reject(new DOMException("The lock was stolen.", "AbortError"));
  requests.delete(id);
};

/** @param {string} message */
const unsupported = (message) => new DOMException(message, "NotSupportedError");

/**
 * https://w3c.github.io/web-locks/#dom-lockmanager-request
 * @param {string} name
 * @param {Record<string, any>} options
 * @param {Function} callback
 * @param {(value: unknown) => void} resolve
 * @param {(reason: unknown) => void} reject
 */
function requestLock(name, options, callback, resolve, reject) {
  const { ifAvailable, mode: wanted = "exclusive", signal, steal } = options;
  const mode = toEnumeration(wanted, ["exclusive", "shared"]);
  const abort = signal === undefined ? null : signalSlot.get(signal);
  if (name.startsWith("-")) throw unsupported("Names cannot start with '-'.");
  if (steal && (ifAvailable || mode === "shared")) throw unsupported("That lock cannot be stolen.");
  if (abort && (steal || ifAvailable)) throw unsupported("That request cannot have a signal.");
  if (abort?.aborted) throw abort.reason;

  const id = ++lastId;
  /** @param {object | null} granted */
  const run = (granted) => new NativePromise((settle) => settle(callback(granted)));
  const release = () => requests.delete(id) && op.releaseLock(id);
  const cancel = () => {
    release();
    reject(abort?.reason);
  };
  const grant = () => {
    abort?.algorithms.delete(cancel);
    run(lock.create({ name, mode })).finally(release).then(resolve, reject);
  };
  if (op.requestLock(id, name, mode === "exclusive", !!ifAvailable, !!steal)) {
    requests.set(id, { grant, reject });
    abort?.algorithms.add(cancel);
  } else {
    queueStorageTask(() => resolve(run(null)));
  }
}

include(lockManager.prototype, {
  /**
   * @param {unknown} name
   * @param {unknown} second
   */
  request(name, second, third = undefined) {
    const given = arguments.length;
    return new NativePromise((resolve, reject) => {
      requireArguments(given, 2);
      const [options, callback] = given === 2 ? [{}, second] : [second, third];
      requestLock(`${name}`, toDictionary(options), toCallback(callback), resolve, reject);
    });
  },
  async query() {
    /** @type {{ held: object[], pending: object[] }} */
    const snapshot = { held: [], pending: [] };
    for (const [name, isExclusive, clientId, isHeld] of op.queryLocks()) {
      const mode = isExclusive ? "exclusive" : "shared";
      snapshot[isHeld ? "held" : "pending"].push({ clientId, mode, name });
    }
    await new NativePromise((resolve) => queueStorageTask(() => resolve(null)));
    return snapshot;
  },
});
