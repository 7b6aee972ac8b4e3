// A navigation from its `navigate` event to its end.
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#ongoing-navigation-tracking

import { AbortController, signalAbort } from "../../dom/abort.js";
import { describe, ErrorEvent } from "../../dom/errors.js";
import { eventSlot } from "../../dom/event.js";
import { dispatch, fireEvent } from "../../dom/event-target.js";
import { realmDocument, wrap } from "../../dom/wrappers.js";
import { submittedFormData } from "../../html/form.js";
import { hooks, op } from "../../kernel.js";
import { defineRecord } from "../../webidl/members.js";
import { currentEntry, entryList, updateEntries } from "./entries.js";
import {
  CurrentEntryChangeEvent,
  createDestination,
  interceptions,
  NavigateEvent,
  scrollFor,
} from "./event.js";

const NativePromise = Promise;

/** A promise whose rejection nobody has to hear. */
function newOutcome() {
  const outcome = NativePromise.withResolvers();
  outcome.promise.catch(() => {});
  return outcome;
}

/** The promises of one call of a method. */
export class Tracker {
  committed = NativePromise.withResolvers();
  finished = newOutcome();
  /** @type {object | null} */
  entry = null;

  /** @param {unknown} [info] */
  constructor(info) {
    this.info = info;
  }

  get result() {
    return { committed: this.committed.promise, finished: this.finished.promise };
  }

  /** @param {unknown} error */
  reject(error) {
    this.committed.reject(error);
    this.finished.reject(error);
    return this;
  }
}

const transitions = defineRecord("NavigationTransition", {
  committed: null,
  finished: null,
  from: null,
  navigationType: null,
  to: null,
});

/**
 * @typedef {object} Ongoing
 * @property {any} event
 * @property {import("./event.js").Interception} interception
 * @property {Tracker | undefined} tracker
 * @property {ReturnType<typeof newOutcome>} committed
 * @property {ReturnType<typeof newOutcome>} finished
 * @property {unknown} [focused] What had the focus when it was intercepted.
 */

export const tracking = {
  /** The `navigation` object. @type {any} */
  target: null,
  /** By the key of the entry to traverse to, or "" for another call. @type {Map<string, Tracker>} */
  upcoming: new Map(),
  /** @type {object | null} */
  transition: null,
};

/** @type {Ongoing | null} */
let ongoing = null;

export const abortError = () => new DOMException("The navigation was aborted.", "AbortError");

/**
 * https://html.spec.whatwg.org/multipage/nav-history-apis.html#abort-a-navigateevent
 * @param {Ongoing} navigation
 * @param {unknown} error
 */
function fail({ event, tracker, committed, finished }, error) {
  const { transition } = tracking;
  const state = eventSlot.get(event);
  if (state.path !== null) state.cancelled = true;
  ongoing = null;
  signalAbort(event.signal, error);
  tracker?.reject(error);
  fireEvent(tracking.target, "navigateerror", ErrorEvent, { ...describe(error), error });
  committed.reject(error);
  finished.reject(error);
  if (tracking.transition === transition) tracking.transition = null;
}

hooks.abortNavigation = () => {
  // A listener for the error may begin another.
  while (ongoing !== null) fail(ongoing, abortError());
};

hooks.failTraversal = (key, name) => {
  tracking.upcoming.get(key)?.reject(new DOMException("That entry cannot be reached.", name));
  tracking.upcoming.delete(key);
};

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#inner-navigate-event-firing-algorithm
hooks.fireNavigate = (navigationType, [url, sameDocument, state, key], init, elementId, isPost) => {
  const tracker = tracking.upcoming.get(key);
  tracking.upcoming.delete(key);
  hooks.abortNavigation();
  const entry = entryList().find((each) => each.key === key);
  const sourceElement = wrap(elementId);
  const event = new NavigateEvent("navigate", {
    ...init,
    destination: createDestination({ url, sameDocument, state, entry }),
    formData: isPost && sourceElement ? submittedFormData(sourceElement) : null,
    info: tracker?.info,
    navigationType,
    signal: new AbortController().signal,
    sourceElement,
  });
  /** @type {Ongoing["interception"]} */
  const interception = { state: "none", handlers: [], focusReset: "", scroll: "" };
  interceptions.set(event, interception);
  /** @type {Ongoing} */
  const navigation = {
    event,
    interception,
    tracker,
    committed: newOutcome(),
    finished: newOutcome(),
  };
  ongoing = navigation;
  if (!dispatch(tracking.target, event)) {
    if (ongoing === navigation) fail(navigation, abortError());
    return "cancel";
  }
  if (interception.state === "none") return "proceed";
  interception.state = "committed";
  navigation.focused = realmDocument().activeElement;
  tracking.transition = transitions.create({
    committed: navigation.committed.promise,
    finished: navigation.finished.promise,
    from: currentEntry(),
    navigationType,
    to: event.destination,
  });
  return "intercept";
};

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#update-the-navigation-api-entries-for-a-same-document-navigation
hooks.updateNavigationEntries = (navigationType) => {
  const from = currentEntry();
  const navigation = navigationType === null ? null : ongoing;
  const disposed = updateEntries();
  if (navigation?.tracker) {
    navigation.tracker.entry = currentEntry();
    navigation.tracker.committed.resolve(navigation.tracker.entry);
  }
  if (navigationType !== null) {
    const init = { from, navigationType };
    fireEvent(tracking.target, "currententrychange", CurrentEntryChangeEvent, init);
  }
  for (const entry of disposed) fireEvent(entry, "dispose");
  if (navigation !== null) runHandlers(navigation);
};

/** @param {Ongoing} navigation */
function runHandlers(navigation) {
  navigation.committed.resolve(undefined);
  const results = navigation.interception.handlers.map((handler) => NativePromise.try(handler));
  if (results.length === 0) results.push(NativePromise.resolve());
  const goesOn = () => ongoing === navigation && op.isNavigationEnabled();
  let pending = results.length;
  for (const result of results) {
    result.then(
      () => --pending === 0 && goesOn() && succeed(navigation),
      (error) => {
        if (!goesOn()) return;
        finish(navigation, false);
        fail(navigation, error);
      },
    );
  }
}

/** @param {Ongoing} navigation */
function succeed(navigation) {
  const { transition } = tracking;
  ongoing = null;
  finish(navigation, true);
  navigation.tracker?.finished.resolve(navigation.tracker.entry);
  fireEvent(tracking.target, "navigatesuccess");
  navigation.finished.resolve(undefined);
  if (tracking.transition === transition) tracking.transition = null;
}

/**
 * https://html.spec.whatwg.org/multipage/nav-history-apis.html#navigateevent-finish
 * @param {Ongoing} navigation
 * @param {boolean} succeeded
 */
function finish({ event, interception, focused }, succeeded) {
  if (interception.state === "none") return;
  if (interception.focusReset !== "manual" && realmDocument().activeElement === focused) {
    op.resetFocusAfterNavigation();
  }
  if (succeeded && interception.state !== "scrolled" && interception.scroll !== "manual") {
    scrollFor(event, interception);
  }
  interception.state = "finished";
}
