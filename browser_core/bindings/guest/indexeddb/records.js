// A transaction's way to the records. https://w3c.github.io/IndexedDB/#database-operations

import { op } from "../kernel.js";
import { deserialize, serialize } from "../messaging/structured-clone.js";
import { joinPieces, PIECE_LENGTH, stagePieces } from "../storage/pieces.js";
import { indexKeys, injectKey } from "./key-path.js";
import { EVERYTHING, intersect, only } from "./key-range.js";
import { AFTER, decodeKey, numberIn, toKey } from "./keys.js";

/** @import { Span } from "./key-range.js" */
/** @import { IndexSchema, StoreSchema } from "./schema.js" */
/** @typedef {[key: string, primaryKey: string, value: string]} StoredRecord */
/** @typedef {{ store: StoreSchema, index: IndexSchema | null }} Place */

export const DIRECTIONS = ["next", "nextunique", "prev", "prevunique"];
const RECORDS_PER_BATCH = 500;

/** @param {string} value */
export const valueFrom = (value) => deserialize(value).data;

/**
 * What a walk in some direction has yet to pass.
 * @type {(place: Place, span: Span, direction: string, record: StoredRecord) => Span}
 */
export function beyond({ index }, span, direction, [key, primaryKey]) {
  const position = index && !direction.endsWith("unique") ? key + primaryKey : key;
  const isForward = direction.startsWith("next");
  return intersect(
    span,
    isForward ? { low: position + AFTER, high: AFTER } : { low: "", high: position },
  );
}

export class Records {
  #id;

  /** @param {number} transactionId */
  constructor(transactionId) {
    this.#id = transactionId;
  }

  /**
   * @param {Place} place
   * @param {Span} span
   * @param {string} direction
   * @param {number} limit
   * @param {boolean} withValues
   */
  read(place, span, direction, limit, withValues) {
    const { store, index } = place;
    const isReversed = direction.startsWith("prev");
    const isUnique = index !== null && direction.endsWith("unique");
    /** @type {(within: Span, backwards: boolean, count: number) => StoredRecord[]} */
    const scan = ({ low, high }, backwards, count) =>
      op.readRecords(
        this.#id,
        (index ?? store).id,
        store.id,
        low,
        high,
        backwards,
        count,
        withValues,
      );
    /** @type {StoredRecord[]} */
    const found = [];
    while (found.length < limit) {
      const count = isUnique ? 1 : Math.min(limit - found.length, RECORDS_PER_BATCH);
      let batch = scan(span, isReversed, count);
      if (batch.length === 0) break;
      if (isUnique && isReversed) batch = scan(only(batch[0][0]), false, 1);
      for (const record of batch) {
        if (record[2].length === PIECE_LENGTH) {
          record[2] += joinPieces((number) =>
            op.recordPiece(this.#id, store.id, record[1], number),
          );
        }
        found.push(record);
      }
      span = beyond(place, span, direction, batch[batch.length - 1]);
    }
    return found;
  }

  /** @type {(place: Place, span: Span) => number} */
  count({ store, index }, { low, high }) {
    return op.countRecords(this.#id, (index ?? store).id, low, high);
  }

  /**
   * https://w3c.github.io/IndexedDB/#store-a-record-into-an-object-store
   * @param {StoreSchema} store As it was when the request was made.
   * @param {string | null} key Null to have one generated.
   * @param {string} value
   * @param {boolean} overwrite
   */
  store({ id, keyPath, autoIncrement, indexes }, key, value, overwrite) {
    const injects = key === null && typeof keyPath === "string";
    const clone = injects || indexes.length > 0 ? valueFrom(value) : null;
    key ??= toKey(op.nextRecordKey(this.#id, id));
    if (injects) {
      injectKey(clone, keyPath, decodeKey(key));
      value = serialize(clone);
    }
    const indexed = indexes.flatMap((index) => indexKeys(clone, index));
    stagePieces(value.slice(PIECE_LENGTH));
    op.storeRecord(
      this.#id,
      id,
      key,
      value.slice(0, PIECE_LENGTH),
      indexed,
      overwrite,
      autoIncrement ? numberIn(key) : null,
    );
    return decodeKey(key);
  }

  /** @type {(store: StoreSchema, index: IndexSchema) => void} */
  fillIndex(store, index) {
    const place = { store, index: null };
    for (let span = EVERYTHING; ; ) {
      const batch = this.read(place, span, "next", RECORDS_PER_BATCH, true);
      if (batch.length === 0) return;
      for (const [key, , value] of batch) {
        op.indexRecord(this.#id, store.id, key, indexKeys(valueFrom(value), index));
      }
      span = beyond(place, span, "next", batch[batch.length - 1]);
    }
  }

  /** @type {(store: StoreSchema, span: Span) => void} */
  delete({ id }, { low, high }) {
    op.deleteRecords(this.#id, id, low, high);
  }

  /** @param {number} space */
  drop(space) {
    op.dropRecords(this.#id, space);
  }
}
