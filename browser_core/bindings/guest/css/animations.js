// https://drafts.csswg.org/web-animations-1/#the-animation-interface
//
// No frame between the first and the last is computed. An animation ends at the next rendering
// step, unless it is long enough to be meant as a timer.

import { defineEvent, Event } from "../dom/event.js";
import { defineEventHandlers } from "../dom/event-handlers.js";
import { EventTarget, fireEvent } from "../dom/event-target.js";
import { anyNodeListens, hasListener } from "../dom/listeners.js";
import { idOf } from "../dom/wrappers.js";
import { hooks, op } from "../kernel.js";
import { clearTimer, queueTask, setTimer } from "../tasks.js";
import { expose, include, interfaces, isObject, toDictionary } from "../webidl/index.js";
import { effectSlot, endTime, finalDeclarations, KeyframeEffect } from "./keyframe-effect.js";

const { now } = Date;
const { contains } = interfaces.Node.prototype;

defineEvent("AnimationEvent", Event, { animationName: "", elapsedTime: 0, pseudoElement: "" });
defineEvent("TransitionEvent", Event, { propertyName: "", elapsedTime: 0, pseudoElement: "" });
const PlaybackEvent = defineEvent("AnimationPlaybackEvent", Event, {
  currentTime: null,
  timelineTime: null,
});

/** @param {string[]} types */
hooks.typesListenedTo = (types) =>
  types.filter((type) => hasListener(globalThis, type) || anyNodeListens(type));

hooks.deferAnimationEvent = (number, ms) => {
  setTimer(() => op.fireDeferredAnimationEvent(number), ms);
};

class AnimationTimeline {
  get currentTime() {
    return now() - op.timeOrigin();
  }
}
class DocumentTimeline extends AnimationTimeline {}
const documentTimeline = new DocumentTimeline();

/**
 * Those that are running, paused, or holding their last keyframe, oldest first.
 * @type {Map<Animation, import("./keyframe-effect.js").Effect | undefined>}
 */
const relevant = new Map();

class Animation extends EventTarget {
  #id = "";
  /** @type {object | null} */
  #effect = null;
  #timeline;
  /** @type {"idle" | "running" | "paused" | "finished"} */
  #state = "idle";
  #rate = 1;
  #skips = false;
  /** @type {number | null} */
  #timer = null;
  /** @type {{ currentTime: number | null }} */
  #clock = { currentTime: null };
  /** @type {number | null} */
  #startTime = null;
  #ready = Promise.resolve(this);
  /** @type {PromiseWithResolvers<Animation>} */
  #finished = Promise.withResolvers();
  /** @type {[string, string][]} */
  #held = [];

  /** @param {object | null} effect */
  constructor(effect = null, timeline = documentTimeline) {
    super();
    this.#timeline = timeline;
    this.#setEffect(effect);
  }

