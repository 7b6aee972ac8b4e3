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

/** A value crosses in pieces, for the reason in `net/storage.py`. Only the last is shorter. */
const PIECE_LENGTH = 16384;

/** @type {(kind: Kind, key: string) => string | null} */
function read(kind, key) {
  let text = op.storageGet(kind, key, 0);
  for (let index = 1, piece = text; piece && piece.length >= PIECE_LENGTH; index++) {
    piece = op.storageGet(kind, key, index) ?? "";
    text += piece;
  }
  return text;
}

/** @type {(kind: Kind, key: string, text: string) => void} */
function write(kind, key, text) {
  let start = 0;
  while (text.length - start > PIECE_LENGTH) {
    const isInPair = (text.codePointAt(start + PIECE_LENGTH - 1) ?? 0) > 0xffff;
    const piece = text.slice(start, start + PIECE_LENGTH + +isInPair);
    op.storageBeginValue(kind, piece);
    start += piece.length;
  }
  op.storageSet(kind, key, text.slice(start));
}

/** A stored event may hold its values whole. @param {string[] | string | null} pieces */
const joined = (pieces) => (Array.isArray(pieces) ? pieces.join("") : pieces);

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
    return read(kindSlot.get(this), `${key}`);
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  setItem(key, value) {
    requireArguments(arguments.length, 2);
    write(kindSlot.get(this), `${key}`, `${value}`);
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
  namedItem: (kind, key) => read(kind, key) ?? undefined,
  setNamedItem: (kind, key, value) => write(kind, key, `${value}`),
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
  const values = { oldValue: joined(change.oldValue), newValue: joined(change.newValue) };
  const init = { ...change, ...values, storageArea: storageOf(kind) };
  fireEvent(globalThis, "storage", StorageEvent, init);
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
