// https://dom.spec.whatwg.org/#eventtarget-event-listener-list

import { hooks, sharedValue } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { idOf, isNode, wrappers } from "./wrappers.js";

/**
 * @typedef {object} Listener
 * @property {any} callback
 * @property {boolean} capture
 * @property {boolean} once
 * @property {boolean} passive
 * @property {boolean} removed
 * @property {Record<string, any>} realm The callback's.
 */

/**
 * By type. A list is replaced and never changed, so that dispatch need not copy it.
 * @type {import("../slots.js").Slot<Map<string, readonly Listener[]>>}
 */
export const listenersSlot = defineSlot("EventTarget");

/** @type {Set<number>} */
export const listeningIds = sharedValue("listening nodes", () => new Set());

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
  lists.set(type, list === undefined ? [listener] : [...list, listener]);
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

/** @param {string[]} types */
hooks.listeningNodes = (types) =>
  [...listeningIds].filter((id) => types.some((type) => hasListener(wrappers.get(id), type)));
