// https://dom.spec.whatwg.org/#dispatching-events

import { hooks, op, realm, shared } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { interfaces } from "../webidl/index.js";
import { leaveCallback } from "./callbacks.js";
import { Event, eventSlot } from "./event.js";
import { listenersSlot, removeListener } from "./listeners.js";
import { idOf, isNode, wrap, wrapAll } from "./wrappers.js";

/** @import { EventPath, EventState } from "./event.js" */

const CAPTURING_PHASE = 1;
const AT_TARGET = 2;
const BUBBLING_PHASE = 3;
const IN_SHADOW_TREE = 4;

/**
 * https://dom.spec.whatwg.org/#get-the-parent, for a target that is not a node.
 * @type {import("../slots.js").Slot<object | null>}
 */
export const parentSlot = defineSlot("parent target");

const LEGACY_TYPES = new Map([
  ["animationend", "webkitAnimationEnd"],
  ["animationiteration", "webkitAnimationIteration"],
  ["animationstart", "webkitAnimationStart"],
  ["transitionend", "webkitTransitionEnd"],
]);

/**
 * @param {any} target
 * @param {EventState} state
 * @returns {EventPath & { clearTargets: boolean }}
 */
function buildPath(target, state) {
  const related = state.members.relatedTarget;
  const relatedId = isNode(related) ? idOf(related) : null;
  if (!isNode(target)) {
    const nodes = [target];
    for (let each = target; parentSlot.find(each); each = nodes.at(-1))
      nodes.push(parentSlot.get(each));
    const outer = relatedId === null ? related : wrap(op.retargetToDocument(relatedId));
    const shadows = outer === related ? null : [/** @type {[any, any, 0]} */ ([target, outer, 0])];
    return { nodes, shadows, clearTargets: false };
  }
  const [ids, realmId, steps, clearTargets] = op.eventPath(idOf(target), state.composed, relatedId);
  const nodes = wrapAll(ids);
  /** @type {EventPath["shadows"]} */
  const shadows =
    steps?.map(([seen, other, flags]) => [wrap(seen), wrap(other) ?? related, flags]) ?? null;
  if (realmId !== null && state.type !== "load") {
    nodes.push(shared.realms[realmId].global);
    shadows?.push(shadows[shadows.length - 1]);
  }
  return { nodes, shadows, clearTargets };
}

/**
 * https://dom.spec.whatwg.org/#concept-event-listener-invoke
 * @param {object} event
 * @param {EventState} state
 * @param {any} node
 * @param {boolean} capture
 * @param {boolean} hidden Whether `node` is in a shadow tree, which hides it from `window.event`.
 */
function invoke(event, state, node, capture, hidden) {
  const lists = listenersSlot.find(node);
  if (lists === undefined) return;
  const { type } = state;
  const listeners =
    lists.get(type) ?? (state.trusted ? lists.get(LEGACY_TYPES.get(type) ?? type) : undefined);
  if (listeners === undefined) return;
  if (state.trusted && !lists.has(type)) state.type = LEGACY_TYPES.get(type) ?? type;
  state.currentTarget = node;
  for (let index = 0; index < listeners.length && !state.stoppedImmediately; index++) {
    const listener = listeners[index];
    if (listener.capture !== capture || listener.removed) continue;
    if (listener.endsGesture && state.trusted && !op.isPageUnloading()) continue;
    if (listener.once) removeListener(node, state.type, listener);
    const { callback, realm: home } = listener;
    const outerEvent = home.currentEvent;
    if (!hidden) home.currentEvent = event;
    state.passive = listener.passive;
    shared.callbackDepth++;
    try {
      home.callUserObject(callback, "handleEvent", node, event);
    } catch (error) {
      state.listenerThrew = true;
      home.reportException(error);
    }
    leaveCallback();
    state.passive = false;
    home.currentEvent = outerEvent;
  }
  state.type = type;
}

/**
 * @param {object} event
 * @param {EventState} state
 * @param {EventPath} path
 * @param {number} index
 * @param {boolean} capture
 */
