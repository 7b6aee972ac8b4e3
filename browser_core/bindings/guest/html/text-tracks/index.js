// https://html.spec.whatwg.org/multipage/media.html#timed-text-tracks
//
// No cue is drawn, so a track exists, and is fetched, only once a script asks for it or listens.

import { defineEvent, Event } from "../../dom/event.js";
import { defineEventHandlers } from "../../dom/event-handlers.js";
import { EventTarget, fireEvent } from "../../dom/event-target.js";
import { idOf, wrap } from "../../dom/wrappers.js";
import { hooks, op, realm } from "../../kernel.js";
import { defineSlot } from "../../slots.js";
import { clearTimer, queueTask, setTimer } from "../../tasks.js";
import {
  defineConstants,
  include,
  interfaces,
  sameObject,
  toEnumeration,
} from "../../webidl/index.js";
import { defineRecord } from "../../webidl/members.js";
import { defineElement, isHTML } from "../html-element.js";
import { BOOLEAN, enumerated, STRING, URL_STRING } from "../reflection.js";
import { cueSlot, defineList, VTTCue } from "./cues.js";
import { parseWebVtt } from "./webvtt.js";

/**
 * @typedef {object} Track
 * @property {any} element Null for one that a script added.
 * @property {any} media Null for that of an element, whose parent it is.
 * @property {{ id: string, kind: string, label: string, srclang: string }} description
 * @property {string} mode
 * @property {number} readyState
 * @property {any[]} cues
 * @property {any[]} activeCues
 */

const { fetch } = realm.global;
const { addEventListener } = EventTarget.prototype;
const KINDS = ["subtitles", "captions", "descriptions", "chapters", "metadata"];
const MODES = ["disabled", "hidden", "showing"];
const STATES = { NONE: 0, LOADING: 1, LOADED: 2, ERROR: 3 };

/** @type {import("../../slots.js").Slot<Track>} */
const trackSlot = defineSlot("TextTrack");
const textTrack = defineRecord("TextTrack", {}, EventTarget);
const cueList = defineList("TextTrackCueList", "getCueById");
const trackList = defineList("TextTrackList", "getTrackById", EventTarget);
const TrackEvent = defineEvent("TrackEvent", Event, { track: null });
defineEventHandlers(textTrack.prototype, ["cuechange"]);
defineEventHandlers(trackList.prototype, ["addtrack", "change", "removetrack"]);

/** @type {(values: Pick<Track, "element" | "media" | "description"> & Partial<Track>) => any} */
function createTrack(values) {
  const track = textTrack.create();
  trackSlot.set(track, { mode: "disabled", readyState: 0, cues: [], activeCues: [], ...values });
  return track;
}

/** @param {any} element */
function trackOf(element) {
  const track = sameObject(element, "track", () =>
    createTrack({ element, media: null, description: element }),
  );
  if (element.default && mediaOf(track)) {
    sameObject(element, "automatic selection", () => {
      const mode = ["subtitles", "captions"].includes(element.kind) ? "showing" : "hidden";
      if (trackSlot.get(track).mode === "disabled") setMode(track, mode);
      return true;
    });
  }
  return track;
}

/** @param {object} track */
function mediaOf(track) {
  const { element, media } = trackSlot.get(track);
  return media ?? (isHTML(element.parentNode, "audio", "video") ? element.parentNode : null);
}

/** @param {any} media */
const clockOf = (media) =>
  sameObject(media, "text track clock", () => {
    for (const type of ["playing", "timeupdate"]) {
      addEventListener.call(media, type, () => marchOn(media), true);
    }
    return { added: /** @type {object[]} */ ([]), timer: 0 };
  });

/** @param {any} media */
function tracksOf(media) {
  const elements = [...media.children].filter((each) => isHTML(each, "track"));
  return [...elements.map(trackOf), ...clockOf(media).added];
}

/** @param {any} media */
const listOf = (media) =>
  sameObject(media, "textTracks", () => trackList.create(() => tracksOf(media)));

/** @type {(track: object, mode: string) => void} */
function setMode(track, mode) {
  const state = trackSlot.get(track);
  if (mode === state.mode) return;
  state.mode = mode;
  if (mode === "disabled") state.activeCues = [];
  queueTask(() => {
    const media = mediaOf(track);
    if (media === null) return;
    fireEvent(listOf(media), "change");
    if (state.mode !== "disabled" && state.readyState === STATES.NONE) load(track);
    marchOn(media);
  });
}

/**
 * https://html.spec.whatwg.org/multipage/media.html#start-the-track-processing-model
 * @param {object} track
 */
async function load(track) {
  const state = trackSlot.get(track);
  const { element } = state;
  const { crossOrigin } = mediaOf(track);
  state.readyState = STATES.LOADING;
  const options = {
    mode: crossOrigin === null ? "same-origin" : "cors",
    credentials: crossOrigin === "use-credentials" ? "include" : "same-origin",
  };
  const response = element.src && (await fetch(element.src, options).catch(() => null));
  const cues = response?.ok ? parseWebVtt(await response.text().catch(() => "")) : null;
  for (const { id, start, end, text } of cues ?? []) {
    const cue = new VTTCue(start, end, text);
    Object.assign(cueSlot.get(cue), { id, track });
    state.cues.push(cue);
  }
  state.cues.sort(inCueOrder);
  state.readyState = cues ? STATES.LOADED : STATES.ERROR;
  fireEvent(element, cues ? "load" : "error");
  if (mediaOf(track)) marchOn(mediaOf(track));
}

