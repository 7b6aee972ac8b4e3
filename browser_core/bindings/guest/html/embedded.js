// https://html.spec.whatwg.org/multipage/embedded-content.html. Nothing embedded is fetched or drawn:
// an image reports as loaded, and media and canvas contexts fail as unsupported ones do.

import { fireEvent } from "../dom/event-target.js";
import { idOf } from "../dom/wrappers.js";
import { noteAskedFor } from "../gaps.js";
import { op } from "../kernel.js";
import { queueTask } from "../tasks.js";
import {
  defineConstants,
  expose,
  INTERNAL,
  include,
  requireArguments,
  requireInternal,
  sameObject,
} from "../webidl/index.js";
import { defineElement, defineFactory } from "./html-element.js";
import { CROSS_ORIGIN, FETCH_PRIORITY, LOADING, REFERRER_POLICY } from "./keywords.js";
import {
  BOOLEAN,
  enumerated,
  NULL_AS_EMPTY,
  STRING,
  setString,
  toDouble,
  tokens,
  URL_STRING,
  unsigned,
} from "./reflection.js";

/** @import { Reflection } from "./reflection.js" */

const NativePromise = Promise;
const SANDBOX_FLAGS = `downloads forms modals orientation-lock pointer-lock popups
  popups-to-escape-sandbox presentation same-origin scripts top-navigation
  top-navigation-by-user-activation`.replace(/(?:^|\s+)/g, " allow-");
const MEDIA_ERR_SRC_NOT_SUPPORTED = 4;
const NETWORK_NO_SOURCE = 3;
const NO_PLAYBACK = "This browser does not play audio or video.";

/** @type {Reflection} */
const CURRENT_SOURCE = { get: (id) => op.currentSource(id) };

/** @param {number} id */
const hasReported = (id) => op.currentSource(id) !== "" && !op.isSourcePending(id);

/** @type {(id: number, name: string) => number} */
const naturalSize = (id, name) =>
  hasReported(id) ? op.naturalImageSize(id)[name === "width" ? 0 : 1] : 0;

const SIZE = unsigned();

defineElement("HTMLIFrameElement", "iframe", {
  "align allow frameBorder height name scrolling srcdoc width": STRING,
  allowFullscreen: BOOLEAN,
  loading: LOADING,
  "longDesc src": URL_STRING,
  "marginHeight marginWidth": NULL_AS_EMPTY,
  referrerPolicy: REFERRER_POLICY,
  sandbox: tokens(SANDBOX_FLAGS.trim()),
});

const HTMLImageElement = defineElement("HTMLImageElement", "img", {
  "align alt name sizes srcset useMap": STRING,
  border: NULL_AS_EMPTY,
  complete: { get: (id) => !op.isSourcePending(id) },
  crossOrigin: CROSS_ORIGIN,
  currentSrc: CURRENT_SOURCE,
  decoding: enumerated("sync async auto", "auto"),
  fetchPriority: FETCH_PRIORITY,
  "height width": {
    get: (id, name) =>
      op.plainAttribute(id, name) === null ? naturalSize(id, name) : SIZE.get(id, name, null),
    set: SIZE.set,
  },
  "hspace vspace": SIZE,
  isMap: BOOLEAN,
  loading: LOADING,
  "longDesc lowsrc src": URL_STRING,
  "naturalHeight=height naturalWidth=width": { get: naturalSize },
  referrerPolicy: REFERRER_POLICY,
});

include(HTMLImageElement.prototype, {
  decode() {
    return new NativePromise((resolve, reject) => {
      const id = idOf(this);
      queueTask(() => {
        if (op.currentSource(id)) resolve(undefined);
        else reject(new DOMException("The image has no source.", "EncodingError"));
      });
    });
  },
});

defineFactory("Image", "img", (id, width, height) => {
  if (width !== undefined) setString(id, "width", width >>> 0);
  if (height !== undefined) setString(id, "height", height >>> 0);
});

const HTMLCanvasElement = defineElement("HTMLCanvasElement", "canvas", {
  height: unsigned(150),
  width: unsigned(300),
});

include(HTMLCanvasElement.prototype, {
  /** @param {string} contextId */
  getContext(contextId) {
    requireArguments(arguments.length, 1);
    noteAskedFor(`canvas.${contextId}`);
    return null;
  },
});

class MediaError {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
  }

  get code() {
    return MEDIA_ERR_SRC_NOT_SUPPORTED;
  }

  get message() {
    return NO_PLAYBACK;
  }
}

