// https://html.spec.whatwg.org/multipage/media.html#texttrackcue

import { defineEventHandlers } from "../../dom/event-handlers.js";
import { EventTarget } from "../../dom/event-target.js";
import { defineLegacyObject } from "../../dom/legacy-objects.js";
import { defineSlot } from "../../slots.js";
import {
  defineIndexedIterator,
  expose,
  INTERNAL,
  include,
  requireArguments,
  requireInternal,
} from "../../webidl/index.js";
import { defineRecord } from "../../webidl/members.js";
import { toDouble } from "../reflection.js";

/** @type {import("../../slots.js").Slot<Record<string, any>>} */
export const cueSlot = defineSlot("TextTrackCue");

/** @param {unknown} value */
const toText = (value) => `${value}`;
/** @param {unknown} value */
const toNumberOrAuto = (value) => (value === "auto" ? value : toDouble(value));

const COMMON = { id: toText, startTime: toDouble, endTime: Number, pauseOnExit: Boolean };
const OF_WEBVTT = {
  ...{ text: toText, align: toText, vertical: toText, snapToLines: Boolean },
  ...{ line: toNumberOrAuto, position: toNumberOrAuto, size: toDouble },
};
const DEFAULTS = {
  ...{ track: null, id: "", pauseOnExit: false, align: "center", vertical: "", snapToLines: true },
  ...{ line: "auto", position: "auto", size: 100 },
};

class TextTrackCue extends EventTarget {
  constructor(token = /** @type {unknown} */ (undefined)) {
    requireInternal(token);
    super();
  }

  get track() {
    return cueSlot.get(this).track;
  }
}

export class VTTCue extends TextTrackCue {
  /**
   * @param {number} start
   * @param {number} end
   * @param {string} text
   */
  constructor(start, end, text) {
    requireArguments(arguments.length, 3);
    super(INTERNAL);
    cueSlot.set(this, { ...DEFAULTS, startTime: toDouble(start), endTime: +end, text: `${text}` });
  }
}

/** @type {(prototype: object, members: Record<string, (value: any) => unknown>) => void} */
function defineMembers(prototype, members) {
  for (const [name, convert] of Object.entries(members)) {
    include(prototype, {
      /** @returns {unknown} */
      get [name]() {
        return cueSlot.get(this)[name];
      },
      set [name](/** @type {unknown} */ value) {
        cueSlot.get(this)[name] = convert(value);
      },
    });
  }
}

expose({ TextTrackCue, VTTCue });
defineMembers(TextTrackCue.prototype, COMMON);
defineMembers(VTTCue.prototype, OF_WEBVTT);
defineEventHandlers(TextTrackCue.prototype, ["enter", "exit"]);

/**
 * Exposes a live list of things that have ids.
 * @param {string} name
 * @param {string} finder The name of the method that finds one.
 * @param {any} [Parent]
 */
export function defineList(name, finder, Parent = Object) {
  /** @type {import("../../slots.js").Slot<() => { id: string }[]>} */
  const slot = defineSlot(name);
  const { prototype, create } = defineRecord(name, {}, Parent);
  const decorate = defineLegacyObject(slot, {
    length: (items) => items().length,
    item: (items, index) => items()[index],
  });
  include(prototype, {
    get length() {
      return slot.get(this)().length;
    },
    [finder](/** @type {string} */ id) {
      return (
        (`${id}` &&
          slot
            .get(this)()
            .find((each) => each.id === `${id}`)) ||
        null
      );
    },
  });
  defineIndexedIterator(prototype);
  return { prototype, create: (/** @type {() => any[]} */ items) => decorate(create(), items) };
}