/** @type {(a: any, b: any) => number} */
const inCueOrder = (a, b) => a.startTime - b.startTime || b.endTime - a.endTime;

/**
 * https://html.spec.whatwg.org/multipage/media.html#time-marches-on
 * @param {any} media
 */
function marchOn(media) {
  const clock = clockOf(media);
  const { currentTime: now, paused, playbackRate, readyState } = op.mediaState(idOf(media));
  if (readyState === 0 || (paused && now === 0 && !op.mediaState(idOf(media)).playedUntil)) return;
  let next = Number.POSITIVE_INFINITY;
  for (const track of tracksOf(media)) {
    const state = trackSlot.get(track);
    if (state.mode === "disabled") continue;
    /** @type {any[]} */
    const active = [];
    for (const cue of state.cues) {
      const { startTime, endTime } = cueSlot.get(cue);
      if (endTime > now) next = Math.min(next, startTime > now ? startTime : endTime);
      if (startTime <= now && now < endTime) active.push(cue);
    }
    const left = state.activeCues.filter((cue) => !active.includes(cue));
    const entered = active.filter((cue) => !state.activeCues.includes(cue));
    state.activeCues = active;
    if (!paused && left.some((cue) => cue.pauseOnExit)) op.commandMedia(idOf(media), "pause");
    for (const cue of left) queueTask(() => fireEvent(cue, "exit"));
    for (const cue of entered) queueTask(() => fireEvent(cue, "enter"));
    if (left.length + entered.length === 0) continue;
    for (const target of [track, state.element].filter(Boolean)) {
      queueTask(() => fireEvent(target, "cuechange"));
    }
  }
  clearTimer(clock.timer);
  const waitMs = (1000 * (next - now)) / playbackRate;
  if (!paused && Number.isFinite(waitMs)) clock.timer = setTimer(() => marchOn(media), waitMs + 1);
}

/** @type {(track: object, name: "cues" | "activeCues") => object | null} */
function cuesOf(track, name) {
  const state = trackSlot.get(track);
  if (state.mode === "disabled") return null;
  return sameObject(track, name, () => cueList.create(() => state[name]));
}

/** @type {(track: object, cue: object) => void} */
function removeCue(track, cue) {
  const state = trackSlot.get(track);
  state.cues = state.cues.filter((each) => each !== cue);
  state.activeCues = state.activeCues.filter((each) => each !== cue);
  cueSlot.get(cue).track = null;
}

include(textTrack.prototype, {
  get id() {
    return trackSlot.get(this).description.id;
  },
  get kind() {
    return trackSlot.get(this).description.kind;
  },
  get label() {
    return trackSlot.get(this).description.label;
  },
  get language() {
    return trackSlot.get(this).description.srclang;
  },
  get mode() {
    return trackSlot.get(this).mode;
  },
  set mode(value) {
    if (MODES.includes(`${value}`)) setMode(this, `${value}`);
  },
  get cues() {
    return cuesOf(this, "cues");
  },
  get activeCues() {
    return cuesOf(this, "activeCues");
  },
  /** @param {object} cue */
  addCue(cue) {
    const owner = cueSlot.get(cue).track;
    if (owner) removeCue(owner, cue);
    cueSlot.get(cue).track = this;
    const { cues } = trackSlot.get(this);
    cues.splice(cues.findLastIndex((each) => inCueOrder(each, cue) <= 0) + 1, 0, cue);
  },
  /** @param {object} cue */
  removeCue(cue) {
    if (cueSlot.get(cue).track !== this) {
      throw new DOMException("The cue is not in this track.", "NotFoundError");
    }
    removeCue(this, cue);
  },
});

include(interfaces.HTMLMediaElement.prototype, {
  get textTracks() {
    tracksOf(this);
    return listOf(this);
  },
  /** @param {string} kind */
  addTextTrack(kind, label = "", language = "") {
    const names = { id: "", label: `${label}`, srclang: `${language}` };
    const description = { ...names, kind: toEnumeration(kind, KINDS) };
    const readyState = STATES.LOADED;
    const track = createTrack({
      element: null,
      media: this,
      description,
      mode: "hidden",
      readyState,
    });
    clockOf(this).added.push(track);
    queueTask(() => fireEvent(listOf(this), "addtrack", TrackEvent, { track }));
    return track;
  },
});

const HTMLTrackElement = defineElement("HTMLTrackElement", "track", {
  default: BOOLEAN,
  kind: enumerated(KINDS.join(" "), "subtitles", "metadata"),
  "label srclang": STRING,
  readyState: { get: (_id, _name, element) => trackSlot.get(trackOf(element)).readyState },
  src: URL_STRING,
  track: { get: (_id, _name, element) => trackOf(element) },
});
defineConstants(HTMLTrackElement, STATES);

hooks.startTextTrack = (id) => void trackOf(wrap(id));
