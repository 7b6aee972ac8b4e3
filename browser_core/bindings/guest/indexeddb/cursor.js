// https://w3c.github.io/IndexedDB/#cursor-interface

import { defineSlot } from "../slots.js";
import {
  expose,
  INTERNAL,
  requireArguments,
  requireInternal,
  toEnforcedInteger,
} from "../webidl/index.js";
import { showMembers } from "../webidl/members.js";
import { evaluateKeyPath } from "./key-path.js";
import { EVERYTHING, intersect, only } from "./key-range.js";
import { AFTER, dataError, decodeKey, encodeKey, toKey } from "./keys.js";
import { beyond, valueFrom } from "./records.js";
import { stateError } from "./request.js";

/** @import { Span } from "./key-range.js" */
/** @import { Source } from "./source.js" */

/** @type {import("../slots.js").Slot<Cursor>} */
const cursorSlot = defineSlot("IDBCursor");

export class Cursor {
  /** @type {import("./records.js").StoredRecord} */
  record = ["", "", ""];
  /** @type {{ key?: unknown, primaryKey?: unknown, value?: unknown }} */
  shown = {};
  hasValue = false;

  /**
   * @param {Source} source
   * @param {Span} span What it has yet to pass.
   * @param {string} direction
   * @param {boolean} withValues
   */
  constructor(source, span, direction, withValues) {
    this.source = source;
    this.span = span;
    this.direction = direction;
    this.withValues = withValues;
    this.handle = new (withValues ? IDBCursorWithValue : IDBCursor)(INTERNAL);
    this.request = source.transaction.request(source.handle, () => this.#iterate(0));
    cursorSlot.set(this.handle, this);
  }

  /**
   * https://w3c.github.io/IndexedDB/#iterate-a-cursor
   * @param {number} skip
   * @returns {object | null}
   */
  #iterate(skip) {
    const { source, direction, withValues } = this;
    for (const passed of source.records.read(source, this.span, direction, skip, false).slice(-1)) {
      this.span = beyond(source, this.span, direction, passed);
    }
    const [record] = source.records.read(source, this.span, direction, 1, withValues);
    if (!record) {
      this.shown = {};
      return null;
    }
    const [key, primaryKey, value] = record;
    this.span = beyond(source, this.span, direction, record);
    this.shown = { key: decodeKey(key), primaryKey: decodeKey(primaryKey) };
    if (withValues) this.shown.value = valueFrom(value);
    this.record = record;
    this.hasValue = true;
    return this.handle;
  }

  requireUsable() {
    this.source.transaction.requireActive();
    this.source.requirePresent();
    return this;
  }

  requireValue() {
    if (!this.hasValue) throw stateError("The cursor is being iterated, or is past its end.");
    return this;
  }

  requireWritable() {
    this.source.transaction.requireWritable();
    this.requireUsable().requireValue();
    if (!this.withValues) throw stateError("The cursor is a key cursor.");
    return this;
  }

  /** @type {(skip: number, within?: Span) => void} */
  move(skip, within = EVERYTHING) {
    this.hasValue = false;
    this.span = intersect(this.span, within);
    this.source.transaction.request(this.source.handle, () => this.#iterate(skip), this.request);
  }

  /** @type {(target: string, position: string) => void} */
  moveTo(target, position) {
    const isForward = this.direction.startsWith("next");
    if (isForward ? target <= position : target >= position) {
      throw dataError("The key is not beyond the cursor's position.");
    }
    this.move(0, isForward ? { low: target, high: AFTER } : { low: "", high: target + AFTER });
  }
}

class IDBCursor {
  constructor(token = /** @type {unknown} */ (undefined)) {
    requireInternal(token);
  }

  get source() {
    return cursorSlot.get(this).source.handle;
  }

  get direction() {
    return cursorSlot.get(this).direction;
  }

  get request() {
    return cursorSlot.get(this).request.handle;
  }

  /** @param {unknown} count */
  advance(count) {
    const steps = toEnforcedInteger(count, 2 ** 32 - 1);
    if (steps === 0) throw new TypeError("The count must be more than zero.");
    cursorSlot
      .get(this)
      .requireUsable()
      .requireValue()
      .move(steps - 1);
  }

  continue(key = undefined) {
    const cursor = cursorSlot.get(this).requireUsable().requireValue();
    if (key === undefined) cursor.move(0);
    else cursor.moveTo(toKey(key), cursor.record[0]);
  }

  /**
   * @param {unknown} key
   * @param {unknown} primaryKey
   */
  continuePrimaryKey(key, primaryKey) {
    requireArguments(arguments.length, 2);
    const cursor = cursorSlot.get(this).requireUsable();
    if (!cursor.source.index || cursor.direction.endsWith("unique")) {
      const message = "The cursor must be an index's, and not skip duplicates.";
      throw new DOMException(message, "InvalidAccessError");
    }
    const { record } = cursor.requireValue();
    cursor.moveTo(toKey(key) + toKey(primaryKey), record[0] + record[1]);
  }

  /** @param {unknown} value */
  update(value) {
    requireArguments(arguments.length, 1);
    const { source, record } = cursorSlot.get(this).requireWritable();
    const [text, { keyPath }] = [source.serialize(value), source.store];
    if (keyPath !== null && encodeKey(evaluateKeyPath(valueFrom(text), keyPath)) !== record[1]) {
      throw dataError("The value's key is not that of the cursor's record.");
    }
    return source.transaction.request(this, source.storing(record[1], text, true)).handle;
  }

  delete() {
    const { source, record } = cursorSlot.get(this).requireWritable();
    const operation = () => source.records.delete(source.store, only(record[1]));
    return source.transaction.request(this, operation).handle;
  }
}

class IDBCursorWithValue extends IDBCursor {}

/** @param {object} handle */
const shownBy = (handle) => cursorSlot.get(handle).shown;

expose({ IDBCursor, IDBCursorWithValue });
showMembers(IDBCursor.prototype, shownBy, ["key", "primaryKey"]);
showMembers(IDBCursorWithValue.prototype, shownBy, ["value"]);
