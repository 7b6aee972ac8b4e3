// https://drafts.csswg.org/cssom-view/#the-mediaquerylist-interface

import { defineEvent, Event } from "../dom/event.js";
import { defineEventHandlers } from "../dom/event-handlers.js";
import { EventTarget, fireEvent } from "../dom/event-target.js";
import { hooks, op } from "../kernel.js";
import { expose, INTERNAL, include, requireArguments, requireInternal } from "../webidl/index.js";

const { addEventListener, removeEventListener } = EventTarget.prototype;

const MediaQueryListEvent = defineEvent("MediaQueryListEvent", Event, {
  media: "",
  matches: false,
});

/** The most lists that hear of changes: pages also call `matchMedia` in loops, for the answer. */
const MAX_WATCHED = 1000;

/** @type {MediaQueryList[]} */
const watched = [];

class MediaQueryList extends EventTarget {
  #text;
  #matched;

  /** @param {unknown} token */
  constructor(token = undefined, text = "") {
    requireInternal(token);
    super();
    this.#text = text;
    this.#matched = op.mediaMatches(text);
  }

  get media() {
    return op.parseMediaQueries(this.#text).join(", ");
  }

  get matches() {
    return op.mediaMatches(this.#text);
  }

  /** @param {any} callback */
  addListener(callback) {
    addEventListener.call(this, "change", callback);
  }

  /** @param {any} callback */
  removeListener(callback) {
    removeEventListener.call(this, "change", callback);
  }

  static {
    hooks.evaluateMediaQueries = () => {
      for (const list of [...watched]) {
        const matches = op.mediaMatches(list.#text);
        if (matches === list.#matched) continue;
        list.#matched = matches;
        const media = op.parseMediaQueries(list.#text).join(", ");
        fireEvent(list, "change", MediaQueryListEvent, { media, matches });
      }
    };
  }
}
defineEventHandlers(MediaQueryList.prototype, ["change"]);
expose({ MediaQueryList });

include(globalThis, {
  /** @param {string} query */
  matchMedia(query) {
    requireArguments(arguments.length, 1);
    const list = new MediaQueryList(INTERNAL, `${query}`);
    if (watched.length === 0) op.watchViewport();
    if (watched.length < MAX_WATCHED) watched.push(list);
    return list;
  },
});
