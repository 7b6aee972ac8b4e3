// https://w3c.github.io/performance-timeline/

import { invokeCallback } from "../dom/errors.js";
import { defineSlot } from "../slots.js";
import { queueTask } from "../tasks.js";
import {
  expose,
  INTERNAL,
  include,
  requireInternal,
  toCallback,
  toDictionary,
} from "../webidl/index.js";
import { showMembers } from "../webidl/members.js";

/** @type {import("../slots.js").Slot<Record<string, any>>} */
export const entrySlot = defineSlot("PerformanceEntry");

const SUPPORTED_TYPES = Object.freeze(["mark", "measure", "navigation"]);

export class PerformanceEntry {
  /**
   * @param {unknown} token
   * @param {Record<string, any>} values
   */
  constructor(token = undefined, values = {}) {
    requireInternal(token);
    entrySlot.set(this, values);
  }

  toJSON() {
    return { ...entrySlot.get(this) };
  }
}

/** @type {PerformanceEntry[]} */
export const timeline = [];

/**
 * What each connected observer does with a new entry.
 * @type {Set<(entry: PerformanceEntry) => void>}
 */
const watchers = new Set();

/** @param {PerformanceEntry} entry */
export function announce(entry) {
  for (const watch of watchers) watch(entry);
  return entry;
}

/**
 * @param {PerformanceEntry[]} entries
 * @param {unknown} name Any, if undefined.
 * @param {unknown} type Any, if undefined.
 */
export function filterEntries(entries, name, type) {
  return entries
    .filter((entry) => name === undefined || entrySlot.get(entry).name === `${name}`)
    .filter((entry) => type === undefined || entrySlot.get(entry).entryType === `${type}`)
    .sort((a, b) => entrySlot.get(a).startTime - entrySlot.get(b).startTime);
}

/**
 * @param {object} prototype
 * @param {(object: any) => PerformanceEntry[]} entriesOf
 */
export function includeEntryQueries(prototype, entriesOf) {
  include(prototype, {
    getEntries() {
      return filterEntries(entriesOf(this), undefined, undefined);
    },
    /** @param {string} type */
    getEntriesByType(type) {
      return filterEntries(entriesOf(this), undefined, `${type}`);
    },
    /** @param {string} name */
    getEntriesByName(name, type = undefined) {
      return filterEntries(entriesOf(this), `${name}`, type);
    },
  });
}

class PerformanceObserverEntryList {
  #entries;

  /**
   * @param {unknown} token
   * @param {PerformanceEntry[]} entries
   */
  constructor(token, entries) {
    requireInternal(token);
    this.#entries = entries;
  }

  static {
    includeEntryQueries(PerformanceObserverEntryList.prototype, (list) => list.#entries);
  }
}

class PerformanceObserver {
  #callback;
  /** @type {Set<string>} */
  #types = new Set();
  /** @type {PerformanceEntry[]} */
  #records = [];

  /** @param {Function} callback */
  constructor(callback) {
    this.#callback = toCallback(callback);
  }

  static get supportedEntryTypes() {
    return SUPPORTED_TYPES;
  }

  observe(options = undefined) {
    const { buffered, entryTypes, type } = toDictionary(options);
    if ((entryTypes === undefined) === (type === undefined)) {
      throw new TypeError("An observe() call must give either entryTypes or type.");
    }
    this.#types = new Set(entryTypes ?? [...this.#types, `${type}`]);
    watchers.add(this.#watch);
    if (buffered && type !== undefined)
      filterEntries(timeline, undefined, type).forEach(this.#watch);
  }

  disconnect() {
    watchers.delete(this.#watch);
    this.#types.clear();
    this.#records = [];
  }

  takeRecords() {
    return this.#records.splice(0);
  }

  /** @param {PerformanceEntry} entry */
  #watch = (entry) => {
    if (!this.#types.has(entrySlot.get(entry).entryType) || this.#records.push(entry) > 1) return;
    queueTask(() => {
      if (!this.#records.length) return;
      const list = new PerformanceObserverEntryList(INTERNAL, this.#records.splice(0));
      invokeCallback(this.#callback, this, list, this, {});
    });
  };
}

expose({ PerformanceEntry, PerformanceObserver, PerformanceObserverEntryList });
showMembers(PerformanceEntry.prototype, entrySlot.get, [
  "name",
  "entryType",
  "startTime",
  "duration",
]);