/** Always empty, since no media loads. */
class TimeRanges {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
  }

  get length() {
    return 0;
  }

  start() {
    throw new DOMException("There are no ranges.", "IndexSizeError");
  }

  end() {
    throw new DOMException("There are no ranges.", "IndexSizeError");
  }
}

expose({ MediaError, TimeRanges });
defineConstants(MediaError, {
  MEDIA_ERR_ABORTED: 1,
  MEDIA_ERR_NETWORK: 2,
  MEDIA_ERR_DECODE: 3,
  MEDIA_ERR_SRC_NOT_SUPPORTED,
});

/**
 * A setting of the player, which keeps its value though nothing plays.
 * @param {(id: number) => unknown} initial
 * @param {(value: any) => unknown} convert
 * @param {string} [eventType]
 * @returns {Reflection}
 */
function playerSetting(initial, convert, eventType) {
  /** @type {(id: number, name: string, element: object) => { value: unknown }} */
  const setting = (id, name, element) => sameObject(element, name, () => ({ value: initial(id) }));
  return {
    get: (id, name, element) => setting(id, name, element).value,
    set(id, name, value, element) {
      const held = setting(id, name, element);
      const old = held.value;
      held.value = convert(value);
      if (eventType && held.value !== old) queueTask(() => fireEvent(element, eventType));
    },
  };
}

/** @param {unknown} value */
function toVolume(value) {
  const volume = toDouble(value);
  if (volume >= 0 && volume <= 1) return volume;
  throw new DOMException("The volume is not from 0 to 1.", "IndexSizeError");
}

const HTMLMediaElement = defineElement("HTMLMediaElement", "", {
  "autoplay controls defaultMuted=muted loop": BOOLEAN,
  crossOrigin: CROSS_ORIGIN,
  currentSrc: CURRENT_SOURCE,
  "buffered played seekable": { get: () => new TimeRanges(INTERNAL) },
  currentTime: playerSetting(() => 0, toDouble),
  "defaultPlaybackRate playbackRate": playerSetting(() => 1, toDouble, "ratechange"),
  duration: { get: () => Number.NaN },
  "ended seeking": { get: () => false },
  error: {
    get: (id, name, element) =>
      hasReported(id) ? sameObject(element, name, () => new MediaError(INTERNAL)) : null,
  },
  muted: playerSetting((id) => op.plainAttribute(id, "muted") !== null, Boolean, "volumechange"),
  networkState: { get: (id) => (op.currentSource(id) ? NETWORK_NO_SOURCE : 0) },
  paused: { get: () => true },
  preload: enumerated("none metadata auto", "metadata", "metadata", "auto"),
  readyState: { get: () => 0 },
  src: URL_STRING,
  volume: playerSetting(() => 1, toVolume, "volumechange"),
});

defineConstants(HTMLMediaElement, {
  ...{ NETWORK_EMPTY: 0, NETWORK_IDLE: 1, NETWORK_LOADING: 2, NETWORK_NO_SOURCE },
  ...{ HAVE_NOTHING: 0, HAVE_METADATA: 1, HAVE_CURRENT_DATA: 2 },
  ...{ HAVE_FUTURE_DATA: 3, HAVE_ENOUGH_DATA: 4 },
});

include(HTMLMediaElement.prototype, {
  /** @param {string} _type */
  canPlayType(_type) {
    requireArguments(arguments.length, 1);
    return "";
  },
  load() {
    op.reloadSource(idOf(this));
  },
  play() {
    return NativePromise.reject(new DOMException(NO_PLAYBACK, "NotSupportedError"));
  },
  // Media is always paused already.
  pause() {},
});

defineElement("HTMLAudioElement", "audio", {}, { Parent: HTMLMediaElement });
defineElement(
  "HTMLVideoElement",
  "video",
  {
    "height width": unsigned(),
    playsInline: BOOLEAN,
    poster: URL_STRING,
    "videoHeight videoWidth": { get: () => 0 },
  },
  { Parent: HTMLMediaElement },
);
defineElement("HTMLTrackElement", "track", {
  default: BOOLEAN,
  kind: enumerated("subtitles captions descriptions chapters metadata", "subtitles", "metadata"),
  "label srclang": STRING,
  src: URL_STRING,
});

defineFactory("Audio", "audio", (id, source) => {
  setString(id, "preload", "auto");
  if (source !== undefined) setString(id, "src", source);
});
