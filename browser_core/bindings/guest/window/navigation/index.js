// https://html.spec.whatwg.org/multipage/nav-history-apis.html#navigation-interface

import { defineEventHandlers } from "../../dom/event-handlers.js";
import { EventTarget, fireEvent } from "../../dom/event-target.js";
import { onStart, op } from "../../kernel.js";
import { serialize } from "../../messaging/structured-clone.js";
import {
  expose,
  INTERNAL,
  requireArguments,
  requireInternal,
  toDictionary,
  toEnumeration,
} from "../../webidl/index.js";
import { defineRecord, defineSingleton } from "../../webidl/members.js";
import { currentEntry, entryFor, entryList, updateEntries } from "./entries.js";
import { CurrentEntryChangeEvent } from "./event.js";
import { abortError, Tracker, tracking } from "./ongoing.js";

const activations = defineRecord("NavigationActivation", {
  entry: null,
  from: null,
  navigationType: null,
});
/** @type {object | null} */
let activation = null;

/** @param {string} message */
const invalidState = (message) => new DOMException(message, "InvalidStateError");

/**
 * @param {Record<string, any>} options
 * @param {(state: string | null) => void} start
 */
function track({ info, state }, start) {
  const { upcoming } = tracking;
  const tracker = new Tracker(info);
  try {
    const serialized = state === undefined ? null : serialize(state);
    if (op.isNavigationEnabled()) upcoming.set("", tracker);
    start(serialized);
    // If it is still there, the navigation was given up before its event.
    if (upcoming.get("") === tracker) tracker.reject(abortError());
  } catch (error) {
    tracker.reject(error);
  }
  upcoming.delete("");
  return tracker.result;
}

/**
 * https://html.spec.whatwg.org/multipage/nav-history-apis.html#performing-a-navigation-api-traversal
 * @param {{ key: string } | undefined} entry
 * @param {unknown} options
 */
function traverseTo(entry, options) {
  const tracker = new Tracker(toDictionary(options).info);
  if (entry === undefined) return tracker.reject(invalidState("There is no such entry.")).result;
  if (entry === currentEntry()) {
    tracker.committed.resolve(entry);
    tracker.finished.resolve(entry);
    return tracker.result;
  }
  const earlier = tracking.upcoming.get(entry.key);
  if (earlier) return earlier.result;
  try {
    op.traverseToEntry(entry.key);
    tracking.upcoming.set(entry.key, tracker);
  } catch (error) {
    tracker.reject(error);
  }
  return tracker.result;
}

/** @param {number} delta */
const neighbour = (delta) => entryList()[(currentEntry()?.index ?? 0) + delta];

class Navigation extends EventTarget {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
    super();
  }

  entries() {
    return [...entryList()];
  }

  get currentEntry() {
    return currentEntry();
  }

  /** @param {unknown} options */
  updateCurrentEntry(options) {
    const { state } = toDictionary(options);
    if (state === undefined) throw new TypeError("The member 'state' is missing.");
    const from = currentEntry();
    if (from === null) throw invalidState("There is no current entry.");
    op.setNavigationState(serialize(state));
    fireEvent(this, "currententrychange", CurrentEntryChangeEvent, { from });
  }

  get transition() {
    return tracking.transition;
  }

  get activation() {
    return activation;
  }

  get canGoBack() {
    return neighbour(-1) !== undefined;
  }

  get canGoForward() {
    return neighbour(1) !== undefined;
  }

  /** @param {unknown} url */
  navigate(url, options = undefined) {
    requireArguments(arguments.length, 1);
    const text = `${url}`;
    const given = toDictionary(options);
    const history = toEnumeration(given.history ?? "auto", ["auto", "push", "replace"]);
    return track(given, (state) => op.navigateWithState(text, history, state));
  }

  reload(options = undefined) {
    return track(toDictionary(options), op.reloadWithState);
  }

  /** @param {unknown} key */
  traverseTo(key, options = undefined) {
    requireArguments(arguments.length, 1);
    const text = `${key}`;
    const entry = entryList().find((each) => each.key === text);
    return traverseTo(entry, options);
  }

  back(options = undefined) {
    return traverseTo(neighbour(-1), options);
  }

  forward(options = undefined) {
    return traverseTo(neighbour(1), options);
  }
}
defineEventHandlers(Navigation.prototype, [
  "currententrychange",
  "navigate",
  "navigateerror",
  "navigatesuccess",
]);
expose({ Navigation });

function followDocument() {
  op.useNavigation();
  updateEntries();
  const arrival = op.navigationActivation();
  if (arrival === null) return;
  const [navigationType, entry, from] = arrival;
  const entries = { entry: entryFor(entry), from: from && entryFor(from) };
  activation = activations.create({ navigationType, ...entries });
}

defineSingleton("navigation", () => {
  tracking.target = new Navigation(INTERNAL);
  followDocument();
  return tracking.target;
});

// The realm of a frame's empty document may go on to its next.
onStart(() => tracking.target !== null && followDocument());
