// https://dom.spec.whatwg.org/#mutation-observers

import { hooks, op, sharedValue } from "../kernel.js";
import { defineSlot } from "../slots.js";
import {
  expose,
  INTERNAL,
  requireInternal,
  toCallback,
  toDictionary,
  toDOMString,
  toSequence,
} from "../webidl/index.js";
import { staticNodeList } from "./collections.js";
import { fireEvent } from "./dispatch.js";
import { invokeCallback } from "./errors.js";
import { Event } from "./event.js";
import { idOf, realmDocument, wrap, wrapAll, wrappers } from "./wrappers.js";

const { queueMicrotask } = /** @type {any} */ (globalThis);

/**
 * @typedef {object} ObserverState
 * @property {number} id
 * @property {(records: object[]) => void} deliver
 * @property {(type: string, target: number, oldValue: string | null, details: any) => void} enqueue
 * @property {object[]} records
 * @property {Set<number>} nodes Held by id, so that an observer keeps no tree alive.
 */

/** @type {import("../slots.js").Slot<Map<number, ObserverState>>} */
const observersSlot = defineSlot("mutation observers");

/** What the standard keeps for each agent. */
const agent = sharedValue("mutation agent", () => ({
  lastId: 0,
  /** @type {Set<number>} Documents for which Python may have records. */
  documents: new Set(),
  /** @type {Set<ObserverState>} */
  pending: new Set(),
  /** @type {Set<object>} */
  slots: new Set(),
}));

class MutationRecord {
  #type;
  #target;
  #oldValue;
  #attribute;
  #siblings;
  /** @type {any[]} Each an array until it is read. */
  #lists;

  /** @param {any[]} parameters */
  constructor(...parameters) {
    const [token, type, target, oldValue, details] = parameters;
    requireInternal(token);
    this.#type = type;
    this.#target = wrap(target);
    this.#oldValue = oldValue;
    this.#attribute = type === "attributes" ? details : null;
    this.#siblings = type === "childList" ? [wrap(details[2]), wrap(details[3])] : null;
    this.#lists = type === "childList" ? [wrapAll(details[0]), wrapAll(details[1])] : [[], []];
  }

  get type() {
    return this.#type;
  }

  get target() {
    return this.#target;
  }

  get addedNodes() {
    return this.#list(0);
  }

  get removedNodes() {
    return this.#list(1);
  }

  get previousSibling() {
    return this.#siblings?.[0] ?? null;
  }

  get nextSibling() {
    return this.#siblings?.[1] ?? null;
  }

  get attributeName() {
    return this.#attribute?.[0] ?? null;
  }

  get attributeNamespace() {
    return this.#attribute?.[1] ?? null;
  }

  get oldValue() {
    return this.#oldValue;
  }

  /** @param {0 | 1} index */
  #list(index) {
    if (Array.isArray(this.#lists[index])) this.#lists[index] = staticNodeList(this.#lists[index]);
    return this.#lists[index];
  }
}

function fetchRecords() {
  // A script that the mutation itself inserted runs before its document is announced.
  for (const document of new Set(agent.documents).add(idOf(realmDocument()))) {
    for (const [observer, source, ...record] of op.takeMutationRecords(document)) {
      observersSlot
        .find(wrappers.get(source))
        ?.get(observer)
        ?.enqueue(...record);
    }
  }
}

/** @param {ObserverState} state */
function takeRecords(state) {
  fetchRecords();
  const { records } = state;
  state.records = [];
  agent.pending.delete(state);
  return records;
}

/** https://dom.spec.whatwg.org/#notify-mutation-observers */
function notifyObservers() {
  fetchRecords();
  for (const document of agent.documents) op.endTransientObservation(document);
  const observers = [...agent.pending].sort((a, b) => a.id - b.id);
  const slots = [...agent.slots];
  agent.documents.clear();
  agent.slots.clear();
  for (const state of observers) {
    const records = takeRecords(state);
    if (records.length > 0) state.deliver(records);
  }
  for (const slot of slots) fireEvent(slot, "slotchange", Event, { bubbles: true });
}

function queueNotification() {
  if (agent.documents.size === 0 && agent.slots.size === 0) queueMicrotask(notifyObservers);
}

/** @type {(document: number, takeNow: boolean) => void} */
hooks.mutationsPending = (document, takeNow) => {
  queueNotification();
  agent.documents.add(document);
  if (takeNow) fetchRecords();
};

/** @param {number} id */
hooks.signalSlotChange = (id) => {
  queueNotification();
  agent.slots.add(wrap(id));
};

/**
 * https://dom.spec.whatwg.org/#dom-mutationobserver-observe, steps 1 to 6.
 * @param {unknown} options
 */
function readOptions(options) {
  const given = toDictionary(options);
  const { attributeFilter, attributeOldValue, characterDataOldValue, childList } = given;
  const filter = attributeFilter === undefined ? null : toSequence(attributeFilter, toDOMString);
  const {
    attributes = attributeOldValue !== undefined || filter !== null,
    characterData = characterDataOldValue !== undefined,
  } = given;
  if (!childList && !attributes && !characterData) {
    throw new TypeError("One of 'childList', 'attributes' and 'characterData' must be true.");
  }
  if ((!attributes && (attributeOldValue || filter)) || (!characterData && characterDataOldValue)) {
    throw new TypeError("The options refine a kind of mutation that they do not observe.");
  }
  /** @param {Record<string, unknown>} flags */
  const namesSet = (flags) => Object.keys(flags).filter((name) => flags[name]);
  return {
    types: namesSet({ childList, attributes, characterData }),
    oldValues: namesSet({ attributes: attributeOldValue, characterData: characterDataOldValue }),
    subtree: !!given.subtree,
    filter,
  };
}

class MutationObserver {
  /** @type {ObserverState} */
  #state;

  /** @param {Function} callback */
  constructor(callback) {
    toCallback(callback);
    this.#state = {
      id: ++agent.lastId,
      deliver: (records) => invokeCallback(callback, this, records, this),
      enqueue: (...record) => {
        this.#state.records.push(new MutationRecord(INTERNAL, ...record));
        agent.pending.add(this.#state);
      },
      records: [],
      nodes: new Set(),
    };
  }

  /**
   * @param {object} target
   * @param {unknown} [options]
   */
  observe(target, options = undefined) {
    const id = idOf(target);
    const { types, oldValues, subtree, filter } = readOptions(options);
    const state = this.#state;
    op.observeMutations(state.id, id, types, oldValues, subtree, filter);
    observersSlot.set(target, (observersSlot.find(target) ?? new Map()).set(state.id, state));
    state.nodes.add(id);
  }

  disconnect() {
    const state = this.#state;
    takeRecords(state);
    for (const id of state.nodes) {
      const wasObserving = observersSlot.find(wrappers.get(id))?.delete(state.id);
      if (wasObserving) op.unobserveMutations(state.id, id);
    }
    state.nodes.clear();
  }

  takeRecords() {
    return takeRecords(this.#state);
  }
}

expose({ MutationObserver, MutationRecord });
Object.defineProperty(globalThis, "WebKitMutationObserver", {
  value: MutationObserver,
  writable: true,
  configurable: true,
});
