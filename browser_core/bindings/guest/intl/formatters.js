// https://tc39.es/ecma402/

import { service } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { defineBuiltIns } from "../webidl/members.js";
import { defineTag, localeList, plainOptions, recipeFor, toMathematicalValue } from "./recipes.js";

/** @typedef {(...values: any[]) => unknown[]} Conversion Turns arguments into what can cross. */

/** @type {import("../slots.js").Slot<{ recipe: string, bound?: Function }>} */
const formatterSlot = defineSlot("Intl object");

const { now } = Date;
const CALLABLE_WITHOUT_NEW = ["Collator", "DateTimeFormat", "NumberFormat"];

/** @type {Record<string, Conversion>} */
const take = {
  date: (date = now()) => [Number(date)],
  dates: (start, end) => [Number(start), Number(end)],
  duration: (duration) => [JSON.stringify(plainOptions(duration))],
  list: (items = []) => [[...items]],
  number: (value) => [toMathematicalValue(value)],
  numbers: (start, end) => [toMathematicalValue(start), toMathematicalValue(end)],
  quantity: (value, unit) => [Number(value), `${unit}`],
  string: (value) => [`${value}`],
  strings: (first, second) => [`${first}`, `${second}`],
};

/** @type {Record<string, Record<string, Conversion>>} */
const METHODS = {
  Collator: { compare: take.strings },
  DateTimeFormat: {
    format: take.date,
    formatToParts: take.date,
    formatRange: take.dates,
    formatRangeToParts: take.dates,
  },
  DisplayNames: { of: take.string },
  DurationFormat: { format: take.duration, formatToParts: take.duration },
  ListFormat: { format: take.list, formatToParts: take.list },
  NumberFormat: {
    format: take.number,
    formatToParts: take.number,
    formatRange: take.numbers,
    formatRangeToParts: take.numbers,
  },
  PluralRules: { select: take.number, selectRange: take.numbers },
  RelativeTimeFormat: { format: take.quantity, formatToParts: take.quantity },
  Segmenter: {},
};

/**
 * @param {object} prototype
 * @param {string} method
 * @param {Conversion} convert
 * @param {boolean} isBound Whether a getter gives it, so that it can be passed on by itself.
 */
function defineMethod(prototype, method, convert, isBound) {
  /**
   * @param {object} formatter
   * @param {unknown[]} values
   */
  const call = (formatter, values) =>
    service.intlCall(formatterSlot.get(formatter).recipe, method, ...convert(...values)) ??
    undefined;
  const bound = {
    get [method]() {
      const state = formatterSlot.get(this);
      state.bound ??= (/** @type {unknown[]} */ ...values) => call(this, values);
      return state.bound;
    },
  };
  const plain = {
    /** @param {unknown[]} values */
    [method](...values) {
      return call(this, values);
    },
  };
  defineBuiltIns(prototype, isBound ? bound : plain);
}

/** @param {string} name */
function defineFormatter(name) {
  const isLegacy = CALLABLE_WITHOUT_NEW.includes(name);
  /** @this {any} */
  function Formatter(locales = undefined, options = undefined) {
    if (!new.target && !isLegacy) throw new TypeError(`Constructor Intl.${name} requires 'new'`);
    const recipe = recipeFor(name, locales, options);
    service.intlCall(recipe, "resolvedOptions");
    const formatter = new.target ? this : Object.create(Formatter.prototype);
    formatterSlot.set(formatter, { recipe });
    return formatter;
  }
  Object.defineProperty(Formatter, "name", { value: name });
  defineTag(Formatter.prototype, `Intl.${name}`);
  defineBuiltIns(Formatter, {
    /** @param {unknown} locales */
    supportedLocalesOf: (locales) => service.intlSupportedLocales(name, localeList(locales)),
  });
  defineMethod(Formatter.prototype, "resolvedOptions", () => [], false);
  for (const [method, convert] of Object.entries(METHODS[name])) {
    const isBound = isLegacy && (method === "format" || method === "compare");
    defineMethod(Formatter.prototype, method, convert, isBound);
  }
  return Formatter;
}

/** https://tc39.es/ecma402/#sec-segments-objects */
class Segments {
  #input;
  /** @type {number[]} */
  #marks;

  /**
   * @param {string} recipe
   * @param {string} input
   */
  constructor(recipe, input) {
    this.#input = input;
    this.#marks = service.intlSegments(recipe, input);
  }

  /** @param {number} position */
  containing(position) {
    const index = Math.trunc(position) || 0;
    if (index < 0 || index >= this.#input.length) return undefined;
    return this.#at(this.#marks.findLastIndex((start, at) => at % 2 === 0 && start <= index));
  }

  *[Symbol.iterator]() {
    for (let at = 0; at < this.#marks.length; at += 2) yield this.#at(at);
  }

  /** @param {number} at */
  #at(at) {
    const [index, wordLike, end] = this.#marks.slice(at, at + 3);
    const data = { segment: this.#input.slice(index, end), index, input: this.#input };
    return wordLike < 0 ? data : { ...data, isWordLike: wordLike === 1 };
  }
}

export const formatters = Object.fromEntries(
  Object.keys(METHODS).map((name) => [name, defineFormatter(name)]),
);

defineBuiltIns(formatters.Segmenter.prototype, {
  /** @param {string} text */
  segment(text) {
    return new Segments(formatterSlot.get(this).recipe, `${text}`);
  },
});
