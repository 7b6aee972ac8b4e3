// https://w3c.github.io/hr-time/, with User Timing and Navigation Timing.

import { EventTarget } from "../dom/event-target.js";
import { hooks, onStart, op } from "../kernel.js";
import {
  defineConstants,
  expose,
  INTERNAL,
  requireArguments,
  requireInternal,
  sameObject,
  toDictionary,
} from "../webidl/index.js";
import { defineSingleton, showMembers } from "../webidl/members.js";
import { removeWhere } from "../webidl/pairs.js";
import {
  announce,
  entrySlot,
  filterEntries,
  includeEntryQueries,
  PerformanceEntry,
  timeline,
} from "./performance-entries.js";
import { cloneValue } from "../messaging/structured-clone.js";

const MAX_ENTRIES = 10000;
/** The steps before the document existed are not timed, so they all lie at its time origin. */
const EARLY_STEPS = [
  "fetchStart",
  "domainLookupStart",
  "domainLookupEnd",
  "connectStart",
  "connectEnd",
  "requestStart",
  "responseStart",
  "responseEnd",
];
const LATER_STEPS = [
  ...[
    "redirectStart",
    "redirectEnd",
    "unloadEventStart",
    "unloadEventEnd",
    "secureConnectionStart",
  ],
  "domInteractive",
  "domContentLoadedEventStart",
  "domContentLoadedEventEnd",
  "domComplete",
  "loadEventStart",
  "loadEventEnd",
];
const STEPS = [...EARLY_STEPS, ...LATER_STEPS];
const LEGACY_STEPS = ["navigationStart", "domLoading", ...STEPS];

const clock = Date.now;
let timeOrigin = 0;
const now = () => clock() - timeOrigin;

/** @type {Record<string, any>} */
const navigation = {
  name: "",
  entryType: "navigation",
  startTime: 0,
  duration: 0,
  initiatorType: "navigation",
  type: "navigate",
  redirectCount: 0,
  serverTiming: [],
  ...Object.fromEntries(STEPS.map((step) => [step, 0])),
};

class PerformanceNavigationTiming extends PerformanceEntry {}
class PerformanceMeasure extends PerformanceEntry {}

class PerformanceMark extends PerformanceEntry {
  /** @param {string} name */
  constructor(name, options = undefined) {
    requireArguments(arguments.length, 1);
    const { detail = null, startTime = now() } = toDictionary(options);
    const values = {
      name: `${name}`,
      entryType: "mark",
      startTime: timeOf(+startTime),
      duration: 0,
    };
    super(INTERNAL, { ...values, detail: cloneValue(detail) });
  }
}

/**
 * https://w3c.github.io/user-timing/#convert-a-mark-to-a-timestamp
 * @param {unknown} mark
 */
function timeOf(mark) {
  if (typeof mark === "number") {
    if (!(mark >= 0)) throw new TypeError("A time cannot be negative.");
    return mark;
  }
  const name = `${mark}`;
  if (LEGACY_STEPS.includes(name)) return navigation[name] ?? 0;
  const found = timeline.findLast((entry) => {
    const values = entrySlot.get(entry);
    return values.name === name && values.entryType === "mark";
  });
  if (!found) throw new DOMException(`The mark '${name}' does not exist.`, "SyntaxError");
  return entrySlot.get(found).startTime;
}

/** @param {PerformanceEntry} entry */
function record(entry) {
  if (timeline.push(entry) > MAX_ENTRIES) timeline.splice(1, MAX_ENTRIES / 2);
  return announce(entry);
}

/**
 * @param {unknown} name
 * @param {string} type
 */
function clearEntries(name, type) {
  const cleared = new Set(filterEntries(timeline, name, type));
  removeWhere(timeline, (entry) => cleared.has(entry));
}

/** Times since 1970, or 0 for a step that has not come. */
function legacyTimes() {
  const entries = LEGACY_STEPS.map((step) => {
    const hasCome = navigation[step] || !LATER_STEPS.includes(step);
    return [step, hasCome ? Math.round(timeOrigin + (navigation[step] ?? 0)) : 0];
  });
  return Object.fromEntries(entries);
}

