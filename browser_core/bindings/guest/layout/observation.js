// What the two kinds of observer have in common.

import { idOf, kindOf } from "../dom/wrappers.js";
import { defineSlot } from "../slots.js";
import { expose, include, requireInternal } from "../webidl/index.js";

const ELEMENT_NODE = 1;

/** @param {unknown} target */
export function elementId(target) {
  const id = idOf(target);
  if (kindOf(target).type !== ELEMENT_NODE) throw new TypeError("The target is not an Element.");
  return id;
}

/**
 * Exposes an interface that has only read-only attributes, and gives a function that makes one.
 * @param {string} name
 * @param {string[]} attributes
 * @returns {(values: Record<string, unknown>) => object}
 */
export function defineRecord(name, attributes) {
  const slot = defineSlot(name);
  class Class {
    constructor() {
      requireInternal(undefined);
    }
  }
  for (const attribute of attributes) {
    include(Class.prototype, {
      get [attribute]() {
        return slot.get(this)[attribute];
      },
    });
  }
  expose({ [name]: Class });
  return (values) => {
    const record = Object.create(Class.prototype);
    slot.set(record, values);
    return record;
  };
}
