// https://drafts.csswg.org/web-animations-1/#the-animation-interface
//
// Python keeps the time and the state, and signals what promises and events have to follow.

import { defineEvent, Event } from "../dom/event.js";
import { defineEventHandlers } from "../dom/event-handlers.js";
import { EventTarget, fireEvent } from "../dom/event-target.js";
import { holdHandle } from "../dom/handles.js";
import { anyNodeListens, hasListener } from "../dom/listeners.js";
import { idOf } from "../dom/wrappers.js";
import { hooks, op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { queueTask } from "../tasks.js";
import {
  expose,
  INTERNAL,
  include,
  interfaces,
  isObject,
  requireInternal,
  toDictionary,
} from "../webidl/index.js";
import { effectSlot, KeyframeEffect, wrapEffect } from "./keyframe-effect.js";
import { toDouble } from "./keyframes.js";

const { then } = Promise.prototype;
const resolved = Promise.resolve();

/** @param {unknown} value */
const elapsedTime = (value) => toDouble(value ?? 0);

defineEvent("AnimationEvent", Event, { animationName: "", elapsedTime, pseudoElement: "" });
defineEvent("TransitionEvent", Event, { propertyName: "", elapsedTime, pseudoElement: "" });
const PlaybackEvent = defineEvent("AnimationPlaybackEvent", Event, {
  currentTime: null,
  timelineTime: null,
});

/** @param {string[]} types */
hooks.typesListenedTo = (types) =>
  types.filter((type) => hasListener(globalThis, type) || anyNodeListens(type));

/** @type {import("../slots.js").Slot<number>} */
const originSlot = defineSlot("AnimationTimeline");

class AnimationTimeline {
  /** @param {unknown} token */
  constructor(token = undefined) {
    requireInternal(token);
  }

  get currentTime() {
    return op.timelineTime() - originSlot.get(this);
  }
}

class DocumentTimeline extends AnimationTimeline {
  /** @param {unknown} options */
  constructor(options = undefined) {
    super(INTERNAL);
    originSlot.set(this, toDouble(toDictionary(options).originTime ?? 0));
  }
}
const documentTimeline = new DocumentTimeline();

/**
 * @typedef {object} AnimationState
 * @property {import("../dom/handles.js").Handle} handle
 * @property {string} id
 * @property {string} name Of its keyframes or its property, if a style made it.
 * @property {object | null} effect
 * @property {object | null} timeline
 * @property {PromiseWithResolvers<object>} ready
 * @property {PromiseWithResolvers<object>} finished
 */

/** @type {import("../slots.js").Slot<AnimationState>} */
const animationSlot = defineSlot("Animation");

/** @type {Map<number, WeakRef<object>>} */
const byNumber = new Map();
/** @type {FinalizationRegistry<number>} */
const finalizer = new FinalizationRegistry((number) => {
  if (byNumber.get(number)?.deref() === undefined) byNumber.delete(number);
});
/** Those that may yet have something to tell their listeners. */
const underWay = new Set();

/**
 * @param {object} animation
 * @param {[handle: number, number: number]} names
 * @param {object | null} timeline
 */
function adopt(animation, [handle, number], timeline) {
  /** @type {AnimationState} */
  const state = {
    ...{ handle: holdHandle(handle), id: "", name: "", effect: null, timeline },
    ...{ ready: Promise.withResolvers(), finished: Promise.withResolvers() },
  };
  state.ready.resolve(animation);
  animationSlot.set(animation, state);
  byNumber.set(number, new WeakRef(animation));
  finalizer.register(animation, number);
  return state;
}

/** @param {PromiseWithResolvers<object>} pending */
function abort({ promise, reject }) {
  then.call(promise, undefined, () => {});
  reject(new DOMException("The animation was cancelled.", "AbortError"));
}

/** @type {Record<string, (state: AnimationState, animation: object) => unknown>} */
const SIGNALS = {
  unready: (state) => (state.ready = Promise.withResolvers()),
  ready: (state, animation) => state.ready.resolve(animation),
  "abort ready"(state, animation) {
    abort(state.ready);
    state.ready = Promise.withResolvers();
    state.ready.resolve(animation);
  },
  unfinished: (state) => (state.finished = Promise.withResolvers()),
  finishing: (_, animation) => then.call(resolved, () => command(animation, "announce_finish")),
  finish: (state, animation) => state.finished.resolve(animation),
  cancel(state) {
    abort(state.finished);
    state.finished = Promise.withResolvers();
  },
  remove() {},
  rest: (_, animation) => underWay.delete(animation),
};

function followSignals() {
  for (const [number, signal, currentTime, timelineTime] of op.takeAnimationSignals()) {
    const animation = byNumber.get(number)?.deref();
    if (animation === undefined) continue;
    SIGNALS[signal](animationSlot.get(animation), animation);
    if (["finish", "cancel", "remove"].includes(signal)) {
      const init = { currentTime: signal === "cancel" ? null : currentTime, timelineTime };
      queueTask(() => fireEvent(animation, signal, PlaybackEvent, init));
    }
  }
}
hooks.followAnimations = followSignals;

/**
 * @param {object} animation
 * @param {(handle: AnimationState["handle"]) => void} perform
 */
function change(animation, perform) {
  perform(animationSlot.get(animation).handle);
  underWay.add(animation);
  followSignals();
}

/**
 * @param {object} animation
 * @param {Parameters<typeof op.commandAnimation>[2]} name
 */
function command(animation, name) {
  change(animation, (handle) => op.commandAnimation(...handle, name));
}

/**
 * @param {object} animation
 * @param {Parameters<typeof op.adjustAnimation>[2]} name
 * @param {unknown} value
 */
function adjust(animation, name, value) {
  const number = value === null || value === undefined ? null : toDouble(value);
  change(animation, (handle) => op.adjustAnimation(...handle, name, number));
}

/**
 * @param {object} animation
 * @param {object | null} effect
 */
function setEffect(animation, effect) {
  const state = animationSlot.get(animation);
  const wanted = effect === null ? null : effectSlot.get(effect);
  const former = animationSlot.find(wanted?.animation);
  if (former?.effect === effect) former.effect = null;
  state.effect = effect;
  if (wanted !== null) wanted.animation = animation;
  change(animation, (handle) => op.setAnimationEffect(...handle, wanted?.handle ?? null));
}

/** @param {object | null} timeline */
const originOf = (timeline) => (timeline === null ? null : originSlot.get(timeline));

/** @param {object} animation */
const read = (animation) => op.animationState(...animationSlot.get(animation).handle);

class Animation extends EventTarget {
  /**
   * @param {object | null} effect
   * @param {object | null} timeline
   */
  constructor(effect = null, timeline = documentTimeline) {
    super();
    adopt(this, op.createAnimation(originOf(timeline)), timeline);
    setEffect(this, effect);
  }

  get id() {
    return animationSlot.get(this).id;
  }

  set id(value) {
    animationSlot.get(this).id = `${value}`;
  }

  get effect() {
    return animationSlot.get(this).effect;
  }

  set effect(effect) {
    setEffect(this, effect ?? null);
  }

  get timeline() {
    return animationSlot.get(this).timeline;
  }

  set timeline(timeline) {
    adjust(this, "set_origin", originOf(timeline ?? null));
    animationSlot.get(this).timeline = timeline ?? null;
  }

  get startTime() {
    return read(this)[0];
  }

  set startTime(time) {
    adjust(this, "set_start_time", time);
  }

  get currentTime() {
    return read(this)[1];
  }

  set currentTime(time) {
    adjust(this, "seek", time);
  }

  get playbackRate() {
    return read(this)[2];
  }

  set playbackRate(rate) {
    adjust(this, "set_rate", +rate);
  }

  get playState() {
    return read(this)[3];
  }

  get pending() {
    return read(this)[4];
  }

  get replaceState() {
    return read(this)[5];
  }

  get ready() {
    followSignals();
    return animationSlot.get(this).ready.promise;
  }

  get finished() {
    followSignals();
    return animationSlot.get(this).finished.promise;
  }

  /** @param {number} rate */
  updatePlaybackRate(rate) {
    adjust(this, "update_rate", +rate);
  }

  commitStyles() {
    op.commitStyles(...animationSlot.get(this).handle);
  }
}
for (const name of /** @type {const} */ ([
  "play",
  "pause",
  "reverse",
  "finish",
  "cancel",
  "persist",
])) {
  include(Animation.prototype, {
    [name]() {
      command(this, name);
    },
  });
}
defineEventHandlers(Animation.prototype, ["finish", "cancel", "remove"]);

class CSSAnimation extends Animation {
  constructor() {
    requireInternal(undefined);
    super();
  }

  get animationName() {
    return animationSlot.get(this).name;
  }
}

class CSSTransition extends Animation {
  constructor() {
    requireInternal(undefined);
    super();
  }

  get transitionProperty() {
    return animationSlot.get(this).name;
  }
}
expose({ Animation, AnimationTimeline, CSSAnimation, CSSTransition, DocumentTimeline });

/** @param {[handle: number, number: number]} names */
function wrapAnimation(names) {
  const known = byNumber.get(names[1])?.deref();
  if (known !== undefined) {
    op.releaseHandle(names[0]);
    return known;
  }
  const animation = new EventTarget();
  const state = adopt(animation, names, documentTimeline);
  const [kind, name, isOver, effect] = op.describeAnimation(...state.handle);
  const Class = { animationName: CSSAnimation, propertyName: CSSTransition }[kind] ?? Animation;
  Object.setPrototypeOf(animation, Class.prototype);
  state.name = name;
  state.effect = effect === null ? null : wrapEffect(effect, animation);
  if (read(animation)[4]) state.ready = Promise.withResolvers();
  if (isOver) state.finished.resolve(animation);
  else underWay.add(animation);
  return animation;
}

include(interfaces.Element.prototype, {
  /**
   * @param {unknown} keyframes
   * @param {any} options
   */
  animate(keyframes, options = undefined) {
    const effect = new KeyframeEffect(this, keyframes, options);
    const { id = "", timeline } = isObject(options) ? options : {};
    const animation = new Animation(effect, timeline);
    animationSlot.get(animation).id = `${id}`;
    command(animation, "play");
    return animation;
  },
  /** @param {unknown} options */
  getAnimations(options = undefined) {
    return op.relevantAnimations(idOf(this), !!toDictionary(options).subtree).map(wrapAnimation);
  },
});

for (const { prototype } of [interfaces.Document, interfaces.ShadowRoot]) {
  include(prototype, {
    getAnimations() {
      return op.relevantAnimations(idOf(this), true).map(wrapAnimation);
    },
  });
}

include(interfaces.Document.prototype, {
  get timeline() {
    return documentTimeline;
  },
});
