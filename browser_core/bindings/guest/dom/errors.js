// https://html.spec.whatwg.org/multipage/webappapis.html#runtime-script-errors

import { op, realm, shared } from "../kernel.js";
import { isObject } from "../webidl/index.js";
import { leaveCallback, realmOf } from "./callbacks.js";
import { fireEvent } from "./dispatch.js";
import { defineEvent, Event } from "./event.js";

const { apply } = Reflect;

/** @param {any} value */
const toUnsignedLong = (value) => value >>> 0;

export const ErrorEvent = defineEvent("ErrorEvent", Event, {
  colno: toUnsignedLong,
  error: undefined,
  filename: "",
  lineno: toUnsignedLong,
  message: "",
});

/** A frame of the page's own code: the guest's frames have no URL. */
const PAGE_FRAME = /((?:https?|blob|data|about):[^\s()]*):(\d+):(\d+)/;

/** @param {unknown} error */
export function describe(error) {
  let text = "exception";
  let stack = "";
  try {
    text = String(error);
    if (isObject(error) && typeof error.stack === "string") stack = error.stack;
  } catch {
    // What the page threw may throw again when it is read.
  }
  const [place = "", filename = "", lineno = 0, colno = 0] = PAGE_FRAME.exec(stack) ?? [];
  return { message: `Uncaught ${text}`, place, filename, lineno, colno };
}

let reporting = false;

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception
 * @param {unknown} error
 */
export function reportException(error) {
  const { place, ...details } = describe(error);
  let unhandled = true;
  if (!reporting) {
    reporting = true;
    try {
      const muted = op.hasMutedErrors(details.filename);
      const told = muted ? { message: "Script error.", error: null } : { ...details, error };
      const init = { ...told, cancelable: true };
      unhandled = fireEvent(realm.global, "error", ErrorEvent, init);
    } finally {
      reporting = false;
    }
  }
  if (unhandled) realm.inspector?.noteException(error);
  if (unhandled)
    op.logConsole("exception", place ? `${details.message} (${place})` : details.message);
}

realm.reportException = reportException;

/**
 * Calls the page's function, and reports what it throws.
 * @param {Function} callback
 * @param {unknown} thisArg
 * @param {unknown[]} args
 * @returns {any} Its result, or undefined if it threw.
 */
export function invokeCallback(callback, thisArg, ...args) {
  let result;
  shared.callbackDepth++;
  try {
    result = apply(callback, thisArg, args);
  } catch (error) {
    realmOf(callback).reportException(error);
  }
  leaveCallback();
  return result;
}
