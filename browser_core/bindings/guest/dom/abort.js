// https://dom.spec.whatwg.org/#aborting-ongoing-activities

import { defineSlot } from "../slots.js";
import { setTimer } from "../tasks.js";
import {
  expose,
  INTERNAL,
  requireArguments,
  requireInternal,
  toSequence,
} from "../webidl/index.js";
import { defineEventHandlers } from "./event-handlers.js";
import { EventTarget, fireEvent } from "./event-target.js";

/**
 * @typedef {object} SignalState
 * @property {boolean} aborted
 * @property {unknown} reason
 * @property {Set<() => void>} algorithms
 * @property {Set<AbortSignal> | null} sources Null unless the signal is dependent.
 * @property {Set<AbortSignal>} dependents
 */

/** @type {import("../slots.js").Slot<SignalState>} */
export const signalSlot = defineSlot("AbortSignal");

/**
 * https://dom.spec.whatwg.org/#abortsignal-signal-abort
 * @param {AbortSignal} signal
 * @param {unknown} [reason]
 */
export function signalAbort(
  signal,
  reason = new DOMException("signal is aborted without reason", "AbortError"),
) {
  const signals = [signal, ...signalSlot.get(signal).dependents].filter(
    (each) => !signalSlot.get(each).aborted,
  );
  for (const each of signals) Object.assign(signalSlot.get(each), { aborted: true, reason });
  for (const each of signals) {
    const { algorithms, dependents } = signalSlot.get(each);
    for (const algorithm of algorithms) algorithm();
    algorithms.clear();
    dependents.clear();
    fireEvent(each, "abort");
  }
}

/**
 * https://dom.spec.whatwg.org/#create-a-dependent-abort-signal
 * @param {AbortSignal[]} signals
 */
export function dependentSignal(signals) {
  const result = new AbortSignal(INTERNAL);
  const state = signalSlot.get(result);
  const aborted = signals.map(signalSlot.get).find((other) => other.aborted);
  if (aborted) {
    signalAbort(result, aborted.reason);
    return result;
  }
  state.sources = new Set(signals.flatMap((each) => [...(signalSlot.get(each).sources ?? [each])]));
  for (const source of state.sources) signalSlot.get(source).dependents.add(result);
  return result;
}

export class AbortSignal extends EventTarget {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
    super();
    signalSlot.set(this, {
      aborted: false,
      reason: undefined,
      algorithms: new Set(),
      sources: null,
      dependents: new Set(),
    });
  }

  /** @param {unknown} [reason] */
  static abort(reason = undefined) {
    const signal = new AbortSignal(INTERNAL);
    signalAbort(signal, reason);
    return signal;
  }

  /** @param {number} milliseconds */
  static timeout(milliseconds) {
    const delay = Math.trunc(+milliseconds);
    if (!(delay >= 0 && delay <= Number.MAX_SAFE_INTEGER)) {
      throw new TypeError("The timeout is outside the range of an unsigned long long.");
    }
    const signal = new AbortSignal(INTERNAL);
    setTimer(
      () => signalAbort(signal, new DOMException("signal timed out", "TimeoutError")),
      delay,
    );
    return signal;
  }

  /** @param {Iterable<AbortSignal>} signals */
  static any(signals) {
    requireArguments(arguments.length, 1);
    return dependentSignal(toSequence(signals, (signal) => signal));
  }

  get aborted() {
    return signalSlot.get(this).aborted;
  }

  get reason() {
    return signalSlot.get(this).reason;
  }

  throwIfAborted() {
    const { aborted, reason } = signalSlot.get(this);
    if (aborted) throw reason;
  }
}

export class AbortController {
  #signal = new AbortSignal(INTERNAL);

  get signal() {
    return this.#signal;
  }

  /** @param {unknown} [reason] */
  abort(reason = undefined) {
    signalAbort(this.#signal, reason);
  }
}

expose({ AbortSignal, AbortController });
defineEventHandlers(AbortSignal.prototype, ["abort"]);
