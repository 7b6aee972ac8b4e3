// The guest's half of freeing detached trees. See `bindings/dom/collection.py`.

import { engine, hooks } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { listeningIds } from "./listeners.js";
import { idOf, wrappers } from "./wrappers.js";

const NativeWeakRef = WeakRef;

/** @typedef {{ members: object[], documents: Group[] }} Group */
/** @typedef {[ids: number[], documents: number[]]} Tree */

/** @type {import("../slots.js").Slot<Group | null>} */
const groupSlot = defineSlot("detached tree");

/**
 * Lets go of the trees' wrappers, having made each hold all the others of its tree.
 * @param {Tree[]} trees
 */
function holdWeakly(trees) {
  const groups = trees.map(([ids]) => {
    /** @type {Group} */
    const group = { members: [], documents: [] };
    for (const id of ids) {
      const wrapper = wrappers.get(id);
      if (wrapper === undefined) continue;
      group.members.push(wrapper);
      groupSlot.set(wrapper, group);
      wrappers.delete(id);
    }
    return group;
  });
  return groups.map((group, position) => {
    group.documents = trees[position][1].map((other) => groups[other]);
    return new NativeWeakRef(group);
  });
}

/**
 * @param {Tree[]} trees
 * @returns {number[]} The positions of those that nothing reaches.
 */
hooks.findDeadTrees = (trees) => {
  const references = holdWeakly(trees);
  engine.collectGarbage();
  const dead = [];
  for (const [position, group] of references.map((each) => each.deref()).entries()) {
    if (group === undefined) {
      dead.push(position);
      for (const id of trees[position][0]) listeningIds.delete(id);
    }
    for (const wrapper of group?.members ?? []) {
      groupSlot.set(wrapper, null);
      wrappers.set(idOf(wrapper), wrapper);
    }
  }
  return dead;
};
