// Timers, frame callbacks and idle callbacks.

import { invokeCallback } from "../dom/errors.js";
import { engine, hooks, op, realm } from "../kernel.js";
import { clearTimer, setTimer } from "../tasks.js";
import {
  expose,
  include,
  INTERNAL,
  requireArguments,
  requireInternal,
  toCallback,
} from "../webidl/index.js";
import { allowsEval } from "./content-policy.js";

const { global } = realm;
const IDLE_PERIOD_MS = 50;
const FRAME_MS = 16;
const now = () => Date.now();

/**
 * https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps
 * @param {unknown} handler
 * @param {any} timeout
 * @param {unknown[]} values
 * @param {boolean} repeats
 */
function startTimer(handler, timeout, values, repeats) {
  const callback = typeof handler === "function" ? handler : scriptCallback(`${handler}`);
  if (callback === null) return 0;
  return setTimer(() => invokeCallback(callback, global, ...values), timeout | 0, repeats);
}

/** @param {string} source */
const scriptCallback = (source) =>
  allowsEval(source) ? () => engine.evaluate(source, op.locationHref()) : null;

/** @type {Map<number, Function>} */
const frameCallbacks = new Map();
let lastFrameHandle = 0;
let workerFrame = 0;
/** @type {() => number} */
const performanceNow = global.performance.now.bind(global.performance);

hooks.runAnimationFrames = () => {
  const time = performanceNow();
  workerFrame = 0;
  for (const handle of [...frameCallbacks.keys()]) {
    const callback = frameCallbacks.get(handle);
    if (callback && frameCallbacks.delete(handle)) invokeCallback(callback, undefined, time);
  }
};

/** https://w3c.github.io/requestidlecallback/ */
class IdleDeadline {
  #end = now() + IDLE_PERIOD_MS;

  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
  }

  get didTimeout() {
    return false;
  }

  timeRemaining() {
    return Math.max(0, this.#end - now());
  }
}
expose({ IdleDeadline });

include(global, {
  /** @type {(handler: unknown, timeout?: number, ...values: unknown[]) => number} */
  setTimeout(handler, timeout = 0, ...values) {
    requireArguments(arguments.length, 1);
    return startTimer(handler, timeout, values, false);
  },
  /** @type {(handler: unknown, timeout?: number, ...values: unknown[]) => number} */
  setInterval(handler, timeout = 0, ...values) {
    requireArguments(arguments.length, 1);
    return startTimer(handler, timeout, values, true);
  },
  clearTimeout(handle = 0) {
    clearTimer(handle | 0);
  },
  clearInterval(handle = 0) {
    clearTimer(handle | 0);
  },
  /** @param {unknown} callback */
  requestAnimationFrame(callback) {
    frameCallbacks.set(++lastFrameHandle, toCallback(callback));
    if (!op.requestAnimationFrame() && workerFrame === 0) {
      workerFrame = setTimer(hooks.runAnimationFrames, FRAME_MS);
    }
    return lastFrameHandle;
  },
  /** @param {number} handle */
  cancelAnimationFrame(handle) {
    requireArguments(arguments.length, 1);
    frameCallbacks.delete(handle >>> 0);
  },
  /** @param {unknown} callback */
  requestIdleCallback(callback) {
    const checked = toCallback(callback);
    return setTimer(() => invokeCallback(checked, undefined, new IdleDeadline(INTERNAL)), 1);
  },
  /** @param {number} handle */
  cancelIdleCallback(handle) {
    clearTimer(handle | 0);
  },
});
