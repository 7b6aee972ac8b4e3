// `Intl`, and https://tc39.es/ecma402/#locale-sensitive-functions

import { followProfile } from "../device/profile.js";
import { service } from "../kernel.js";
import { formatters } from "./formatters.js";
import { Locale } from "./locale.js";
import { defineBuiltIns } from "../webidl/members.js";
import { defineTag, localeList, plainOptions, recipeFor, toMathematicalValue } from "./recipes.js";

const DATE = {
  fields: ["weekday", "year", "month", "day", "dateStyle"],
  defaults: { year: "numeric", month: "numeric", day: "numeric" },
};
const TIME = {
  fields: ["dayPeriod", "hour", "minute", "second", "fractionalSecondDigits", "timeStyle"],
  defaults: { hour: "numeric", minute: "numeric", second: "numeric" },
};
const { getTime } = Date.prototype;

let defaultCollator = "";
followProfile(() => {
  defaultCollator = recipeFor("Collator", undefined, undefined);
});

const namespace = {};
defineTag(namespace, "Intl");
defineBuiltIns(namespace, {
  ...formatters,
  Locale,
  /** @param {unknown} locales */
  getCanonicalLocales: (locales) => service.intlCanonicalLocales(localeList(locales)),
  /** @param {string} key */
  supportedValuesOf: (key) => service.intlSupportedValues(`${key}`),
});
defineBuiltIns(globalThis, { Intl: namespace });

/**
 * @param {object} date
 * @param {unknown} locales
 * @param {unknown} options
 * @param {(typeof DATE | typeof TIME)[]} halves What is shown if the options ask for none of it.
 */
function formatDate(date, locales, options, halves) {
  const time = getTime.call(date);
  if (Number.isNaN(time)) return "Invalid Date";
  const chosen = plainOptions(options);
  if (!halves.some(({ fields }) => fields.some((field) => field in chosen))) {
    Object.assign(chosen, ...halves.map(({ defaults }) => defaults));
  }
  return service.intlCall(recipeFor("DateTimeFormat", locales, chosen), "format", time);
}

defineBuiltIns(Date.prototype, {
  toLocaleString(locales = undefined, options = undefined) {
    return formatDate(this, locales, options, [DATE, TIME]);
  },
  toLocaleDateString(locales = undefined, options = undefined) {
    return formatDate(this, locales, options, [DATE]);
  },
  toLocaleTimeString(locales = undefined, options = undefined) {
    return formatDate(this, locales, options, [TIME]);
  },
});

for (const { prototype } of [Number, BigInt]) {
  const numberOf = /** @type {Function} */ (prototype.valueOf);
  defineBuiltIns(prototype, {
    toLocaleString(locales = undefined, options = undefined) {
      const value = toMathematicalValue(numberOf.call(this));
      return service.intlCall(recipeFor("NumberFormat", locales, options), "format", value);
    },
  });
}

defineBuiltIns(Array.prototype, {
  /** @this {any[]} */
  toLocaleString(locales = undefined, options = undefined) {
    return Array.from(this, (item) => item?.toLocaleString(locales, options)).join(",");
  },
});

defineBuiltIns(String.prototype, {
  /** @param {string} other */
  localeCompare(other, locales = undefined, options = undefined) {
    const isDefault = locales === undefined && options === undefined;
    const recipe = isDefault ? defaultCollator : recipeFor("Collator", locales, options);
    return service.intlCall(recipe, "compare", `${this}`, `${other}`);
  },
  toLocaleLowerCase(locales = undefined) {
    if (locales === undefined) return `${this}`.toLowerCase();
    return service.intlChangeCase(`${this}`, localeList(locales), false);
  },
  toLocaleUpperCase(locales = undefined) {
    if (locales === undefined) return `${this}`.toUpperCase();
    return service.intlChangeCase(`${this}`, localeList(locales), true);
  },
});
