// https://html.spec.whatwg.org/multipage/dom.html#dom-dataset

import { defineLegacyObject } from "../dom/legacy-objects.js";
import { idOf } from "../dom/wrappers.js";
import { op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { expose, INTERNAL, requireInternal, sameObject } from "../webidl/index.js";

const DASHED = /-[a-z]/;

class DOMStringMap {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
  }
}

expose({ DOMStringMap });

/** @param {string} name */
function attributeFor(name) {
  return `data-${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** @type {import("../slots.js").Slot<object>} */
const elementSlot = defineSlot("DOMStringMap");

const createStringMap = defineLegacyObject(elementSlot, {
  names: (element) =>
    op
      .dataAttributeNames(idOf(element))
      .filter((attribute) => !/[A-Z]/.test(attribute))
      .map((attribute) => attribute.slice(5).replace(/-[a-z]/g, (pair) => pair[1].toUpperCase())),
  namedItem(element, name) {
    if (DASHED.test(name)) return undefined;
    return op.plainAttribute(idOf(element), attributeFor(name)) ?? undefined;
  },
  setNamedItem(element, name, value) {
    const text = `${value}`;
    if (DASHED.test(name)) {
      throw new DOMException(`'${name}' has a dash before a lower-case letter.`, "SyntaxError");
    }
    if (/[\t\n\f\r />=]/.test(name) || name.includes("\0")) {
      throw new DOMException(`'${name}' makes no valid attribute name.`, "InvalidCharacterError");
    }
    op.setPlainAttribute(idOf(element), attributeFor(name), text);
  },
  deleteNamedItem: (element, name) => op.setPlainAttribute(idOf(element), attributeFor(name), null),
  overrideBuiltIns: true,
});

/** @param {object} element */
export function datasetOf(element) {
  return sameObject(element, "dataset", () => createStringMap(new DOMStringMap(INTERNAL), element));
}
