// The objects that stand for Python's sheets and rules. Each has at most one, made on demand.

import { op } from "../kernel.js";
import { defineSlot } from "../slots.js";

const { create } = Object;

/** @type {import("../slots.js").Slot<number>} */
export const handleSlot = defineSlot("CSS object");

/**
 * The interface of each kind of rule, and at "sheet" that of sheets.
 * @type {Record<string, { prototype: object, decorate?: (rule: object, handle: number) => object }>}
 */
export const kinds = create(null);

/** @type {any[]} */
const objects = [];

/**
 * @template {object} T
 * @param {T} object
 * @param {number} handle
 */
export function bindHandle(object, handle) {
  handleSlot.set(object, handle);
  objects[handle] = object;
  return object;
}

/** @param {unknown} object Whether it is one of this realm's, whose handles are its own. */
export function isLocal(object) {
  return objects[handleSlot.get(object)] === object;
}

/** @param {number | null} handle */
export function wrapSheet(handle) {
  if (handle === null) return null;
  return objects[handle] ?? bindHandle(create(kinds.sheet.prototype), handle);
}

/** @param {number | null} handle */
export function wrapRule(handle) {
  if (handle === null) return null;
  if (objects[handle] !== undefined) return objects[handle];
  const { prototype, decorate } = kinds[op.ruleKind(handle)];
  const rule = bindHandle(create(prototype), handle);
  return decorate ? bindHandle(decorate(rule, handle), handle) : rule;
}
