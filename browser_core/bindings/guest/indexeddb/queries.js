// The members that IDBObjectStore and IDBIndex share.

import { engine } from "../kernel.js";
import { isObject, requireArguments, toEnforcedInteger, toEnumeration } from "../webidl/index.js";
import { defineRecord } from "../webidl/members.js";
import { rangeSlot, toSpan } from "./key-range.js";
import { decodeKey } from "./keys.js";
import { DIRECTIONS, valueFrom } from "./records.js";
import { sourceSlot } from "./source.js";

/** @typedef {(record: import("./records.js").StoredRecord) => unknown} Shape */

const idbRecord = defineRecord("IDBRecord", { key: null, primaryKey: null, value: null });

/** @type {Shape} */
const asKey = (record) => decodeKey(record[1]);
/** @type {Shape} */
const asValue = (record) => valueFrom(record[2]);
/** @type {Shape} */
const asRecord = (record) =>
  idbRecord.create({
    key: decodeKey(record[0]),
    primaryKey: asKey(record),
    value: asValue(record),
  });

/** @type {(handle: object, shape: Shape, query: unknown) => object} */
function getOne(handle, shape, query) {
  const source = sourceSlot.get(handle).requireActive();
  const span = toSpan(query, true);
  return source.request(
    () => source.records.read(source, span, "next", 1, shape !== asKey).map(shape)[0],
  );
}

/**
 * https://w3c.github.io/IndexedDB/#create-a-request-to-retrieve-multiple-items
 * @type {(handle: object, shape: Shape, options: Record<string, any>) => object}
 */
function getMany(handle, shape, { count = 0, direction = "next", query }) {
  const limit = toEnforcedInteger(count, 2 ** 32 - 1) || Number.POSITIVE_INFINITY;
  const order = toEnumeration(direction, DIRECTIONS);
  const source = sourceSlot.get(handle).requireActive();
  const span = toSpan(query);
  return source.request(() =>
    source.records.read(source, span, order, limit, shape !== asKey).map(shape),
  );
}

/** @type {(query: unknown, count: unknown) => Record<string, any>} */
const toOptions = (query, count) =>
  isObject(query) && engine.className(query) === "Object" && !rangeSlot.find(query)
    ? query
    : { query, count };

export const queries = {
  get name() {
    return sourceSlot.get(this).schema.name;
  },
  set name(name) {
    sourceSlot.get(this).rename(`${name}`);
  },
  get keyPath() {
    return sourceSlot.get(this).keyPath;
  },
  /** @param {unknown} query */
  get(query) {
    requireArguments(arguments.length, 1);
    return getOne(this, asValue, query);
  },
  /** @param {unknown} query */
  getKey(query) {
    requireArguments(arguments.length, 1);
    return getOne(this, asKey, query);
  },
  getAll(query = undefined, count = undefined) {
    return getMany(this, asValue, toOptions(query, count));
  },
  getAllKeys(query = undefined, count = undefined) {
    return getMany(this, asKey, toOptions(query, count));
  },
  getAllRecords(options = {}) {
    return getMany(this, asRecord, options ?? {});
  },
  count(query = undefined) {
    const source = sourceSlot.get(this).requireActive();
    const span = toSpan(query);
    return source.request(() => source.records.count(source, span));
  },
  openCursor(query = undefined, direction = "next") {
    return sourceSlot.get(this).openCursor(query, toEnumeration(direction, DIRECTIONS), true);
  },
  openKeyCursor(query = undefined, direction = "next") {
    return sourceSlot.get(this).openCursor(query, toEnumeration(direction, DIRECTIONS), false);
  },
};
