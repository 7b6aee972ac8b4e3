// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-history-interface

import { defineEvent, Event } from "../dom/event.js";
import { fireEvent } from "../dom/event-target.js";
import { hooks, op, realm } from "../kernel.js";
import { deserialize, serialize } from "../messaging/structured-clone.js";
import { expose, include, requireArguments, requireInternal } from "../webidl/index.js";

const PopStateEvent = defineEvent("PopStateEvent", Event, {
  hasUAVisualTransition: false,
  state: null,
});
defineEvent("HashChangeEvent", Event, { newURL: "", oldURL: "" });
defineEvent("PageTransitionEvent", Event, { persisted: false });

/** @type {{ serialized: string | null, value: unknown }} */
let known = { serialized: null, value: null };
let scrollRestoration = "auto";

function currentState() {
  const serialized = op.historyState();
  if (serialized !== known.serialized) {
    known = { serialized, value: serialized === null ? null : deserialize(serialized).data };
  }
  return known.value;
}

/**
 * @param {IArguments} values
 * @param {boolean} replace
 */
function addEntry(values, replace) {
  requireArguments(values.length, 2);
  const [state, , url = null] = values;
  op.addHistoryEntry(serialize(state), url === null ? null : `${url}`, replace);
}

class History {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
  }

  get length() {
    return op.historyLength();
  }

  get state() {
    return currentState();
  }

  get scrollRestoration() {
    return scrollRestoration;
  }

  set scrollRestoration(value) {
    if (value === "auto" || value === "manual") scrollRestoration = value;
  }

  go(delta = 0) {
    op.traverseHistory(delta | 0);
  }

  back() {
    op.traverseHistory(-1);
  }

  forward() {
    op.traverseHistory(1);
  }

  /** @type {(state: unknown, unused: unknown) => void} */
  pushState(_state, _unused) {
    addEntry(arguments, false);
  }

  /** @type {(state: unknown, unused: unknown) => void} */
  replaceState(_state, _unused) {
    addEntry(arguments, true);
  }
}
expose({ History });

const history = Object.create(History.prototype);
include(realm.global, {
  get history() {
    return history;
  },
});

hooks.popState = () => {
  fireEvent(realm.global, "popstate", PopStateEvent, { state: currentState() });
};
