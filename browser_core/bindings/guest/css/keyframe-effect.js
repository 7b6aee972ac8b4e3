// https://drafts.csswg.org/web-animations-1/#the-keyframeeffect-interface

import { holdHandle } from "../dom/handles.js";
import { idOrNull, wrap } from "../dom/wrappers.js";
import { op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import {
  expose,
  INTERNAL,
  isObject,
  requireArguments,
  requireInternal,
  toDictionary,
  toNullableString,
} from "../webidl/index.js";
import { keyFor, toKeyframes } from "./keyframes.js";

/**
 * @typedef {object} EffectState
 * @property {import("../dom/handles.js").Handle} handle
 * @property {object | null} target Keeps the element from being collected.
 * @property {boolean} hasAutoDuration
 * @property {object | null} animation
 */

/** @type {import("../slots.js").Slot<EffectState>} */
export const effectSlot = defineSlot("AnimationEffect");

const COMPOSITES = ["replace", "add", "accumulate"];

/** @param {EffectState} state */
function readTiming({ handle }) {
  const [[direction, easing, fill], numbers, [localTime, progress, iteration]] = op.effectTiming(
    ...handle,
  );
  const [delay, duration, endDelay, iterationStart, iterations, activeDuration, endTime] =
    numbers.map((number) => number ?? Infinity);
  const currentIteration = progress === null ? null : (iteration ?? Infinity);
  return {
    given: { delay, direction, duration, easing, endDelay, fill, iterationStart, iterations },
    computed: { activeDuration, currentIteration, endTime, localTime, progress },
  };
}

/**
 * @param {EffectState} state
 * @param {Record<string, any>} changes
 */
function updateTiming(state, changes) {
  /** @type {Record<string, any>} */
  const timing = readTiming(state).given;
  if (state.hasAutoDuration) timing.duration = "auto";
  for (const key of Object.keys(timing)) {
    const value = changes[key];
    if (value !== undefined) timing[key] = value;
  }
  const { delay, direction, duration, easing, endDelay, fill, iterationStart, iterations } = timing;
  const length = duration === "auto" ? 0 : typeof duration === "number" ? duration : Number.NaN;
  const keywords = /** @type {any} */ ([`${direction}`, `${easing}`, `${fill}`]);
  op.setEffectTiming(
    ...state.handle,
    keywords,
    +delay,
    length,
    +endDelay,
    +iterationStart,
    +iterations,
  );
  state.hasAutoDuration = duration === "auto";
}

/**
 * @param {EffectState} state
 * @param {{ target?: object | null, pseudo?: string | null, composite?: any }} changes
 */
function retarget(state, changes) {
  const [id, oldPseudo, oldComposite] = op.effectTarget(...state.handle);
  const { target = wrap(id), pseudo = oldPseudo || null, composite = oldComposite } = changes;
  op.setEffectTarget(...state.handle, idOrNull(target), pseudo, composite);
  state.target = target;
}

class AnimationEffect {
  /** @param {unknown} token */
  constructor(token = undefined) {
    requireInternal(token);
  }

  getTiming() {
    const state = effectSlot.get(this);
    const { given } = readTiming(state);
    return state.hasAutoDuration ? { ...given, duration: "auto" } : given;
  }

  getComputedTiming() {
    const { given, computed } = readTiming(effectSlot.get(this));
    return { ...given, ...computed, fill: given.fill === "auto" ? "none" : given.fill };
  }

  /** @param {unknown} timing */
  updateTiming(timing = undefined) {
    updateTiming(effectSlot.get(this), toDictionary(timing));
  }
}

export class KeyframeEffect extends AnimationEffect {
  /**
   * @param {object | null} target
   * @param {unknown} keyframes
   * @param {any} options
   */
  constructor(target, keyframes = undefined, options = undefined) {
    super(INTERNAL);
    const source = arguments.length === 1 ? effectSlot.get(target) : null;
    const handle = holdHandle(op.createEffect(source?.handle ?? null));
    const state = { target: null, hasAutoDuration: true, ...source, handle, animation: null };
    effectSlot.set(this, state);
    if (source !== null) return;
    requireArguments(arguments.length, 2);
    const given = isObject(options ?? {}) ? (options ?? {}) : { duration: +options };
    const { composite = "replace", pseudoElement } = given;
    retarget(state, { target: target ?? null, pseudo: toNullableString(pseudoElement), composite });
    updateTiming(state, given);
    op.setEffectKeyframes(...handle, ...toKeyframes(keyframes));
  }

  get target() {
    return effectSlot.get(this).target;
  }

  set target(target) {
    retarget(effectSlot.get(this), { target: target ?? null });
  }

  get pseudoElement() {
    return op.effectTarget(...effectSlot.get(this).handle)[1] || null;
  }

  set pseudoElement(selector) {
    retarget(effectSlot.get(this), { pseudo: toNullableString(selector) });
  }

  get composite() {
    return op.effectTarget(...effectSlot.get(this).handle)[2];
  }

  set composite(value) {
    if (COMPOSITES.includes(`${value}`)) retarget(effectSlot.get(this), { composite: `${value}` });
  }

  getKeyframes() {
    return op
      .effectKeyframes(...effectSlot.get(this).handle)
      .map(([computedOffset, [offset, easing, composite, declarations]]) => ({
        ...{ offset, easing, composite },
        ...Object.fromEntries(declarations.map(([name, text]) => [keyFor(name), text])),
        computedOffset,
      }));
  }

  /** @param {unknown} keyframes */
  setKeyframes(keyframes) {
    op.setEffectKeyframes(...effectSlot.get(this).handle, ...toKeyframes(keyframes));
  }
}
expose({ AnimationEffect, KeyframeEffect });

/**
 * For an effect that Python has already.
 * @param {number} number
 * @param {object} animation
 */
export function wrapEffect(number, animation) {
  const effect = Object.create(KeyframeEffect.prototype);
  const handle = holdHandle(number);
  const target = wrap(op.effectTarget(...handle)[0]);
  effectSlot.set(effect, { handle, target, hasAutoDuration: false, animation });
  return effect;
}
