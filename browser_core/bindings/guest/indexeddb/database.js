// https://w3c.github.io/IndexedDB/#database-interface
// https://w3c.github.io/IndexedDB/#transaction

import { parentSlot } from "../dom/dispatch.js";
import { defineEventHandlers } from "../dom/event-handlers.js";
import { dispatch, EventTarget, fireEvent } from "../dom/event-target.js";
import { hooks, op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import {
  expose,
  INTERNAL,
  requireArguments,
  requireInternal,
  toDictionary,
  toEnumeration,
} from "../webidl/index.js";
import { showMembers } from "../webidl/members.js";
import { requireValidKeyPath, toKeyPath } from "./key-path.js";
import { handleFor } from "./object-store.js";
import { stateError, versionEvent } from "./request.js";
import { requireNamed, requireUnusedName, sortedNames } from "./schema.js";
import { abortError, Transaction } from "./transaction.js";

/** @type {import("../slots.js").Slot<Connection>} */
const connectionSlot = defineSlot("IDBDatabase");
/** @type {import("../slots.js").Slot<Transaction>} */
const transactionSlot = defineSlot("IDBTransaction");

/** @type {Map<number, Connection>} */
const connections = new Map();

hooks.databaseChanging = (id, oldVersion, version) => {
  const connection = connections.get(id);
  if (connection?.isClosing === false) {
    dispatch(connection.handle, versionEvent("versionchange", oldVersion, version));
  }
  return connection?.isClosing === false;
};

hooks.databaseLost = (id) => connections.get(id)?.closeByForce();

export class Connection {
  handle = new IDBDatabase(INTERNAL);
  /** @type {Set<Transaction>} */
  transactions = new Set();
  /** @type {Transaction | null} */
  upgrade = null;
  isClosing = false;
  #isForced = false;

  /**
   * @param {number} id
   * @param {string} name
   * @param {number} version
   * @param {string} schema
   */
  constructor(id, name, version, schema) {
    this.id = id;
    this.name = name;
    this.version = version;
    /** @type {import("./schema.js").Schema} */
    this.schema = schema ? JSON.parse(schema) : { lastId: 0, stores: [] };
    connectionSlot.set(this.handle, this);
    connections.set(id, this);
  }

  /** @type {(stores: import("./schema.js").StoreSchema[], mode: string, durability?: string) => Transaction} */
  begin(stores, mode, durability) {
    const transaction = new Transaction(this, stores, mode, durability);
    transaction.handle = new IDBTransaction(INTERNAL);
    transactionSlot.set(transaction.handle, transaction);
    parentSlot.set(transaction.handle, this.handle);
    return transaction;
  }

  requireUpgrade() {
    if (!this.upgrade) throw stateError("The database is not being upgraded.");
    this.upgrade.requireActive();
    return this.upgrade;
  }

  /** https://w3c.github.io/IndexedDB/#close-a-database-connection */
  close() {
    this.isClosing = true;
    this.closeIfIdle();
  }

  closeByForce() {
    this.#isForced = !this.isClosing;
    for (const transaction of this.transactions) transaction.abort(abortError());
    this.close();
  }

  closeIfIdle() {
    if (!this.isClosing || this.transactions.size > 0 || !connections.delete(this.id)) return;
    op.closeDatabase(this.id);
    if (this.#isForced) fireEvent(this.handle, "close");
  }
}

class IDBDatabase extends EventTarget {
  constructor(token = /** @type {unknown} */ (undefined)) {
    requireInternal(token);
    super();
  }

  get objectStoreNames() {
    return sortedNames(connectionSlot.get(this).schema.stores);
  }

  /** @param {unknown} storeNames */
  transaction(storeNames, givenMode = "readonly", options = undefined) {
    requireArguments(arguments.length, 1);
    const connection = connectionSlot.get(this);
    const names = new Set([toKeyPath(storeNames)].flat());
    const mode = toEnumeration(givenMode, ["readonly", "readwrite", "versionchange"]);
    const { durability: wanted = "default" } = toDictionary(options);
    const durability = toEnumeration(wanted, ["default", "strict", "relaxed"]);
    if (connection.upgrade) throw stateError("The database is being upgraded.");
    if (connection.isClosing) throw stateError("The database connection is closing.");
    const stores = [...names].map((name) => requireNamed(connection.schema.stores, name));
    if (stores.length === 0) throw new DOMException("No store is named.", "InvalidAccessError");
    if (mode === "versionchange") throw new TypeError("That mode is only an upgrade's.");
    return connection.begin(stores, mode, durability).handle;
  }

  close() {
    connectionSlot.get(this).close();
  }

  /** @param {unknown} given */
  createObjectStore(given, options = undefined) {
    requireArguments(arguments.length, 1);
    const [name, { autoIncrement, keyPath: path = null }] = [`${given}`, toDictionary(options)];
    const keyPath = path === null ? null : toKeyPath(path);
    const { schema } = connectionSlot.get(this);
    const transaction = connectionSlot.get(this).requireUpgrade();
    if (keyPath !== null) requireValidKeyPath(keyPath);
    requireUnusedName(schema.stores, name);
    if (autoIncrement && (keyPath === "" || Array.isArray(keyPath))) {
      throw new DOMException("A key cannot be generated for that path.", "InvalidAccessError");
    }
    const store = {
      id: ++schema.lastId,
      name,
      keyPath,
      autoIncrement: !!autoIncrement,
      indexes: [],
    };
    transaction.addToSchema(schema.stores, store);
    return handleFor(transaction, store);
  }

  /** @param {unknown} name */
  deleteObjectStore(name) {
    requireArguments(arguments.length, 1);
    const transaction = connectionSlot.get(this).requireUpgrade();
    const store = requireNamed(transaction.stores, `${name}`);
    transaction.removeFromSchema(transaction.stores, store, [store, ...store.indexes]);
  }
}

class IDBTransaction extends EventTarget {
  constructor(token = /** @type {unknown} */ (undefined)) {
    requireInternal(token);
    super();
  }

  get objectStoreNames() {
    return sortedNames(transactionSlot.get(this).stores);
  }

  get db() {
    return transactionSlot.get(this).connection.handle;
  }

  /** @param {unknown} name */
  objectStore(name) {
    requireArguments(arguments.length, 1);
    const transaction = transactionSlot.get(this);
    if (transaction.state === "finished") throw stateError("The transaction has finished.");
    return handleFor(transaction, requireNamed(transaction.stores, `${name}`));
  }

  commit() {
    const transaction = transactionSlot.get(this);
    if (transaction.state !== "active") throw stateError("The transaction is not active.");
    transaction.state = "committing";
  }

  abort() {
    const transaction = transactionSlot.get(this);
    if (transaction.state === "committing" || transaction.state === "finished") {
      throw stateError("The transaction has finished.");
    }
    transaction.abort(null);
  }
}

expose({ IDBDatabase, IDBTransaction });
showMembers(IDBDatabase.prototype, connectionSlot.get, ["name", "version"]);
showMembers(IDBTransaction.prototype, transactionSlot.get, ["mode", "durability", "error"]);
defineEventHandlers(IDBDatabase.prototype, ["abort", "close", "error", "versionchange"]);
defineEventHandlers(IDBTransaction.prototype, ["abort", "complete", "error"]);