  /** @param {object | null} effect */
  #setEffect(effect) {
    if (effect !== null) effectSlot.get(effect).animation = this.#clock;
    this.#effect = effect;
  }

  get #endTime() {
    return this.#effect === null ? 0 : endTime(effectSlot.get(this.#effect));
  }

  /** @param {"idle" | "running" | "paused" | "finished"} state */
  #enter(state) {
    if (this.#state === "finished" && state !== "finished")
      this.#finished = Promise.withResolvers();
    this.#state = state;
    const effect = effectSlot.find(this.#effect);
    const side = this.#rate < 0 ? "backwards" : "forwards";
    const fills = state === "finished" && [side, "both"].includes(effect?.timing.fill);
    const before = relevant.get(this) ?? effect;
    const wasHeld = this.#held.length > 0;
    this.#held =
      fills && effect && !effect.pseudoElement ? finalDeclarations(effect, this.#rate < 0) : [];
    if (state === "idle" || (state === "finished" && !fills)) relevant.delete(this);
    else relevant.set(this, effect);
    if (before?.target && (wasHeld || fills)) Animation.#restyle(before.target);
    this.#schedule();
  }

  #schedule() {
    if (this.#timer !== null) clearTimer(this.#timer);
    this.#timer = null;
    const elapsed = this.#clock.currentTime ?? 0;
    const left = (this.#rate < 0 ? elapsed : this.#endTime - elapsed) / Math.abs(this.#rate);
    const ends = this.#state === "running" && left < Infinity;
    this.#skips = ends && op.requestAnimationFinish(left);
    if (ends && !this.#skips) this.#timer = setTimer(() => this.#finish(), Math.min(left, 2 ** 30));
  }

  /**
   * Also forgets the animations that later ones have replaced.
   * @param {object} target
   */
  static #restyle(target) {
    const declarations = new Map();
    for (const [animation, effect] of [...relevant].reverse()) {
      if (effect?.target !== target || animation.#held.length === 0) continue;
      const showing = animation.#held.filter(([name]) => !declarations.has(name));
      if (showing.length === 0) relevant.delete(animation);
      for (const [name, value] of showing) declarations.set(name, `${name}: ${value}`);
    }
    op.setAnimatedStyle(idOf(target), [...declarations.values()].reverse().join(";"));
  }

  #finish() {
    this.#clock.currentTime = this.#rate < 0 ? 0 : this.#endTime;
    if (this.#state === "finished") return;
    this.#enter("finished");
    this.#finished.resolve(this);
    this.#announce("finish");
  }

  /** @param {string} type */
  #announce(type) {
    const init = {
      currentTime: this.#clock.currentTime,
      timelineTime: documentTimeline.currentTime,
    };
    queueTask(() => fireEvent(this, type, PlaybackEvent, init));
  }

  get id() {
    return this.#id;
  }

  set id(value) {
    this.#id = `${value}`;
  }

  get effect() {
    return this.#effect;
  }

  set effect(effect) {
    this.#setEffect(effect ?? null);
    this.#enter(this.#state);
  }

  get timeline() {
    return this.#timeline;
  }

  set timeline(timeline) {
    this.#timeline = timeline;
  }

  get startTime() {
    return this.#startTime;
  }

  set startTime(time) {
    this.#startTime = time === null ? null : +time;
    if (time !== null && this.#state !== "finished") this.#play();
  }

  get currentTime() {
    return this.#clock.currentTime;
  }

  set currentTime(time) {
    this.#clock.currentTime = time === null ? null : +time;
    if (this.#state === "idle") this.#enter("paused");
    else this.#schedule();
  }

  get playbackRate() {
    return this.#rate;
  }

  set playbackRate(rate) {
    this.#rate = +rate;
    this.#schedule();
  }

  get playState() {
    return this.#state;
  }

  get pending() {
    return false;
  }

  get ready() {
    return this.#ready;
  }

  get finished() {
    return this.#finished.promise;
  }

  #play() {
    if (this.#state === "idle" || this.#state === "finished") {
      this.#clock.currentTime = this.#rate < 0 ? this.#endTime : 0;
    }
    this.#startTime ??= documentTimeline.currentTime;
    this.#enter("running");
  }

  play() {
    this.#play();
  }

  pause() {
    this.#clock.currentTime ??= 0;
    this.#enter("paused");
  }

  reverse() {
    this.#rate = -this.#rate;
    this.#play();
  }

  /** @param {number} rate */
  updatePlaybackRate(rate) {
    this.#rate = +rate;
    this.#schedule();
  }

  finish() {
    if (this.#rate === 0 || (this.#rate > 0 && this.#endTime === Infinity)) {
      throw new DOMException("The animation has no end.", "InvalidStateError");
    }
    this.#finish();
  }

  cancel() {
    if (this.#state === "idle") return;
    this.#finished.promise.catch(() => {});
    this.#finished.reject(new DOMException("The animation was cancelled.", "AbortError"));
    this.#finished = Promise.withResolvers();
    this.#clock.currentTime = this.#startTime = null;
    this.#enter("idle");
    this.#announce("cancel");
  }

  commitStyles() {
    const effect = effectSlot.find(this.#effect);
    if (!effect?.target || this.#state !== "finished") return;
    for (const [name, value] of finalDeclarations(effect, this.#rate < 0)) {
      op.declare(idOf(effect.target), 0, name, value, false);
    }
  }

  persist() {
    if (this.#held.length > 0) relevant.set(this, effectSlot.find(this.#effect));
  }

  static {
    hooks.finishAnimations = () => {
      for (const animation of [...relevant.keys()]) {
        if (animation.#skips) animation.#finish();
      }
    };
  }
}
defineEventHandlers(Animation.prototype, ["finish", "cancel", "remove"]);
expose({ Animation, AnimationTimeline, DocumentTimeline });

const { play } = Animation.prototype;

/** @param {(target: object) => boolean} isWanted */
function animationsOn(isWanted) {
  return [...relevant].flatMap(([animation, effect]) =>
    effect?.target && isWanted(effect.target) ? [animation] : [],
  );
}

include(interfaces.Element.prototype, {
  /**
   * @param {unknown} keyframes
   * @param {unknown} options
   */
  animate(keyframes, options = undefined) {
    const animation = new Animation(new KeyframeEffect(this, keyframes, options));
    if (isObject(options) && options.id !== undefined) animation.id = options.id;
    play.call(animation);
    return animation;
  },
  /** @param {unknown} options */
  getAnimations(options = undefined) {
    const { subtree } = toDictionary(options);
    return animationsOn((target) => target === this || (subtree && contains.call(this, target)));
  },
});

for (const { prototype } of [interfaces.Document, interfaces.ShadowRoot]) {
  include(prototype, {
    getAnimations() {
      return animationsOn((target) => contains.call(this, target));
    },
  });
}

include(interfaces.Document.prototype, {
  get timeline() {
    return documentTimeline;
  },
});
