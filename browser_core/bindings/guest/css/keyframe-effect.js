// https://drafts.csswg.org/web-animations-1/#the-keyframeeffect-interface

import { idOrNull } from "../dom/wrappers.js";
import { defineSlot } from "../slots.js";
import { expose, INTERNAL, isObject, requireInternal, toDictionary } from "../webidl/index.js";
import { propertyTable } from "./property-names.js";

const TIMING = {
  delay: 0,
  direction: "normal",
  duration: "auto",
  easing: "linear",
  endDelay: 0,
  fill: "auto",
  iterationStart: 0,
  iterations: 1,
};

/**
 * @typedef {object} Effect
 * @property {object | null} target
 * @property {string | null} pseudoElement
 * @property {Record<string, any>[]} keyframes
 * @property {Record<string, any>} timing
 * @property {{ currentTime: number | null } | null} animation
 */

/** @type {import("../slots.js").Slot<Effect>} */
export const effectSlot = defineSlot("AnimationEffect");

/** @param {string} key */
const propertyFor = (key) =>
  key.startsWith("--") ? key : propertyTable().properties[key === "cssFloat" ? "float" : key];

/**
 * https://drafts.csswg.org/web-animations-1/#processing-a-keyframes-argument
 * @param {any} source
 * @returns {Record<string, any>[]}
 */
function toKeyframes(source) {
  if (!isObject(source)) return [];
  if (Symbol.iterator in source) {
    return Array.from(/** @type {any} */ (source), (frame, index) => ({ frame, index })).map(
      ({ frame, index }, _, { length }) => ({
        offset: null,
        easing: "linear",
        ...frame,
        computedOffset: frame?.offset ?? (length === 1 ? 1 : index / (length - 1)),
      }),
    );
  }
  /** @type {Map<number, Record<string, any>>} */
  const frames = new Map();
  for (const key of Object.keys(source).filter(propertyFor)) {
    const values = [source[key]].flat();
    for (const [index, value] of values.entries()) {
      const computedOffset = values.length === 1 ? 1 : index / (values.length - 1);
      const frame = frames.get(computedOffset) ?? {
        offset: null,
        easing: "linear",
        computedOffset,
      };
      frames.set(computedOffset, { ...frame, [key]: `${value}` });
    }
  }
  return [...frames.values()].sort((a, b) => a.computedOffset - b.computedOffset);
}

/**
 * @param {Record<string, any>} timing
 * @param {Record<string, any>} given
 */
function updateTiming(timing, given) {
  if (given.duration < 0 || given.iterations < 0 || Number.isNaN(given.duration)) {
    throw new TypeError("A duration or a count of iterations must not be negative.");
  }
  for (const key of Object.keys(TIMING)) timing[key] = given[key] ?? timing[key];
  return timing;
}

/** @param {Effect} effect */
function activeDuration({ timing }) {
  return +timing.duration * timing.iterations || 0;
}

/** @param {Effect} effect */
export function endTime(effect) {
  return Math.max(0, +effect.timing.delay + activeDuration(effect) + +effect.timing.endDelay);
}

/**
 * The declarations of the keyframe that an effect ends on.
 * @param {Effect} effect
 * @param {boolean} backwards Whether it was played in reverse.
 * @returns {[string, string][]}
 */
export function finalDeclarations({ keyframes, timing }, backwards) {
  const turned =
    backwards || (timing.direction.startsWith("alternate") && timing.iterations % 2 === 0);
  const offset = turned === timing.direction.endsWith("reverse") ? 1 : 0;
  return keyframes
    .filter((frame) => frame.computedOffset === offset)
    .flatMap(Object.entries)
    .flatMap(([key, value]) => {
      const name = propertyFor(key);
      return name === undefined ? [] : [/** @type {[string, string]} */ ([name, `${value}`])];
    });
}

class AnimationEffect {
  /** @param {unknown} token */
  constructor(token = undefined) {
    requireInternal(token);
  }

  getTiming() {
    return { ...effectSlot.get(this).timing };
  }

  getComputedTiming() {
    const effect = effectSlot.get(this);
    const localTime = effect.animation?.currentTime ?? null;
    const ended = localTime !== null && localTime >= endTime(effect);
    const fills = ["forwards", "both"].includes(effect.timing.fill);
    const duration = +effect.timing.duration || 0;
    const elapsed = Math.max(0, (localTime ?? 0) - effect.timing.delay) / duration || 0;
    const inEffect = localTime !== null && (fills || !ended);
    return {
      ...effect.timing,
      activeDuration: activeDuration(effect),
      currentIteration: inEffect
        ? Math.floor(ended ? effect.timing.iterations - 1 : elapsed)
        : null,
      duration,
      endTime: endTime(effect),
      fill: effect.timing.fill === "auto" ? "none" : effect.timing.fill,
      localTime,
      progress: inEffect ? (ended ? 1 : elapsed % 1) : null,
    };
  }

  /** @param {unknown} timing */
  updateTiming(timing = undefined) {
    updateTiming(effectSlot.get(this).timing, toDictionary(timing));
  }
}

export class KeyframeEffect extends AnimationEffect {
  /**
   * @param {object | null} target
   * @param {unknown} keyframes
   * @param {unknown} options
   */
  constructor(target, keyframes = null, options = undefined) {
    super(INTERNAL);
    idOrNull(target);
    const given = isObject(options) ? options : { duration: options ?? undefined };
    effectSlot.set(this, {
      target,
      pseudoElement: given.pseudoElement ?? null,
      keyframes: toKeyframes(keyframes),
      timing: updateTiming({ ...TIMING }, given),
      animation: null,
    });
  }

  get target() {
    return effectSlot.get(this).target;
  }

  get pseudoElement() {
    return effectSlot.get(this).pseudoElement;
  }

  getKeyframes() {
    return effectSlot.get(this).keyframes.map((frame) => ({ ...frame }));
  }

  /** @param {unknown} keyframes */
  setKeyframes(keyframes) {
    effectSlot.get(this).keyframes = toKeyframes(keyframes);
  }
}
expose({ AnimationEffect, KeyframeEffect });
