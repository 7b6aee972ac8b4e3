// The guest's half of freeing detached trees. See `bindings/dom/collection.py`.

import { engine, hooks } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { listeningIds } from "./listeners.js";
import { idOf, isNode, wrappers } from "./wrappers.js";

const NativeWeakRef = WeakRef;

/**
 * What each wrapper of a tree holds while the collector runs: all the others, and the same lists
 * of the documents that they belong to.
 * @typedef {object[]} Group
 */

/** @type {import("../slots.js").Slot<Group | null>} */
const groupSlot = defineSlot("detached tree");

/** @param {number} id */
function release(id) {
  const wrapper = wrappers.get(id);
  wrappers.delete(id);
  return wrapper;
}

/**
 * Lets go of the trees' wrappers, and gives a weak reference into each tree that has any.
 * @param {number[]} ids
 * @param {number[]} sizes
 * @param {[tree: number, document: number][]} links
 */
function holdWeakly(ids, sizes, links) {
  /** @type {Map<number, Group>} */
  const linked = new Map(links.flat().map((position) => [position, []]));
  for (const [tree, document] of links) linked.get(tree)?.push(linked.get(document) ?? []);
  let next = 0;
  return sizes.map((size, position) => {
    const group = linked.get(position) ?? [];
    for (const end = next + size; next < end; next++) {
      const wrapper = release(ids[next]);
      if (wrapper !== undefined) group.push(wrapper);
    }
    if (group.length < 2 && !linked.has(position)) return group[0] && new NativeWeakRef(group[0]);
    for (const member of group) if (isNode(member)) groupSlot.set(member, group);
    return new NativeWeakRef(group);
  });
}

/** @param {object} member */
function holdStrongly(member) {
  if (!isNode(member)) return;
  if (groupSlot.find(member)) groupSlot.set(member, null);
  wrappers.set(idOf(member), member);
}

/**
 * @param {number[]} ids The nodes of each tree in turn.
 * @param {number[]} sizes How many each tree has.
 * @param {[tree: number, document: number][]} links Which trees keep which others alive.
 * @returns {number[]} The positions of the trees that the page can reach.
 */
hooks.findLiveTrees = (ids, sizes, links) => {
  const references = holdWeakly(ids, sizes, links);
  engine.collectGarbage();
  const survivors = references.map((reference) => reference?.deref());
  const live = [];
  for (const [position, survivor] of survivors.entries()) {
    if (survivor === undefined) continue;
    live.push(position);
    for (const member of Array.isArray(survivor) ? survivor : [survivor]) holdStrongly(member);
  }
  for (const id of listeningIds) if (!wrappers.has(id)) listeningIds.delete(id);
  return live;
};
