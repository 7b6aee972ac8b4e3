// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-navigationhistoryentry-interface

import { defineEventHandlers } from "../../dom/event-handlers.js";
import { EventTarget } from "../../dom/event-target.js";
import { op } from "../../kernel.js";
import { deserialize } from "../../messaging/structured-clone.js";
import { expose, INTERNAL, requireInternal } from "../../webidl/index.js";

/** @typedef {[id: string, key: string, url: string, sameDocument: boolean]} Description */

/** @type {NavigationHistoryEntry[]} */
let list = [];
/** @type {NavigationHistoryEntry | null} */
let current = null;

export const entryList = () => (op.isNavigationEnabled() ? list : []);
export const currentEntry = () => (op.isNavigationEnabled() ? current : null);

/** @param {string | null} serialized */
export const stateFrom = (serialized) =>
  serialized === null ? undefined : deserialize(serialized).data;

export class NavigationHistoryEntry extends EventTarget {
  #description;

  /** @param {[symbol, Description]} values */
  constructor(...values) {
    requireInternal(values[0]);
    super();
    this.#description = values[1];
  }

  get id() {
    return op.isNavigationEnabled() ? this.#description[0] : "";
  }

  get key() {
    return op.isNavigationEnabled() ? this.#description[1] : "";
  }

  get url() {
    return op.isNavigationEnabled() ? this.#description[2] : "";
  }

  get sameDocument() {
    return op.isNavigationEnabled() && this.#description[3];
  }

  get index() {
    return entryList().indexOf(this);
  }

  getState() {
    return stateFrom(op.navigationState(this.#description[0]));
  }
}
defineEventHandlers(NavigationHistoryEntry.prototype, ["dispose"]);
expose({ NavigationHistoryEntry });

/** Reads the entries anew, and gives those that have gone. */
export function updateEntries() {
  const [descriptions, currentId] = op.navigationEntries();
  const old = new Map(list.map((entry) => [entry.id, entry]));
  list = descriptions.map((description) => {
    const entry = old.get(description[0]) ?? new NavigationHistoryEntry(INTERNAL, description);
    old.delete(description[0]);
    if (description[0] === currentId) current = entry;
    return entry;
  });
  return [...old.values()];
}

/** @param {Description} description */
export const entryFor = (description) =>
  list.find((entry) => entry.id === description[0]) ??
  new NavigationHistoryEntry(INTERNAL, description);
