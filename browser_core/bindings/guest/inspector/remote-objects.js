// https://chromedevtools.github.io/devtools-protocol/tot/Runtime/#type-RemoteObject

import { isNode } from "../dom/wrappers.js";
import { engine } from "../kernel.js";
import { originalOf } from "./worlds.js";

const { getOwnPropertyDescriptor, getPrototypeOf, is, keys } = Object;
const { isArray } = Array;
const NativeBigInt = BigInt;

const MAX_PREVIEWED = 20;
const MAX_LOGGED = 1000;
const CALL_FRAME = /^ {4}at (.*) \(((?!<null>).*):(\d+):(\d+)\)$/gm;
const SUBTYPES =
  /^(ArrayBuffer|DataView|Date|Error|Generator|Map|Promise|Proxy|RegExp|Set|WeakMap|WeakSet)$/;

/** @typedef {Record<string, any>} RemoteObject */

/** @type {Map<string, {value: any, group: string}>} */
const held = new Map();
/** @type {string[]} */
const logged = [];
let lastId = 0;

/** @param {string} objectId */
export function heldValue(objectId) {
  const found = held.get(objectId);
  if (found === undefined) throw new Error("Could not find object with given id");
  return found.value;
}

/** @param {string} objectId */
export const groupOf = (objectId) => held.get(objectId)?.group ?? "";

/** @param {(objectId: string, group: string) => boolean} isReleased */
export function release(isReleased) {
  for (const [objectId, { group }] of held) if (isReleased(objectId, group)) held.delete(objectId);
}

/** @param {string} objectId */
export const releaseOne = (objectId) => held.delete(objectId);

/** @param {{objectId?: string, unserializableValue?: string, value?: unknown}} argument */
export function fromArgument({ objectId, unserializableValue: text, value }) {
  if (objectId !== undefined) return heldValue(objectId);
  if (text === undefined) return value;
  return text.endsWith("n") ? NativeBigInt(text.slice(0, -1)) : +text;
}

/**
 * @param {any} value
 * @returns {RemoteObject | null} Null for an object or a symbol.
 */
export function describePrimitive(value) {
  const type = typeof value;
  if (value === null) return { type, subtype: "null", value };
  if (type === "object" || type === "function" || type === "symbol") return null;
  if (type === "bigint")
    return { type, unserializableValue: `${value}n`, description: `${value}n` };
  if (type !== "number") return { type, value };
  const description = is(value, -0) ? "-0" : `${value}`;
  const isJson = value - value === 0 && description !== "-0";
  return isJson
    ? { type, value, description }
    : { type, unserializableValue: description, description };
}

/**
 * @param {any} value
 * @returns {RemoteObject}
 */
function describeObject(value) {
  const type = typeof value;
  if (type === "symbol") return { type, description: value.toString() };
  const kind = engine.className(value);
  if (isNode(value)) {
    const description = value.nodeName.toLowerCase() + (value.id ? `#${value.id}` : "");
    return { type, subtype: "node", className: classNameOf(value), description };
  }
  if (kind === "Proxy") return { type, subtype: "proxy", className: "Object", description: kind };
  const className = classNameOf(value);
  if (type === "function") return { type, className, description: `${value}` };
  if (isArray(value) || /\dArray$/.test(kind)) {
    const subtype = isArray(value) ? "array" : "typedarray";
    return { type, subtype, className, description: `${className}(${value.length})` };
  }
  if (kind === "Error" || kind === "DOMException") {
    const lines = callFramesOf(value).map(
      (it) => `    at ${it.functionName} (${it.url}:${it.lineNumber + 1}:${it.columnNumber + 1})`,
    );
    const description = [`${value.name}: ${value.message}`, ...lines].join("\n");
    return { type, subtype: "error", className, description };
  }
  const subtype = SUBTYPES.test(kind) ? kind.toLowerCase() : undefined;
  const description = kind === "Date" || kind === "RegExp" ? `${value}` : className;
  return { type, subtype, className, description };
}

/**
 * Those of scripts, without the engine's or the guest's.
 * https://chromedevtools.github.io/devtools-protocol/tot/Runtime/#type-CallFrame
 * @param {any} error
 */
export function callFramesOf(error) {
  const stack = error?.stack;
  return [...(typeof stack === "string" ? stack.matchAll(CALL_FRAME) : [])].map(
    ([, functionName, url, line, column]) => {
      const place = { url, lineNumber: +line - 1, columnNumber: +column - 1 };
      return { functionName, scriptId: "0", ...place };
    },
  );
}

/** @param {object} value */
function classNameOf(value) {
  const Class = getOwnPropertyDescriptor(getPrototypeOf(value) ?? {}, "constructor")?.value;
  return (typeof Class === "function" && `${Class.name}`) || "Object";
}

/**
 * @param {any} value
 * @returns {RemoteObject}
 */
function describe(value) {
  try {
    return describePrimitive(value) ?? describeObject(originalOf(value));
  } catch {
    return { type: typeof value, className: "Object", description: "Object" };
  }
}

/**
 * Holds an object until its group or its id is released, or its document goes.
 * @param {unknown} value
 * @param {number} context
 * @param {string} group
 */
export function toRemoteObject(value, context, group) {
  const remote = describe(value);
  if (describePrimitive(value) === null) {
    remote.objectId = `${context}.${++lastId}`;
    held.set(remote.objectId, { value, group });
  }
  return remote;
}

/**
 * Only the latest of the objects that were logged are held.
 * @param {any} value
 * @param {number} context
 */
export function toLoggedObject(value, context) {
  const remote = toRemoteObject(value, context, "console");
  if (remote.objectId && logged.push(remote.objectId) > MAX_LOGGED)
    held.delete(`${logged.shift()}`);
  if (remote.type === "object" && (remote.subtype ?? "array") === "array") {
    const names = keys(value);
    const properties = names.slice(0, MAX_PREVIEWED).map((name) => {
      const member = describe(getOwnPropertyDescriptor(value, name)?.value);
      return { name, type: member.type, value: member.description ?? `${member.value}` };
    });
    remote.preview = { type: "object", overflow: names.length > MAX_PREVIEWED, properties };
  }
  return remote;
}
