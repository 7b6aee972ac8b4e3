// https://dom.spec.whatwg.org/#interface-event

import { onStart, op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import {
  defineConstants,
  expose,
  include,
  requireArguments,
  toDictionary,
} from "../webidl/index.js";

const { create, defineProperty, entries } = Object;
const { now } = Date;

/**
 * @typedef {object} EventPath
 * @property {any[]} nodes From the target up, and then the window.
 * @property {[any, any, number][] | null} shadows For each of those the target and related target
 *   that it sees, and its `CLOSED_ROOT` and `CLOSED_SLOT` flags. Null if no shadow tree is involved.
 */

/**
 * @typedef {object} EventState
 * @property {string} type
 * @property {boolean} bubbles
 * @property {boolean} cancelable
 * @property {boolean} composed
 * @property {boolean} trusted
 * @property {boolean} initialized
 * @property {boolean} cancelled
 * @property {boolean} stopped
 * @property {boolean} stoppedImmediately
 * @property {boolean} passive
 * @property {boolean} [listenerThrew]
 * @property {number} phase
 * @property {number} timeStamp
 * @property {any} target
 * @property {any} currentTarget
 * @property {EventPath | null} path Null except during dispatch.
 * @property {Record<string, any>} members The attributes of its subclasses.
 */

const CLOSED_ROOT = 1;
const CLOSED_SLOT = 2;

/** @type {import("../slots.js").Slot<EventState>} */
export const eventSlot = defineSlot("Event");
const stateOf = eventSlot.get;

let timeOrigin = 0;
onStart(() => {
  timeOrigin = op.timeOrigin();
});

const IS_TRUSTED = {
  ...Object.getOwnPropertyDescriptor(
    {
      get isTrusted() {
        return stateOf(this).trusted;
      },
    },
    "isTrusted",
  ),
  configurable: false,
};

/** @param {EventState} state */
export function cancel(state) {
  if (state.cancelable && !state.passive) state.cancelled = true;
}

/**
 * https://dom.spec.whatwg.org/#concept-event-initialize, for the legacy `init` methods. Does
 * nothing during dispatch.
 * @param {object} event
 * @param {unknown} type
 * @param {unknown} bubbles
 * @param {unknown} cancelable
 * @param {Record<string, unknown>} [members]
 */
export function initializeEvent(event, type, bubbles, cancelable, members) {
  const state = stateOf(event);
  const name = `${type}`;
  if (state.path !== null) return;
  state.initialized = true;
  state.stopped = state.stoppedImmediately = state.cancelled = state.trusted = false;
  state.target = null;
  state.type = name;
  state.bubbles = !!bubbles;
  state.cancelable = !!cancelable;
  Object.assign(state.members, members);
}

/**
 * The part of a path on one side of the current target that closed shadow trees do not hide.
 * @param {EventPath} path
 * @param {number} start
 * @param {1 | -1} step
 */
function visiblePart({ nodes, shadows }, start, step) {
  const [entering, leaving] = step < 0 ? [CLOSED_ROOT, CLOSED_SLOT] : [CLOSED_SLOT, CLOSED_ROOT];
  const visible = [];
  let depth = 0;
  for (let index = start + step; index >= 0 && index < nodes.length; index += step) {
    const flags = shadows?.[index][2] ?? 0;
    if (flags & entering) depth++;
    if (depth === 0) visible.push(nodes[index]);
    if (flags & leaving && depth > 0) depth--;
  }
  return visible;
}

export class Event {
  /**
   * @param {string} type
   * @param {Record<string, any>} [init]
   */
  constructor(type, init = undefined) {
    requireArguments(arguments.length, 1);
    const name = `${type}`;
    const { bubbles, cancelable, composed } = toDictionary(init);
    eventSlot.set(this, {
      type: name,
      bubbles: !!bubbles,
      cancelable: !!cancelable,
      composed: !!composed,
      trusted: false,
      initialized: true,
      cancelled: false,
      stopped: false,
      stoppedImmediately: false,
      passive: false,
      phase: 0,
      timeStamp: now() - timeOrigin,
      target: null,
      currentTarget: null,
      path: null,
      members: create(null),
    });
    defineProperty(this, "isTrusted", IS_TRUSTED);
  }

  get type() {
    return stateOf(this).type;
  }

  get target() {
    return stateOf(this).target;
  }

  get srcElement() {
    return stateOf(this).target;
  }

  get currentTarget() {
    return stateOf(this).currentTarget;
  }

  composedPath() {
    const { path, currentTarget } = stateOf(this);
    if (path === null) return [];
    if (path.shadows === null) return [...path.nodes];
    const index = path.nodes.indexOf(currentTarget);
    return [
      ...visiblePart(path, index, -1).reverse(),
      currentTarget,
      ...visiblePart(path, index, 1),
    ];
  }

  get eventPhase() {
    return stateOf(this).phase;
  }

  stopPropagation() {
    stateOf(this).stopped = true;
  }

  get cancelBubble() {
    return stateOf(this).stopped;
  }

  set cancelBubble(value) {
    stateOf(this).stopped ||= !!value;
  }

  stopImmediatePropagation() {
    const state = stateOf(this);
    state.stopped = state.stoppedImmediately = true;
  }

  get bubbles() {
    return stateOf(this).bubbles;
  }

  get cancelable() {
    return stateOf(this).cancelable;
  }

  get returnValue() {
    return !stateOf(this).cancelled;
  }

  set returnValue(value) {
    if (!value) cancel(stateOf(this));
  }

  preventDefault() {
    cancel(stateOf(this));
  }

  get defaultPrevented() {
    return stateOf(this).cancelled;
  }

  get composed() {
    return stateOf(this).composed;
  }

  get timeStamp() {
    return stateOf(this).timeStamp;
  }

  /** @param {string} type */
  initEvent(type, bubbles = false, cancelable = false) {
    requireArguments(arguments.length, 1);
    initializeEvent(this, type, bubbles, cancelable);
  }
}

expose({ Event });
defineConstants(Event, { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 });

/**
 * @param {any} fallback
 * @returns {(value: any, init: Record<string, any>) => unknown}
 */
function converterFor(fallback) {
  switch (typeof fallback) {
    case "function":
      return fallback;
    case "boolean":
      return (value) => (value === undefined ? fallback : !!value);
    case "number":
      return (value) => (value === undefined ? fallback : +value);
    case "string":
      return (value) => (value === undefined ? fallback : `${value}`);
    default:
      return (value) => (value === undefined ? fallback : value);
  }
}

/**
 * Declares and exposes an event interface. Each member is an attribute and a member of its
 * dictionary, converted to the type of its default. In place of a default may stand a function
 * that converts the given value, even undefined; it is also passed the dictionary.
 * @param {string} name
 * @param {any} Parent
 * @param {Record<string, unknown>} members
 * @returns {any}
 */
export function defineEvent(name, Parent, members) {
  const converters = entries(members).map(([key, value]) => ({
    key,
    convert: converterFor(value),
  }));
  class Interface extends Parent {
    /**
     * @param {string} type
     * @param {Record<string, any>} [init]
     */
    constructor(type, init = undefined) {
      requireArguments(arguments.length, 1);
      super(type, init);
      const given = toDictionary(init);
      const values = stateOf(this).members;
      for (let index = 0; index < converters.length; index++) {
        const { key, convert } = converters[index];
        values[key] = convert(given[key], given);
      }
    }
  }
  for (const { key } of converters) {
    include(Interface.prototype, {
      get [key]() {
        return stateOf(this).members[key];
      },
    });
  }
  expose({ [name]: Interface });
  return Interface;
}

export const CustomEvent = defineEvent("CustomEvent", Event, { detail: null });

include(CustomEvent.prototype, {
  /** @param {string} type */
  initCustomEvent(type, bubbles = false, cancelable = false, detail = null) {
    requireArguments(arguments.length, 1);
    initializeEvent(this, type, bubbles, cancelable, { detail });
  },
});
