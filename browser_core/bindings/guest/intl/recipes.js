// Intl objects live in the host. Here each is only a recipe: the JSON of what would make it.

import { profile } from "../device/profile.js";
import { defineSlot } from "../slots.js";

/** @type {import("../slots.js").Slot<Record<string, any>>} */
export const localeSlot = defineSlot("Intl.Locale");

const { stringify } = JSON;

/**
 * https://tc39.es/ecma402/#sec-canonicalizelocalelist
 * @param {any} locales
 * @returns {string[]}
 */
export function localeList(locales) {
  if (locales === undefined) return [];
  if (locales === null) throw new TypeError("Incorrect locale information provided");
  const list = typeof locales === "string" || localeSlot.find(locales) ? [locales] : locales;
  return Array.from({ length: list.length }, (_, index) => `${list[index]}`);
}

/**
 * Own and inherited options, as primitives.
 * @param {any} options
 */
export function plainOptions(options) {
  if (options === null) throw new TypeError("Incorrect options information provided");
  /** @type {Record<string, unknown>} */
  const plain = {};
  for (const name in options) {
    const value = options[name];
    if (value === undefined || typeof value === "function") continue;
    const crosses = value === null || typeof value === "boolean" || Number.isFinite(value);
    plain[name] = crosses ? value : String(value);
  }
  return plain;
}

/**
 * @param {string} name
 * @param {unknown} locales
 * @param {unknown} options
 */
export function recipeFor(name, locales, options) {
  const wanted = [...localeList(locales), ...profile.languages];
  return stringify([name, wanted, { timeZone: profile.timeZone, ...plainOptions(options) }]);
}

/**
 * A string or a BigInt crosses as its digits, which keeps its precision.
 * @param {unknown} value
 */
export function toMathematicalValue(value) {
  return typeof value === "string" || typeof value === "bigint" ? `${value}` : Number(value);
}

/**
 * @param {object} target
 * @param {string} value
 */
export function defineTag(target, value) {
  Object.defineProperty(target, Symbol.toStringTag, { value, configurable: true });
}
