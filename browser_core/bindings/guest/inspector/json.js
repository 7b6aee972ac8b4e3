// A page may have replaced `JSON`, or given every array a `toJSON`.

import { engine } from "../kernel.js";

const { stringify } = JSON;
const { isArray } = Array;
const { keys } = Object;
const MAX_DEPTH = 150;

/**
 * A value as the protocol returns it: its own enumerable properties, and nothing that it says of
 * itself.
 * @param {any} value
 * @returns {string}
 */
export function toJson(value, depth = 0) {
  const type = typeof value;
  if (type === "string" || type === "number" || type === "boolean") return stringify(value);
  if (value === null || type === "undefined") return "null";
  if (type === "bigint" || type === "symbol")
    throw new Error("Object couldn't be returned by value");
  if (depth > MAX_DEPTH) throw new Error("Object reference chain is too long");
  let text = "";
  if (isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      text += (index ? "," : "") + toJson(value[index], depth + 1);
    }
    return `[${text}]`;
  }
  const names = engine.className(value) === "Function" ? [] : keys(value);
  for (let index = 0; index < names.length; index++) {
    const member = value[names[index]];
    if (member === undefined) continue;
    text += `${text && ","}${stringify(names[index])}:${toJson(member, depth + 1)}`;
  }
  return `{${text}}`;
}
