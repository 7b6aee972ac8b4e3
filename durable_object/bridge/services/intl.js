// The host's ICU. The guest describes an Intl object by a recipe: the JSON of its constructor's
// name and arguments. Objects are remembered only because making one is slow.

const MAX_REMEMBERED = 32;
const MAX_RECIPE_LENGTH = 4096;
const MAX_SEGMENTED_LENGTH = 1 << 18;
const DEFAULT_LOCALE = "en-US";
const DEFAULT_TIME_ZONE = "UTC";
const FORMATTERS = new Set([
  "Collator",
  "DateTimeFormat",
  "DisplayNames",
  "DurationFormat",
  "ListFormat",
  "NumberFormat",
  "PluralRules",
  "RelativeTimeFormat",
  "Segmenter",
]);
const METHODS = new Set([
  "compare",
  "format",
  "formatRange",
  "formatRangeToParts",
  "formatToParts",
  "of",
  "resolvedOptions",
  "select",
  "selectRange",
]);
const LOCALE_MEMBERS = [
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
const LOCALE_METHODS = new Set([
  "getCalendars",
  "getCollations",
  "getHourCycles",
  "getNumberingSystems",
  "getTextInfo",
  "getTimeZones",
  "getWeekInfo",
  "maximize",
  "minimize",
]);

/** @type {Map<string, any>} */
const remembered = new Map();

/** @param {string} name */
function formatterClass(name) {
  if (!FORMATTERS.has(name)) throw new TypeError(`Intl.${name} is not a constructor`);
  return Reflect.get(Intl, name);
}

/** @param {string} recipe */
function read(recipe) {
  if (recipe.length > MAX_RECIPE_LENGTH) throw new RangeError("The Intl options are too long");
  return JSON.parse(recipe);
}

/** @param {string} recipe */
function formatter(recipe) {
  let found = remembered.get(recipe);
  if (!found) {
    const [name, locales, options] = read(recipe);
    // The host's own locale and zone must not show through.
    const Formatter = formatterClass(name);
    found = new Formatter([...locales, DEFAULT_LOCALE], {
      timeZone: DEFAULT_TIME_ZONE,
      ...options,
    });
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    remembered.set(recipe, found);
  }
  return found;
}

/**
 * @param {string} recipe
 * @param {string} method
 * @param {...unknown} values
 */
export function intlCall(recipe, method, ...values) {
  if (!METHODS.has(method)) throw new TypeError(`${method} is not a function`);
  // A duration is a record, and records do not cross.
  if (recipe.startsWith('["DurationFormat"') && values.length) values = [read(`${values[0]}`)];
  return formatter(recipe)[method](...values);
}

/**
 * @param {string} recipe
 * @param {string} text
 * @returns {number[]} For each segment its start, then 1 or 0 as it is a word or not, or else -1.
 */
export function intlSegments(recipe, text) {
  if (text.length > MAX_SEGMENTED_LENGTH) throw new RangeError("The text is too long to segment");
  const segments = [];
  for (const { index, isWordLike } of formatter(recipe).segment(text)) {
    segments.push(index, Number(isWordLike ?? -1));
  }
  return segments;
}

/**
 * @param {string} name
 * @param {string[]} locales
 */
export function intlSupportedLocales(name, locales) {
  return formatterClass(name).supportedLocalesOf(locales);
}

/** @param {string[]} locales */
export function intlCanonicalLocales(locales) {
  return Reflect.get(Intl, "getCanonicalLocales")(locales);
}

/** @param {Parameters<typeof Intl.supportedValuesOf>[0]} key */
export function intlSupportedValues(key) {
  return Intl.supportedValuesOf(key);
}

/**
 * @param {string} tag
 * @param {string} options As JSON.
 */
export function intlLocale(tag, options) {
  const locale = new Intl.Locale(tag, read(options));
  const members = LOCALE_MEMBERS.map((name) => [name, Reflect.get(locale, name)]);
  return { ...Object.fromEntries(members), tag: `${locale}` };
}

/**
 * @param {string} tag
 * @param {string} method
 */
export function intlLocaleCall(tag, method) {
  if (!LOCALE_METHODS.has(method)) throw new TypeError(`${method} is not a function`);
  const locale = new Intl.Locale(tag);
  const result = Reflect.get(locale, method).call(locale);
  return result instanceof Intl.Locale ? `${result}` : result;
}

/**
 * @param {string} text
 * @param {string[]} locales
 * @param {boolean} upper
 */
export function intlChangeCase(text, locales, upper) {
  const wanted = [...locales, DEFAULT_LOCALE];
  return upper ? text.toLocaleUpperCase(wanted) : text.toLocaleLowerCase(wanted);
}

/**
 * @param {() => string} find
 * @returns {string} Empty if ICU refuses.
 */
function orNothing(find) {
  try {
    return find();
  } catch {
    return "";
  }
}

/** @param {string} tag */
export function intlCanonicalLocale(tag) {
  return orNothing(() => Intl.DateTimeFormat.supportedLocalesOf(tag)[0] ?? "");
}

/** @param {string} timeZone */
export function intlCanonicalTimeZone(timeZone) {
  return orNothing(() => new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone);
}

/**
 * @param {string} timeZone
 * @param {number} ms Since 1970.
 * @returns {number} How many seconds it is ahead of UTC then.
 */
export function intlZoneOffset(timeZone, ms) {
  const recipe = JSON.stringify(["DateTimeFormat", [], { timeZone, timeZoneName: "longOffset" }]);
  const name = orNothing(() => formatter(recipe).format(ms));
  const [, sign, hours, minutes] = /GMT([+-])(\d\d):(\d\d)/.exec(name) ?? ["", "+", 0, 0];
  return (sign === "-" ? -60 : 60) * (60 * Number(hours) + Number(minutes));
}
