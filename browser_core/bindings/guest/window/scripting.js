// What the engine needs of a realm: errors, rejections and modules.
// https://html.spec.whatwg.org/multipage/webappapis.html#scripting

import { describe, reportException } from "../dom/errors.js";
import { defineEvent, Event } from "../dom/event.js";
import { fireEvent } from "../dom/event-target.js";
import { engine, hooks, onStart, op, realm, shared, sharedValue } from "../kernel.js";
import { queueTask } from "../tasks.js";
import { inspect } from "./console.js";
import { endExemption } from "./content-policy.js";

const { then } = Promise.prototype;
const NativeDOMException = DOMException;

/** @type {Record<string, ErrorConstructor>} */
const ERRORS = { Error, RangeError, TypeError, URIError };

/** @type {(name: string, message: string) => Error} */
hooks.createError = (name, message) =>
  Object.hasOwn(ERRORS, name) ? new ERRORS[name](message) : new NativeDOMException(message, name);

hooks.reportException = reportException;

/** The engine performs one at the end of every outermost call. */
hooks.microtaskCheckpoint = () => {};

/** A script that is stopped runs no `finally` block. */
hooks.recoverFromStop = () => {
  shared.callbackDepth = 0;
  endExemption();
};

// https://html.spec.whatwg.org/multipage/webappapis.html#unhandled-promise-rejections

const PromiseRejectionEvent = defineEvent("PromiseRejectionEvent", Event, {
  promise: undefined,
  reason: undefined,
});

/** @type {Map<object, unknown>} */
const aboutToBeNotified = sharedValue("rejections", () => new Map());
/** @type {WeakSet<object>} */
const outstanding = sharedValue("reported rejections", () => new WeakSet());

/**
 * For the reasons that are not errors, and so have no stack.
 * @type {WeakMap<object, string>}
 */
const rejectedAt = sharedValue("places of rejections", () => new WeakMap());

/** @param {object} promise */
function notifyAboutRejection(promise) {
  const reason = aboutToBeNotified.get(promise);
  if (!aboutToBeNotified.delete(promise)) return;
  outstanding.add(promise);
  const init = { promise, reason, cancelable: true };
  if (fireEvent(realm.global, "unhandledrejection", PromiseRejectionEvent, init)) {
    realm.inspector?.noteException(reason);
    const place = describe(reason).place || rejectedAt.get(promise);
    const text = `Uncaught (in promise) ${inspect(reason)}`;
    op.logConsole("exception", place && !text.includes(place) ? `${text} (${place})` : text);
  }
}

const NativeError = Error;
const { isError } = Error;
let notificationQueued = false;

/** @type {(promise: object, reason: unknown, isHandled: boolean) => void} */
hooks.trackRejection = (promise, reason, isHandled) => {
  if (!isHandled) {
    aboutToBeNotified.set(promise, reason);
    if (!isError(reason)) rejectedAt.set(promise, describe(new NativeError()).place);
    if (notificationQueued) return;
    notificationQueued = true;
    queueTask(() => {
      notificationQueued = false;
      for (const each of [...aboutToBeNotified.keys()]) notifyAboutRejection(each);
    });
  } else if (!aboutToBeNotified.delete(promise) && outstanding.delete(promise)) {
    const init = { promise, reason };
    queueTask(() => fireEvent(realm.global, "rejectionhandled", PromiseRejectionEvent, init));
  }
};

/** @param {Promise<unknown>} evaluation */
hooks.watchModule = (evaluation) => {
  then.call(evaluation, undefined, (error) => {
    // Each module of the graph has rejected a promise of its own with it.
    for (const [promise, reason] of aboutToBeNotified) {
      if (reason === error) aboutToBeNotified.delete(promise);
    }
    reportException(error);
  });
};

// Every VM starts as a copy of one, in which `Math.random` has already been seeded.
// https://prng.di.unimi.it/xoshiro128plusplus.c describes the generator that replaces it.
let [a, b, c, d] = [0, 0, 0, 0];
onStart(() => {
  [a, b, c, d] = new Int32Array(engine.randomSeed());
});

function nextRandom() {
  const sum = a + d;
  const result = (((sum << 7) | (sum >>> 25)) + a) >>> 0;
  const shifted = b << 9;
  c ^= a;
  d ^= b;
  b ^= c;
  a ^= d;
  c ^= shifted;
  d = (d << 11) | (d >>> 21);
  return result;
}

Math.random = {
  random: () => ((nextRandom() >>> 5) * 2 ** 26 + (nextRandom() >>> 6)) / 2 ** 53,
}.random;

/** https://html.spec.whatwg.org/multipage/webappapis.html#hostgetimportmetaproperties */
hooks.fillImportMeta = (meta, url) => {
  meta.url = url;
  /** @param {unknown} specifier */
  const resolve = (specifier) => op.resolveSpecifier(`${specifier}`, url);
  meta.resolve = resolve;
};
