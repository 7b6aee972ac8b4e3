// https://w3c.github.io/IndexedDB/#request-api

import { parentSlot } from "../dom/dispatch.js";
import { defineEvent, Event, eventSlot } from "../dom/event.js";
import { defineEventHandlers } from "../dom/event-handlers.js";
import { dispatch, EventTarget } from "../dom/event-target.js";
import { defineSlot } from "../slots.js";
import { expose, INTERNAL, requireInternal } from "../webidl/index.js";

/** @param {string} message */
export const stateError = (message) => new DOMException(message, "InvalidStateError");

/** @type {import("../slots.js").Slot<Request>} */
const requestSlot = defineSlot("IDBRequest");

export class Request {
  isDone = false;
  /** @type {unknown} */
  result;
  /** @type {unknown} */
  error = null;

  /**
   * @param {object | null} source Null for a request to open a database.
   * @param {object | null} transaction
   */
  constructor(source, transaction) {
    this.source = source;
    this.handle = new (source ? IDBRequest : IDBOpenDBRequest)(INTERNAL);
    this.transaction = transaction;
    requestSlot.set(this.handle, this);
    parentSlot.set(this.handle, transaction);
  }

  /**
   * @param {unknown} result
   * @param {object} event
   */
  succeed(result, event = new Event("success")) {
    return this.#finish(result, null, event);
  }

  /** @param {unknown} error */
  fail(error) {
    return this.#finish(undefined, error, new Event("error", { bubbles: true, cancelable: true }));
  }

  /** @type {(result: unknown, error: unknown, event: object) => import("../dom/event.js").EventState} */
  #finish(result, error, event) {
    Object.assign(this, { isDone: true, result, error });
    dispatch(this.handle, event);
    return eventSlot.get(event);
  }
}

/** @param {object} handle */
function finished(handle) {
  const request = requestSlot.get(handle);
  if (!request.isDone) throw stateError("The request has not finished.");
  return request;
}

class IDBRequest extends EventTarget {
  constructor(token = /** @type {unknown} */ (undefined)) {
    requireInternal(token);
    super();
  }

  get result() {
    return finished(this).result;
  }

  get error() {
    return finished(this).error;
  }

  get source() {
    return requestSlot.get(this).source;
  }

  get transaction() {
    return requestSlot.get(this).transaction;
  }

  get readyState() {
    return requestSlot.get(this).isDone ? "done" : "pending";
  }
}

class IDBOpenDBRequest extends IDBRequest {}

expose({ IDBRequest, IDBOpenDBRequest });
defineEventHandlers(IDBRequest.prototype, ["success", "error"]);
defineEventHandlers(IDBOpenDBRequest.prototype, ["blocked", "upgradeneeded"]);

const IDBVersionChangeEvent = defineEvent("IDBVersionChangeEvent", Event, {
  newVersion: (/** @type {unknown} */ value) =>
    value === undefined || value === null ? null : Number(value),
  oldVersion: 0,
});

/** @type {(type: string, oldVersion: number, newVersion: number) => object} */
export const versionEvent = (type, oldVersion, newVersion) =>
  new IDBVersionChangeEvent(type, { oldVersion, newVersion: newVersion || null });
