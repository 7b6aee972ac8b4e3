// https://tc39.es/ecma402/#locale-objects

import { service } from "../kernel.js";
import { defineBuiltIns } from "../webidl/members.js";
import { defineTag, localeSlot, plainOptions } from "./recipes.js";

const MEMBERS = [
  "baseName",
  "calendar",
  "caseFirst",
  "collation",
  "hourCycle",
  "language",
  "numberingSystem",
  "numeric",
  "region",
  "script",
];
const QUERIES = [
  "getCalendars",
  "getCollations",
  "getHourCycles",
  "getNumberingSystems",
  "getTextInfo",
  "getTimeZones",
  "getWeekInfo",
];

/**
 * @param {object} locale
 * @param {string} method
 */
function ask(locale, method) {
  return service.intlLocaleCall(localeSlot.get(locale).tag, method) ?? undefined;
}

export class Locale {
  /** @param {unknown} tag */
  constructor(tag, options = undefined) {
    if (typeof tag !== "string" && Object(tag) !== tag) {
      throw new TypeError("The first argument to Intl.Locale must be a string or a Locale");
    }
    localeSlot.set(this, service.intlLocale(`${tag}`, JSON.stringify(plainOptions(options))));
  }

  maximize() {
    return new Locale(ask(this, "maximize"));
  }

  minimize() {
    return new Locale(ask(this, "minimize"));
  }

  toString() {
    return localeSlot.get(this).tag;
  }
}

defineTag(Locale.prototype, "Intl.Locale");
for (const member of MEMBERS) {
  defineBuiltIns(Locale.prototype, {
    get [member]() {
      return localeSlot.get(this)[member];
    },
  });
}
for (const query of QUERIES) {
  defineBuiltIns(Locale.prototype, {
    [query]() {
      return ask(this, query);
    },
  });
}
