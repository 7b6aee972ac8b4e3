// A page may have replaced `JSON`, or given every array a `toJSON`.

import { engine } from "../kernel.js";

const { stringify } = JSON;
const { isArray } = Array;
const { keys } = Object;
const MAX_DEPTH = 150;
const PIECE_CHARACTERS = 16_384;

/**
 * Writes a value as the protocol returns it: its own enumerable properties, and nothing that it
 * says of itself. A long text is handed over in pieces.
 */
export class JsonWriter {
  /** What has not been handed over. */
  text = "";
  #take;

  /** @param {(piece: string) => void} [take] */
  constructor(take) {
    this.#take = take;
  }

  /** @param {any} value */
  write(value, depth = 0) {
    const type = typeof value;
    if (type === "bigint" || type === "symbol") {
      throw new Error("Object couldn't be returned by value");
    }
    if (depth > MAX_DEPTH) throw new Error("Object reference chain is too long");
    if (value === null || type === "undefined") this.text += "null";
    else if (type !== "object" && type !== "function") this.text += stringify(value);
    else if (isArray(value)) this.#writeItems(value, depth + 1);
    else this.#writeMembers(value, depth + 1);
    if (this.#take && this.text.length > PIECE_CHARACTERS) {
      this.#take(this.text);
      this.text = "";
    }
    return this;
  }

  /** @type {(array: unknown[], depth: number) => void} */
  #writeItems(array, depth) {
    this.text += "[";
    for (let index = 0; index < array.length; index++) {
      if (index) this.text += ",";
      this.write(array[index], depth);
    }
    this.text += "]";
  }

  /** @type {(object: any, depth: number) => void} */
  #writeMembers(object, depth) {
    const names = engine.className(object) === "Function" ? [] : keys(object);
    let separator = "";
    this.text += "{";
    for (let index = 0; index < names.length; index++) {
      const member = object[names[index]];
      if (member === undefined) continue;
      this.text += `${separator}${stringify(names[index])}:`;
      this.write(member, depth);
      separator = ",";
    }
    this.text += "}";
  }
}

/** @param {unknown} value */
export const toJson = (value) => new JsonWriter().write(value).text;
