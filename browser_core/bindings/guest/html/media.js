// https://html.spec.whatwg.org/multipage/media.html#htmlmediaelement

import { idOf } from "../dom/wrappers.js";
import { engine, hooks, op, sharedValue } from "../kernel.js";
import { defineConstants, include, interfaces, requireArguments } from "../webidl/index.js";
import { sameObject } from "../webidl/index.js";
import { defineRecord, valuesSlot } from "../webidl/members.js";
import { defineElement, defineFactory } from "./html-element.js";
import { CROSS_ORIGIN } from "./keywords.js";
import { BOOLEAN, enumerated, setString, toDouble, URL_STRING, unsigned } from "./reflection.js";

/** @import { Reflection } from "./reflection.js" */

const NativePromise = Promise;
const REASONS = {
  AbortError: "The play() request was interrupted by a pause or a new load.",
  NotSupportedError: "The element has no supported source.",
};

/** @type {Map<number, PromiseWithResolvers<undefined>[]>} */
const playPromises = sharedValue("play promises", () => new Map());

const mediaError = defineRecord("MediaError", { code: 4, message: REASONS.NotSupportedError });
defineConstants(interfaces.MediaError, {
  MEDIA_ERR_ABORTED: 1,
  MEDIA_ERR_NETWORK: 2,
  MEDIA_ERR_DECODE: 3,
  MEDIA_ERR_SRC_NOT_SUPPORTED: 4,
});

const timeRanges = defineRecord("TimeRanges", { length: null });

/** @type {(ranges: object, index: number) => number} */
function endOf(ranges, index) {
  const { length, end } = valuesSlot.get(ranges);
  if (index >>> 0 >= length) throw new DOMException("There is no such range.", "IndexSizeError");
  return end;
}

include(timeRanges.prototype, {
  /** @param {number} index */
  start(index) {
    endOf(this, index);
    return 0;
  },
  /** @param {number} index */
  end(index) {
    return endOf(this, index);
  },
});

/** @param {number} end */
const rangeUpTo = (end) => timeRanges.create({ length: end > 0 ? 1 : 0, end });

/** @type {(name: string, set?: (id: number, value: any) => void) => Record<string, Reflection>} */
const state = (name, set) => ({
  [name]: { get: (id) => op.mediaState(id)[name], set: set && ((id, _, value) => set(id, value)) },
});

/**
 * Waits for metadata that is overdue, which may take several requests: see `html/media/loading.py`.
 * @param {number} id
 */
function loaded(id) {
  for (let fetchId = op.beginWaitingForMedia(id); fetchId; fetchId = op.beginWaitingForMedia(id)) {
    engine.suspend();
    op.endWaiting(fetchId);
  }
  return id;
}

/** @type {(name: string) => Record<string, Reflection>} */
const metadata = (name) => ({ [name]: { get: (id) => op.mediaState(loaded(id))[name] } });

const HTMLMediaElement = defineElement("HTMLMediaElement", "", {
  "autoplay controls defaultMuted=muted loop": BOOLEAN,
  "buffered seekable": { get: (id) => rangeUpTo(op.mediaDuration(id)) },
  crossOrigin: CROSS_ORIGIN,
  duration: { get: (id) => op.mediaDuration(loaded(id)) },
  error: {
    get: (id, name, element) =>
      op.mediaState(id).hasFailed ? sameObject(element, name, () => mediaError.create()) : null,
  },
  played: { get: (id) => rangeUpTo(op.mediaState(id).playedUntil) },
  preload: enumerated("none metadata auto", "metadata", "metadata", "auto"),
  src: URL_STRING,
  ...state("currentSrc"),
  ...state("currentTime", (id, time) => op.seekMedia(id, toDouble(time))),
  ...state("defaultPlaybackRate", (id, rate) => op.setMediaRate(id, toDouble(rate), true)),
  ...state("ended"),
  ...state("muted", (id, muted) => op.setMediaVolume(id, op.mediaState(id).volume, !!muted)),
  ...state("networkState"),
  ...state("paused"),
  ...state("playbackRate", (id, rate) => op.setMediaRate(id, toDouble(rate), false)),
  ...metadata("readyState"),
  ...state("seeking"),
  ...state("volume", (id, level) =>
    op.setMediaVolume(id, toDouble(level), op.mediaState(id).muted),
  ),
});

defineConstants(HTMLMediaElement, {
  ...{ NETWORK_EMPTY: 0, NETWORK_IDLE: 1, NETWORK_LOADING: 2, NETWORK_NO_SOURCE: 3 },
  ...{ HAVE_NOTHING: 0, HAVE_METADATA: 1, HAVE_CURRENT_DATA: 2 },
  ...{ HAVE_FUTURE_DATA: 3, HAVE_ENOUGH_DATA: 4 },
});

include(HTMLMediaElement.prototype, {
  /** @param {string} type */
  canPlayType(type) {
    requireArguments(arguments.length, 1);
    return op.canPlayType(`${type}`);
  },
  load() {
    op.commandMedia(idOf(this), "load");
  },
  play() {
    const id = idOf(this);
    op.commandMedia(id, "play");
    /** @type {PromiseWithResolvers<undefined>} */
    const playing = NativePromise.withResolvers();
    playPromises.set(id, [...(playPromises.get(id) ?? []), playing]);
    return playing.promise;
  },
  pause() {
    op.commandMedia(idOf(this), "pause");
  },
});

hooks.settlePlaying = (id, count, outcome) => {
  const pending = playPromises.get(id) ?? [];
  for (const { resolve, reject } of pending.splice(0, count)) {
    if (outcome === "played") resolve(undefined);
    else reject(new DOMException(REASONS[outcome], outcome));
  }
  if (pending.length === 0) playPromises.delete(id);
};

defineElement("HTMLAudioElement", "audio", {}, { Parent: HTMLMediaElement });
defineElement(
  "HTMLVideoElement",
  "video",
  {
    "height width": unsigned(),
    playsInline: BOOLEAN,
    poster: URL_STRING,
    ...metadata("videoHeight"),
    ...metadata("videoWidth"),
  },
  { Parent: HTMLMediaElement },
);

defineFactory("Audio", "audio", (id, source) => {
  setString(id, "preload", "auto");
  if (source !== undefined) setString(id, "src", source);
});
