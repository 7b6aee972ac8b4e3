// Guest functions that Python's event loop calls later.

import { hooks, op } from "./kernel.js";

/** @type {Map<number, { callback: () => void, timer: number, repeats: boolean }>} */
const pending = new Map();
let lastHandle = 0;

/** @param {() => void} callback */
function register(callback) {
  pending.set(++lastHandle, { callback, timer: 0, repeats: false });
  return lastHandle;
}

/** @param {() => void} callback */
export const queueTask = (callback) => op.queueTask(register(callback));

/**
 * An action waits for a longer chain of these, since each step of a cursor is one.
 * @param {() => void} callback
 */
export const queueStorageTask = (callback) => op.queueStorageTask(register(callback));

/**
 * @param {() => void} callback
 * @param {number} ms
 * @returns {number} A handle for `clearTimer`.
 */
export function setTimer(callback, ms, repeats = false) {
  const handle = ++lastHandle;
  pending.set(handle, { callback, timer: op.setTimer(handle, ms, repeats), repeats });
  return handle;
}

/** @param {number} handle */
export function clearTimer(handle) {
  const timer = pending.get(handle)?.timer;
  if (timer) {
    pending.delete(handle);
    op.clearTimer(timer);
  }
}

/** @param {number} handle */
hooks.runCallback = (handle) => {
  const entry = pending.get(handle);
  if (entry === undefined) return;
  if (!entry.repeats) pending.delete(handle);
  entry.callback();
};
