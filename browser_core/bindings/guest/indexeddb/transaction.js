// A transaction's life. https://w3c.github.io/IndexedDB/#transaction-lifecycle

import { Event } from "../dom/event.js";
import { fireEvent } from "../dom/event-target.js";
import { hooks, op } from "../kernel.js";
import { queueStorageTask } from "../tasks.js";
import { Records } from "./records.js";
import { Request, stateError } from "./request.js";

/** @typedef {{ request: Request | null, operation: () => unknown }} Step */

const REQUESTS_PER_TASK = 200;

/** @type {Map<number, Transaction>} */
const waitingToStart = new Map();

hooks.transactionStarted = (id) => {
  waitingToStart.get(id)?.start();
  waitingToStart.delete(id);
};

export const abortError = () => new DOMException("The transaction was aborted.", "AbortError");

export class Transaction {
  /** @type {"active" | "inactive" | "committing" | "finished"} */
  state = "active";
  /** @type {unknown} */
  error = null;
  /** @type {object} */
  handle = this;
  /** Its object store and index handles, by their schemas. @type {Map<object, object>} */
  handles = new Map();
  /** What takes back an upgrade's changes to the schema. @type {(() => void)[]} */
  undo = [];
  /** Called once the page has been told the outcome. @type {(isCommitted: boolean) => void} */
  onEnded = () => {};
  /** @type {Set<Step>} */
  #steps = new Set();
  #hasStarted = false;
  #isScheduled = false;

  /**
   * @param {import("./database.js").Connection} connection
   * @param {import("./schema.js").StoreSchema[]} stores
   * @param {string} mode
   */
  constructor(connection, stores, mode, durability = "default") {
    this.connection = connection;
    this.stores = stores;
    this.mode = mode;
    this.durability = durability;
    this.lastOldId = connection.schema.lastId;
    const ids = stores.map(({ id }) => id);
    this.id = op.beginTransaction(connection.id, ids, mode !== "readonly");
    this.records = new Records(this.id);
    waitingToStart.set(this.id, this);
    connection.transactions.add(this);
    this.#schedule();
  }

  get isUpgrade() {
    return this.mode === "versionchange";
  }

  start() {
    this.#hasStarted = true;
    this.#run();
  }

  requireActive() {
    if (this.state !== "active") {
      throw new DOMException("The transaction is not active.", "TransactionInactiveError");
    }
  }

  requireWritable() {
    this.requireActive();
    if (this.mode === "readonly") {
      throw new DOMException("The transaction is read-only.", "ReadOnlyError");
    }
  }

  requireUpgrade() {
    if (!this.isUpgrade) throw stateError("The database is not being upgraded.");
  }

  /**
   * The page's getters run while a value is cloned, and may not use the transaction.
   * @template T
   * @param {() => T} action
   */
  whileInactive(action) {
    this.state = "inactive";
    try {
      return action();
    } finally {
      if (this.state === "inactive") this.state = "active";
    }
  }

  /**
   * https://w3c.github.io/IndexedDB/#asynchronously-execute-a-request
   * @param {object} source
   * @param {() => unknown} operation
   */
  request(source, operation, request = new Request(source, this.handle)) {
    request.isDone = false;
    this.#steps.add({ request, operation });
    return request;
  }

  /**
   * Work of the browser's own, in its turn among the requests. If it fails, so does everything.
   * @param {() => void} operation
   */
  perform(operation) {
    this.#steps.add({ request: null, operation });
  }

  #schedule() {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    queueStorageTask(() => {
      this.#isScheduled = false;
      this.#run();
    });
  }

  #run() {
    if (this.state === "active") this.state = "inactive";
    if (!this.#hasStarted || this.state === "finished") return;
    if (this.#steps.size === 0) return this.#commit();
    this.#schedule();
    let count = Math.min(this.#steps.size, REQUESTS_PER_TASK);
    for (const step of this.#steps) {
      if (count-- === 0) break;
      this.#execute(step);
    }
    if (this.state === "inactive" && this.#steps.size === 0) this.state = "committing";
  }

  /**
   * https://w3c.github.io/IndexedDB/#fire-a-success-event
   * https://w3c.github.io/IndexedDB/#fire-an-error-event
   * @param {Step} step
   */
  #execute(step) {
    const { request, operation } = step;
    let result;
    try {
      result = operation();
    } catch (error) {
      if (!request || this.state === "committing") return this.abort(error);
      this.#steps.delete(step);
      const { cancelled } = this.deliver(() => request.fail(error));
      if (!cancelled) this.abort(error);
      return;
    }
    this.#steps.delete(step);
    if (request) this.deliver(() => request.succeed(result));
  }

  /**
   * Fires an event, for whose listeners the transaction is active.
   * @param {() => import("../dom/event.js").EventState} fire
   */
  deliver(fire) {
    if (this.state === "inactive") this.state = "active";
    const event = fire();
    if (this.state === "active") {
      this.state = "inactive";
      if (event.listenerThrew) this.abort(abortError());
    }
    return event;
  }

  /** https://w3c.github.io/IndexedDB/#commit-a-transaction */
  #commit() {
    const schema = this.isUpgrade ? JSON.stringify(this.connection.schema) : null;
    try {
      op.commitTransaction(this.id, schema, this.durability === "strict");
    } catch (error) {
      return this.abort(error);
    }
    this.state = "finished";
    this.#end("complete");
  }

  /**
   * https://w3c.github.io/IndexedDB/#abort-a-transaction
   * @param {unknown} error
   */
  abort(error) {
    // 1. It may be over already.
    if (this.state === "finished") return;
    // 2, 3. Its changes to records are simply never committed; those to the schema are undone.
    for (const step of this.undo.reverse()) step();
    // 4, 5.
    this.state = "finished";
    this.error = error;
    // 6. Each request that is left fails.
    for (const { request } of this.#steps) {
      if (request) queueStorageTask(() => request.fail(abortError()));
    }
    this.#steps.clear();
    // 7.
    queueStorageTask(() => this.#end("abort"));
  }

  /** @param {"abort" | "complete"} type */
  #end(type) {
    const { connection } = this;
    op.endTransaction(this.id);
    waitingToStart.delete(this.id);
    if (this.isUpgrade) connection.upgrade = null;
    fireEvent(this.handle, type, Event, { bubbles: type === "abort" });
    this.onEnded(type === "complete");
    connection.transactions.delete(this);
    connection.closeIfIdle();
  }

  /**
   * @template T
   * @param {T[]} list Of a schema.
   * @param {T} item
   */
  addToSchema(list, item) {
    list.push(item);
    this.undo.push(() => list.splice(list.indexOf(item), 1));
  }

  /** @type {(list: { id: number }[], item: { id: number }, spaces: { id: number }[]) => void} */
  removeFromSchema(list, item, spaces) {
    list.splice(list.indexOf(item), 1);
    this.undo.push(() => list.push(item));
    for (const { id } of spaces) this.perform(() => this.records.drop(id));
  }
}
