// https://html.spec.whatwg.org/multipage/webstorage.html

import { defineEvent, Event, initializeEvent } from "../dom/event.js";
import { fireEvent } from "../dom/event-target.js";
import { defineLegacyObject } from "../dom/legacy-objects.js";
import { hooks, op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import {
  expose,
  include,
  requireArguments,
  sameObject,
  toNullableString,
} from "../webidl/index.js";

/** @typedef {"local" | "session"} Kind */

/** @type {import("../slots.js").Slot<Kind>} */
const kindSlot = defineSlot("Storage");

class Storage {
  constructor() {
    throw new TypeError("Illegal constructor");
  }

  get length() {
    return op.storageLength(kindSlot.get(this));
  }

  /** @param {number} index */
  key(index) {
    requireArguments(arguments.length, 1);
    return op.storageKey(kindSlot.get(this), index >>> 0);
  }

  /** @param {string} key */
  getItem(key) {
    requireArguments(arguments.length, 1);
    return op.storageGet(kindSlot.get(this), `${key}`);
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  setItem(key, value) {
    requireArguments(arguments.length, 2);
    op.storageSet(kindSlot.get(this), `${key}`, `${value}`);
  }

  /** @param {string} key */
  removeItem(key) {
    requireArguments(arguments.length, 1);
    op.storageSet(kindSlot.get(this), `${key}`, null);
  }

  clear() {
    op.storageClear(kindSlot.get(this));
  }
}

const withNamedItems = defineLegacyObject(kindSlot, {
  names: (kind) => op.storageKeys(kind),
  namedItem: (kind, key) => op.storageGet(kind, key) ?? undefined,
  setNamedItem: (kind, key, value) => op.storageSet(kind, key, `${value}`),
  deleteNamedItem: (kind, key) => op.storageSet(kind, key, null),
});

/** @param {Kind} kind */
function storageOf(kind) {
  return sameObject(globalThis, `${kind}Storage`, () => {
    op.storageLength(kind); // Throws for an opaque origin.
    return withNamedItems(Object.create(Storage.prototype), kind);
  });
}

/** @param {unknown} area */
const toStorageArea = (area = null) => (area === null || !kindSlot.get(area) ? null : area);

const StorageEvent = defineEvent("StorageEvent", Event, {
  key: toNullableString,
  newValue: toNullableString,
  oldValue: toNullableString,
  storageArea: toStorageArea,
  url: "",
});

include(StorageEvent.prototype, {
  /**
   * @param {string} type
   * @param {any[]} rest
   */
  initStorageEvent(type, ...rest) {
    requireArguments(arguments.length, 1);
    const [bubbles, cancelable, key, oldValue, newValue, url = "", area] = rest;
    initializeEvent(this, type, bubbles, cancelable, {
      key: toNullableString(key),
      oldValue: toNullableString(oldValue),
      newValue: toNullableString(newValue),
      url: `${url}`,
      storageArea: toStorageArea(area),
    });
  },
});

hooks.storageChanged = (kind, change) => {
  fireEvent(globalThis, "storage", StorageEvent, { ...change, storageArea: storageOf(kind) });
};

expose({ Storage });
include(globalThis, {
  get localStorage() {
    return storageOf("local");
  },
  get sessionStorage() {
    return storageOf("session");
  },
});
