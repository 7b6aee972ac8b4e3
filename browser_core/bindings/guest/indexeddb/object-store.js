// https://w3c.github.io/IndexedDB/#object-store-interface
// https://w3c.github.io/IndexedDB/#index-interface

import {
  expose,
  INTERNAL,
  include,
  requireArguments,
  requireInternal,
  toDictionary,
} from "../webidl/index.js";
import { canInjectKey, evaluateKeyPath, requireValidKeyPath, toKeyPath } from "./key-path.js";
import { EVERYTHING, toSpan } from "./key-range.js";
import { dataError, toKey } from "./keys.js";
import { queries } from "./queries.js";
import { valueFrom } from "./records.js";
import { stateError } from "./request.js";
import { requireNamed, requireUnusedName, sortedNames } from "./schema.js";
import { Source, sourceSlot } from "./source.js";

/**
 * @param {import("./transaction.js").Transaction} transaction
 * @param {import("./schema.js").StoreSchema} store
 * @param {import("./schema.js").IndexSchema | null} index
 * @returns {object}
 */
export const handleFor = (transaction, store, index = null) =>
  transaction.handles.get(index ?? store) ??
  new Source(new (index ? IDBIndex : IDBObjectStore)(INTERNAL), transaction, store, index).handle;

/**
 * https://w3c.github.io/IndexedDB/#add-or-put
 * @type {(source: Source, value: unknown, given: unknown, overwrite: boolean) => object}
 */
function addOrPut(source, value, given, overwrite) {
  // 3 to 5.
  const { keyPath, autoIncrement } = source.requireWritable().store;
  // 6, 7. The key comes from one place.
  if (keyPath !== null && given !== undefined) throw dataError("The store uses in-line keys.");
  if (keyPath === null && !autoIncrement && given === undefined)
    throw dataError("A key is needed.");
  // 8.
  let key = given === undefined ? null : toKey(given);
  // 10. Only now do the value's getters run.
  const text = source.serialize(value);
  // 11. An in-line key is the clone's.
  if (keyPath !== null) {
    const clone = valueFrom(text);
    const found = evaluateKeyPath(clone, keyPath);
    if (found !== undefined) key = toKey(found);
    else if (!autoIncrement || !canInjectKey(clone, `${keyPath}`)) {
      throw dataError("The store's key path does not yield a value.");
    }
  }
  // 12, 13.
  return source.request(source.storing(key, text, overwrite));
}

class IDBObjectStore {
  constructor(token = /** @type {unknown} */ (undefined)) {
    requireInternal(token);
  }

  get indexNames() {
    const { isDeleted, store } = sourceSlot.get(this);
    return sortedNames(isDeleted ? [] : store.indexes);
  }

  get transaction() {
    return sourceSlot.get(this).transaction.handle;
  }

  get autoIncrement() {
    return sourceSlot.get(this).store.autoIncrement;
  }

  /** @param {unknown} value */
  put(value, key = undefined) {
    requireArguments(arguments.length, 1);
    return addOrPut(sourceSlot.get(this), value, key, true);
  }

  /** @param {unknown} value */
  add(value, key = undefined) {
    requireArguments(arguments.length, 1);
    return addOrPut(sourceSlot.get(this), value, key, false);
  }

  /** @param {unknown} query */
  delete(query) {
    requireArguments(arguments.length, 1);
    const source = sourceSlot.get(this).requireWritable();
    const span = toSpan(query, true);
    return source.request(() => source.records.delete(source.store, span));
  }

  clear() {
    const source = sourceSlot.get(this).requireWritable();
    return source.request(() => source.records.delete(source.store, EVERYTHING));
  }

  /** @param {unknown} name */
  index(name) {
    requireArguments(arguments.length, 1);
    const { transaction, store } = sourceSlot.get(this).requirePresent();
    if (transaction.state === "finished") throw stateError("The transaction has finished.");
    return handleFor(transaction, store, requireNamed(store.indexes, `${name}`));
  }

  /**
   * @param {unknown} given
   * @param {unknown} path
   */
  createIndex(given, path, options = undefined) {
    requireArguments(arguments.length, 2);
    const [name, keyPath, { multiEntry, unique }] = [
      `${given}`,
      toKeyPath(path),
      toDictionary(options),
    ];
    sourceSlot.get(this).transaction.requireUpgrade();
    const { transaction, store, records } = sourceSlot.get(this).requireActive();
    requireUnusedName(store.indexes, name);
    requireValidKeyPath(keyPath);
    if (multiEntry && Array.isArray(keyPath)) {
      throw new DOMException("A multi-entry index takes one key path.", "InvalidAccessError");
    }
    const id = ++transaction.connection.schema.lastId;
    const index = { id, name, keyPath, unique: !!unique, multiEntry: !!multiEntry };
    transaction.addToSchema(store.indexes, index);
    transaction.perform(() => records.fillIndex(store, index));
    return handleFor(transaction, store, index);
  }

  /** @param {unknown} name */
  deleteIndex(name) {
    requireArguments(arguments.length, 1);
    sourceSlot.get(this).transaction.requireUpgrade();
    const { transaction, store } = sourceSlot.get(this).requireActive();
    const index = requireNamed(store.indexes, `${name}`);
    transaction.removeFromSchema(store.indexes, index, [index]);
  }
}

class IDBIndex {
  constructor(token = /** @type {unknown} */ (undefined)) {
    requireInternal(token);
  }

  get objectStore() {
    const { transaction, store } = sourceSlot.get(this);
    return handleFor(transaction, store);
  }

  get multiEntry() {
    return sourceSlot.get(this).index?.multiEntry;
  }

  get unique() {
    return sourceSlot.get(this).index?.unique;
  }
}

expose({ IDBObjectStore, IDBIndex });
include(IDBObjectStore.prototype, queries);
include(IDBIndex.prototype, queries);
