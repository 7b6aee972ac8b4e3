// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-navigateevent-interface

import { signalSlot } from "../../dom/abort.js";
import { defineEvent, Event, eventSlot } from "../../dom/event.js";
import { op } from "../../kernel.js";
import { include, toCallback, toDictionary, toEnumeration } from "../../webidl/index.js";
import { defineRecord, valuesSlot } from "../../webidl/members.js";
import { NavigationHistoryEntry, stateFrom } from "./entries.js";

/**
 * What the listeners of one of the browser's own events have asked for.
 * @typedef {object} Interception
 * @property {"none" | "intercepted" | "committed" | "scrolled" | "finished"} state
 * @property {any[]} handlers
 * @property {string} focusReset
 * @property {string} scroll
 */

/** @type {WeakMap<object, Interception>} */
export const interceptions = new WeakMap();

const TYPES = ["push", "replace", "reload", "traverse"];
const BEHAVIOURS = ["after-transition", "manual"];

const destinations = defineRecord("NavigationDestination", { url: null, sameDocument: null });
for (const [name, fallback] of Object.entries({ key: "", id: "", index: -1 })) {
  include(destinations.prototype, {
    get [name]() {
      return valuesSlot.get(this).entry?.[name] ?? fallback;
    },
  });
}
include(destinations.prototype, {
  getState() {
    return stateFrom(valuesSlot.get(this).state);
  },
});
export const createDestination = destinations.create;

/** @type {(name: string, isValid: (value: any) => unknown) => (value: unknown) => unknown} */
const required = (name, isValid) => (value) => {
  if (!isValid(value)) throw new TypeError(`The member '${name}' is missing, or of another type.`);
  return value;
};

export const NavigateEvent = defineEvent("NavigateEvent", Event, {
  canIntercept: false,
  destination: required("destination", valuesSlot.find),
  downloadRequest: null,
  formData: null,
  hasUAVisualTransition: false,
  hashChange: false,
  info: undefined,
  navigationType: (value = "push") => toEnumeration(value, TYPES),
  signal: required("signal", signalSlot.find),
  sourceElement: null,
  userInitiated: false,
});

export const CurrentEntryChangeEvent = defineEvent("NavigationCurrentEntryChangeEvent", Event, {
  from: required("from", (value) => value instanceof NavigationHistoryEntry),
  navigationType: (value = null) => value && toEnumeration(value, TYPES),
});

/**
 * https://html.spec.whatwg.org/multipage/nav-history-apis.html#navigateevent-perform-shared-checks
 * @param {object} event
 */
function interceptionOf(event) {
  const { cancelled } = eventSlot.get(event);
  const interception = interceptions.get(event);
  if (!op.isNavigationEnabled() && interception) refuse("Its document is no longer shown.");
  if (!interception) throw new DOMException("The event is not trusted.", "SecurityError");
  if (cancelled) refuse("The event has been cancelled.");
  return interception;
}

/** @type {(reason: string) => never} */
function refuse(reason) {
  throw new DOMException(reason, "InvalidStateError");
}

/**
 * @param {any} event
 * @param {Interception} interception
 */
export function scrollFor(event, interception) {
  interception.state = "scrolled";
  const restores = event.navigationType === "traverse" || event.navigationType === "reload";
  op.scrollAfterNavigation(restores);
}

include(NavigateEvent.prototype, {
  intercept(options = undefined) {
    const { focusReset, handler, scroll } = toDictionary(options);
    const wishes = Object.entries({ focusReset, scroll })
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => [name, toEnumeration(value, BEHAVIOURS)]);
    const handlers = handler === undefined ? [] : [toCallback(handler)];
    const interception = interceptionOf(this);
    const { members, path } = eventSlot.get(this);
    if (!members.canIntercept) {
      throw new DOMException("This navigation cannot be intercepted.", "SecurityError");
    }
    if (path === null) refuse("The event is no longer being dispatched.");
    interception.handlers.push(...handlers);
    Object.assign(interception, Object.fromEntries(wishes), { state: "intercepted" });
  },
  scroll() {
    const interception = interceptionOf(this);
    if (interception.state !== "committed") refuse("The navigation cannot be scrolled now.");
    scrollFor(this, interception);
  },
});