class PerformanceTiming {
  constructor(token = /** @type {unknown} */ (undefined)) {
    requireInternal(token);
  }

  toJSON() {
    return legacyTimes();
  }
}

const NAVIGATION_TYPES = { TYPE_NAVIGATE: 0, TYPE_RELOAD: 1, TYPE_BACK_FORWARD: 2 };

class PerformanceNavigation {
  constructor(token = /** @type {unknown} */ (undefined)) {
    requireInternal(token);
  }

  get type() {
    return ["navigate", "reload", "back_forward"].indexOf(navigation.type);
  }

  get redirectCount() {
    return navigation.redirectCount;
  }
}

class Performance extends EventTarget {
  constructor(token = /** @type {unknown} */ (undefined)) {
    requireInternal(token);
    super();
  }

  get timeOrigin() {
    return timeOrigin;
  }

  get timing() {
    return sameObject(this, "timing", () => new PerformanceTiming(INTERNAL));
  }

  get navigation() {
    return sameObject(this, "navigation", () => new PerformanceNavigation(INTERNAL));
  }

  now() {
    return now();
  }

  /** @param {string} name */
  mark(name, options = undefined) {
    requireArguments(arguments.length, 1);
    return record(new PerformanceMark(name, options));
  }

  /**
   * https://w3c.github.io/user-timing/#measure-method
   * @param {string} name
   */
  measure(name, startOrOptions = /** @type {any} */ (undefined), endMark = undefined) {
    requireArguments(arguments.length, 1);
    const options =
      typeof startOrOptions === "object" ? toDictionary(startOrOptions) : { start: startOrOptions };
    const { start, end = endMark, duration, detail = null } = options;
    let from = start === undefined ? 0 : timeOf(start);
    let to = end === undefined ? now() : timeOf(end);
    if (duration !== undefined) {
      if ((start === undefined) === (end === undefined)) {
        throw new TypeError("A duration needs either a start or an end.");
      }
      if (end === undefined) to = from + Number(duration);
      else from = to - Number(duration);
    }
    const values = { name: `${name}`, entryType: "measure", startTime: from, duration: to - from };
    return record(new PerformanceMeasure(INTERNAL, { ...values, detail: cloneValue(detail) }));
  }

  clearMarks(name = undefined) {
    clearEntries(name, "mark");
  }

  clearMeasures(name = undefined) {
    clearEntries(name, "measure");
  }

  // No resource is timed, so their buffer is always empty.
  clearResourceTimings() {}

  setResourceTimingBufferSize() {}

  toJSON() {
    return { timeOrigin, timing: legacyTimes() };
  }
}

onStart(() => {
  timeOrigin = op.timeOrigin();
  navigation.name = op.clientUrl();
  timeline[0] = new PerformanceNavigationTiming(INTERNAL, navigation);
});

hooks.markNavigation = (step, type) => {
  Object.assign(navigation, { [step]: now(), type: type ?? navigation.type });
  if (step !== "loadEventEnd") return;
  navigation.duration = navigation[step];
  announce(timeline[0]);
};

expose({ Performance, PerformanceMark, PerformanceMeasure, PerformanceNavigation });
expose({ PerformanceNavigationTiming, PerformanceTiming });
defineConstants(PerformanceNavigation, NAVIGATION_TYPES);
includeEntryQueries(Performance.prototype, () => timeline);
showMembers(PerformanceMark.prototype, entrySlot.get, ["detail"]);
showMembers(PerformanceMeasure.prototype, entrySlot.get, ["detail"]);
showMembers(PerformanceTiming.prototype, legacyTimes, LEGACY_STEPS);
showMembers(PerformanceNavigationTiming.prototype, entrySlot.get, [
  "initiatorType",
  "type",
  "redirectCount",
  "serverTiming",
  ...STEPS,
]);
defineSingleton("performance", () => new Performance(INTERNAL));
