// What object stores and indexes have in common: a name, and the ways to read them.

import { defineSlot } from "../slots.js";
import { serialize } from "../messaging/structured-clone.js";
import { sameObject } from "../webidl/index.js";
import { Cursor } from "./cursor.js";
import { toSpan } from "./key-range.js";
import { stateError } from "./request.js";
import { requireUnusedName } from "./schema.js";

/** @import { IndexSchema, StoreSchema } from "./schema.js" */

/** @type {import("../slots.js").Slot<Source>} */
export const sourceSlot = defineSlot("IDBObjectStore or IDBIndex");

/** An object store or an index, within one transaction. */
export class Source {
  /**
   * @param {object} handle
   * @param {import("./transaction.js").Transaction} transaction
   * @param {StoreSchema} store
   * @param {IndexSchema | null} index
   */
  constructor(handle, transaction, store, index) {
    this.handle = handle;
    this.transaction = transaction;
    this.records = transaction.records;
    this.store = store;
    this.index = index;
    this.schema = index ?? store;
    sourceSlot.set(handle, this);
    transaction.handles.set(this.schema, handle);
  }

  get isDeleted() {
    const { transaction, store, index } = this;
    return (
      !transaction.stores.includes(store) || (index !== null && !store.indexes.includes(index))
    );
  }

  get keyPath() {
    const { keyPath } = this.schema;
    return Array.isArray(keyPath) ? sameObject(this, "keyPath", () => [...keyPath]) : keyPath;
  }

  requirePresent() {
    if (this.isDeleted) throw stateError("The object store or index has been deleted.");
    return this;
  }

  requireActive() {
    this.requirePresent().transaction.requireActive();
    return this;
  }

  requireWritable() {
    this.requirePresent().transaction.requireWritable();
    return this;
  }

  /** @param {() => unknown} operation */
  request(operation) {
    return this.transaction.request(this.handle, operation).handle;
  }

  /** @type {(query: unknown, direction: string, withValues: boolean) => object} */
  openCursor(query, direction, withValues) {
    return new Cursor(this.requireActive(), toSpan(query), direction, withValues).request.handle;
  }

  /**
   * https://w3c.github.io/IndexedDB/#clone
   * @param {unknown} value
   */
  serialize(value) {
    const text = this.transaction.whileInactive(() => serialize(value));
    this.transaction.requireActive();
    return text;
  }

  /** @type {(key: string | null, value: string, overwrite: boolean) => () => unknown} */
  storing(key, value, overwrite) {
    const store = { ...this.store, indexes: [...this.store.indexes] };
    return () => this.records.store(store, key, value, overwrite);
  }

  /** @param {string} name */
  rename(name) {
    const { transaction, schema } = this;
    transaction.requireUpgrade();
    if (this.index) transaction.requireActive();
    this.requireActive();
    const old = schema.name;
    if (name === old) return;
    requireUnusedName(this.index ? this.store.indexes : transaction.stores, name);
    schema.name = name;
    if (schema.id <= transaction.lastOldId) transaction.undo.push(() => (schema.name = old));
  }
}
