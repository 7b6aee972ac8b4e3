// https://drafts.csswg.org/web-animations-1/#processing-a-keyframes-argument, as far as it reads
// JavaScript objects. Python checks what it gives.

import { isObject, toEnumeration, toSequence } from "../webidl/index.js";
import { camelCase, propertyTable } from "./property-names.js";

/** @typedef {[offset: number | null, easing: string, composite: string, [string, string][]]} Given */

const RENAMED = new Map([
  ["float", "cssFloat"],
  ["offset", "cssOffset"],
]);

/** @param {string} name */
export const keyFor = (name) => (name[0] === "-" ? name : (RENAMED.get(name) ?? camelCase(name)));

/** @param {string} key */
function propertyFor(key) {
  const name = key.startsWith("--")
    ? key
    : propertyTable().properties[key === "cssFloat" ? "float" : key];
  return name !== undefined && keyFor(name) === key ? name : undefined;
}

/** @param {unknown} value */
export function toDouble(value) {
  const number = +(/** @type {number} */ (value));
  if (!Number.isFinite(number)) throw new TypeError("The value is not a finite number.");
  return number;
}

/** @param {unknown} value */
const toOffset = (value) => (value === null || value === undefined ? null : toDouble(value));
/** @param {unknown} value */
const toComposite = (value) => toEnumeration(value, ["replace", "add", "accumulate", "auto"]);
/** @param {unknown} value */
const toText = (value) => `${value}`;

/**
 * @template T
 * @param {any} value
 * @param {(item: unknown) => T} convert
 */
function toList(value, convert) {
  return isObject(value) && Symbol.iterator in value
    ? toSequence(value, convert)
    : [convert(value)];
}

/**
 * @template T
 * @param {Record<string, unknown>} source
 * @param {(value: unknown) => T} convert
 * @returns {[string, T][]}
 */
function readProperties(source, convert) {
  return Object.keys(source)
    .sort()
    .flatMap((key) => {
      const name = propertyFor(key);
      return name === undefined ? [] : [/** @type {[string, T]} */ ([name, convert(source[key])])];
    });
}

/**
 * @param {any} source
 * @returns {Given}
 */
function toKeyframe(source) {
  if (!isObject(source ?? {})) throw new TypeError("A keyframe must be an object.");
  const { composite = "auto", easing = "linear", offset } = source ?? {};
  return [
    toOffset(offset),
    `${easing}`,
    toComposite(composite),
    readProperties(source ?? {}, toText),
  ];
}

/**
 * @param {any} source
 * @returns {[keyframes: Given[], easings: string[]]} With the easings that may have gone unused.
 */
export function toKeyframes(source) {
  if (source === null || source === undefined) return [[], []];
  if (!isObject(source)) throw new TypeError("The keyframes must be an object.");
  if (Symbol.iterator in source) return [toSequence(source, toKeyframe), []];
  const { composite = [], easing = [], offset = [] } = source;
  const composites = toList(composite, toComposite);
  const easings = toList(easing, toText);
  const offsets = toList(offset, toOffset);
  /** @type {Map<number, [string, string][]>} */
  const frames = new Map();
  for (const [name, values] of readProperties(source, (value) => toList(value, toText))) {
    for (const [index, value] of values.entries()) {
      const place = values.length === 1 ? 1 : index / (values.length - 1);
      frames.set(place, [...(frames.get(place) ?? []), [name, value]]);
    }
  }
  const sorted = [...frames].sort(([a], [b]) => a - b);
  // Python spaces keyframes evenly, so those that lie otherwise have to say where.
  const isEven = sorted.every(
    ([place], index) => place === (index / (sorted.length - 1) || +(sorted.length === 1)),
  );
  const keyframes = sorted.map(
    ([place, declarations], index) =>
      /** @type {Given} */ ([
        offsets[index] ?? (isEven || offsets.length > 0 ? null : place),
        easings[index % easings.length] ?? "linear",
        composites[index % composites.length] ?? "auto",
        declarations,
      ]),
  );
  return [keyframes, easings];
}
