// https://dom.spec.whatwg.org/#eventtarget-event-listener-list

import { hooks, op, sharedValue } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { idOf, isNode, wrappers } from "./wrappers.js";

/**
 * @typedef {object} Listener
 * @property {any} callback
 * @property {boolean} capture
 * @property {boolean} once
 * @property {boolean} passive
 * @property {boolean} removed
 * @property {boolean} [endsGesture] It began to listen for `visibilitychange` at a key's press, as a
 *   drag by keyboard does, which is given up if its tab is hidden. Sleep must not do that.
 * @property {Record<string, any>} realm The callback's.
 */

/**
 * By type. A list is replaced and never changed, so that dispatch need not copy it.
 * @type {import("../slots.js").Slot<Map<string, readonly Listener[]>>}
 */
export const listenersSlot = defineSlot("EventTarget");

/** @type {Set<number>} */
export const listeningIds = sharedValue("listening nodes", () => new Set());

/** Those that may have an image or a recording fetched: see `html/hearing.py`. */
const MAY_TELL_OF_LOADING = /^(?:load|error|duration|canplay|play|timeupdate|ended|cuechange)/;

const LONGEST_LOG = 4096;
/** The latest nodes whose listeners changed, and how many changes came before those. */
const log = sharedValue("listener changes", () => ({
  ids: /** @type {number[]} */ ([]),
  forgotten: 0,
}));

/** @param {object} target */
function logChange(target) {
  if (!isNode(target)) return;
  if (log.ids.length === LONGEST_LOG) log.forgotten += log.ids.splice(0).length;
  log.ids.push(idOf(target));
}

/**
 * @param {object} target
 * @param {string} type
 * @param {Listener} listener
 */
export function addListener(target, type, listener) {
  let lists = listenersSlot.find(target);
  if (lists === undefined) {
    lists = new Map();
    listenersSlot.set(target, lists);
    if (isNode(target)) listeningIds.add(idOf(target));
  }
  const list = lists.get(type);
  if (!list?.length) logChange(target);
  lists.set(type, list === undefined ? [listener] : [...list, listener]);
  if (isNode(target) && MAY_TELL_OF_LOADING.test(type)) {
    op.noteLoadingListener(idOf(target), type, listener.capture);
  }
}

/**
 * @param {object} target
 * @param {string} type
 * @param {unknown} callback
 * @param {boolean} capture
 */
export function findListener(target, type, callback, capture) {
  return listenersSlot
    .find(target)
    ?.get(type)
    ?.find((listener) => listener.callback === callback && listener.capture === capture);
}

/**
 * @param {object} target
 * @param {string} type
 * @param {Listener} listener
 */
export function removeListener(target, type, listener) {
  listener.removed = true;
  logChange(target);
  const lists = listenersSlot.get(target);
  const rest = lists.get(type)?.filter((other) => other !== listener) ?? [];
  if (rest.length > 0) lists.set(type, rest);
  else lists.delete(type);
}

/**
 * @param {object} target
 * @param {string} type
 */
export function hasListener(target, type) {
  return listenersSlot.find(target)?.has(type) ?? false;
}

/** @param {string} type */
export function anyNodeListens(type) {
  return [...listeningIds].some((id) => hasListener(wrappers.get(id), type));
}

/**
 * How many changes there have been, and then each node that may have changed after the first
 * `known`: its id if it listens for any of `types`, and minus its id if not.
 * @param {number} known
 * @param {string[]} types
 */
hooks.listenerChanges = (known, types) => {
  const ids = known < log.forgotten ? listeningIds : new Set(log.ids.slice(known - log.forgotten));
  const changes = [log.forgotten + log.ids.length];
  for (const id of ids) {
    const node = wrappers.get(id);
    changes.push(node && types.some((type) => hasListener(node, type)) ? id : -id);
  }
  return changes;
};

hooks.typesHeard = (id, types) => {
  const node = wrappers.get(id);
  return node ? types.filter((type) => hasListener(node, type)) : [];
};