function visit(event, state, { nodes, shadows }, index, capture) {
  const node = nodes[index];
  let hidden = false;
  if (shadows !== null) {
    const [target, related, flags] = shadows[index];
    state.target = target;
    if (related !== undefined) state.members.relatedTarget = related;
    hidden = (flags & IN_SHADOW_TREE) !== 0;
  }
  const atTarget = index === 0 || node === state.target;
  if (!capture && !atTarget && !state.bubbles) return;
  state.phase = atTarget ? AT_TARGET : capture ? CAPTURING_PHASE : BUBBLING_PHASE;
  invoke(event, state, node, capture, hidden);
}

/**
 * https://dom.spec.whatwg.org/#concept-event-dispatch
 * @param {any} target
 * @param {object} event
 * @param {{ activate?: boolean, targetOverride?: object }} [options]
 * @returns {boolean} False if a listener cancelled the event.
 */
export function dispatchEvent(target, event, options) {
  const state = eventSlot.get(event);
  // 1 to 6.9. A path is the dispatch flag.
  const path = buildPath(target, state);
  const { length } = path.nodes;
  state.path = path;
  if (length > 0) state.target = options?.targetOverride ?? target;
  // 6.12. What a click does to a checkbox or a radio comes before its listeners.
  const activated =
    options?.activate && length > 0 ? op.beginActivation(idOf(target), state.bubbles) : null;
  try {
    // 6.13. Capturing.
    for (let index = length - 1; index >= 0 && !state.stopped; index--) {
      visit(event, state, path, index, true);
    }
    // 6.14. Bubbling.
    const end = state.bubbles || path.shadows !== null ? length : 1;
    for (let index = 0; index < end && !state.stopped; index++) {
      visit(event, state, path, index, false);
    }
  } finally {
    // 7 to 10.
    state.phase = 0;
    state.currentTarget = state.path = null;
    state.stopped = state.stoppedImmediately = false;
  }
  // 11. No target in a shadow tree outlasts the dispatch.
  if (path.clearTargets || (path.shadows !== null && length > 0)) {
    const [last, related] = path.clearTargets ? [null, null] : (path.shadows?.at(-1) ?? []);
    state.target = last;
    if ("relatedTarget" in state.members) state.members.relatedTarget = related;
  }
  // 12. The activation behaviour, or its undoing.
  if (activated !== null) op.endActivation(activated, state.cancelled);
  return !state.cancelled;
}

/**
 * Dispatches an event as the browser's own.
 * @param {any} target
 * @param {object} event
 * @param {object} [targetOverride] The legacy target override, as of `load` at the window.
 */
export function dispatch(target, event, targetOverride) {
  eventSlot.get(event).trusted = true;
  return dispatchEvent(target, event, { targetOverride });
}

/**
 * https://dom.spec.whatwg.org/#concept-event-fire
 * @param {any} target
 * @param {string} type
 * @param {any} [Class]
 * @param {Record<string, unknown>} [init]
 */
export function fireEvent(target, type, Class = Event, init = undefined) {
  return dispatch(target, new Class(type, init));
}

/**
 * By interface: adds to an event's `init` what only the guest can make, and gives what is to be
 * done once the event has been dispatched.
 * @type {Map<string, (init: Record<string, unknown>) => (() => void) | undefined>}
 */
export const eventLoans = new Map();

const TARGETED_AT_DOCUMENT = ["load", "unload", "pageshow", "pagehide"];

/**
 * @param {number | null} targetId
 * @param {string} type
 * @param {string} interfaceName
 * @param {Record<string, unknown>} init
 * @param {Record<string, number | null>} nodeInit
 * @param {boolean} trusted
 */
hooks.dispatchEvent = (targetId, type, interfaceName, init, nodeInit, trusted) => {
  for (const [member, id] of Object.entries(nodeInit)) init[member] = wrap(id);
  init.view = realm.global;
  const settleLoan = eventLoans.get(interfaceName)?.(init);
  const event = new (interfaces[interfaceName] ?? Event)(type, init);
  eventSlot.get(event).trusted = trusted;
  if (targetId !== null) {
    const isUncancelled = dispatchEvent(wrap(targetId), event);
    settleLoan?.();
    return isUncancelled;
  }
  const targetOverride = TARGETED_AT_DOCUMENT.includes(type) ? wrap(op.realmDocument()) : undefined;
  const goesOn = dispatchEvent(realm.global, event, { targetOverride });
  return goesOn && !(type === "beforeunload" && eventSlot.get(event).members.returnValue);
};
