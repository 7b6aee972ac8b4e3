// https://drafts.csswg.org/cssom/#dom-documentorshadowroot-adoptedstylesheets

import { idOf } from "../dom/wrappers.js";
import { op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { include, interfaces, toSequence } from "../webidl/index.js";
import { handleSlot, isLocal } from "./handles.js";

const { deleteProperty, set } = Reflect;
const NativeProxy = Proxy;

/** @type {import("../slots.js").Slot<{ sheets: object[], proxy: object[] }>} */
const adoptedSlot = defineSlot("adopted sheets");

/**
 * @param {object} root
 * @param {unknown[]} sheets
 */
function adopt(root, sheets) {
  const handles = sheets.map(handleSlot.get);
  if (!sheets.every(isLocal)) {
    throw new DOMException("A sheet cannot be shared between documents.", "NotAllowedError");
  }
  op.adoptSheets(idOf(root), handles);
}

/**
 * https://webidl.spec.whatwg.org/#es-observable-array
 * @param {object} root
 */
function adoptedBy(root) {
  const known = adoptedSlot.find(root);
  if (known !== undefined) return known;
  idOf(root);
  /** @type {object[]} */
  const sheets = [];
  const proxy = new NativeProxy(sheets, {
    // Not `defineProperty`: QuickJS refuses one that changes an array's length.
    set(target, key, value) {
      const isIndex = typeof key === "string" && `${+key >>> 0}` === key;
      if (isIndex || key === "length") {
        if ((isIndex ? +key : value) > target.length) return false;
        const changed = [...target];
        set(changed, key, value);
        adopt(root, changed);
      }
      return set(target, key, value);
    },
    deleteProperty(target, key) {
      if (key !== `${target.length - 1}`) return deleteProperty(target, key);
      target.pop();
      adopt(root, target);
      return true;
    },
  });
  adoptedSlot.set(root, { sheets, proxy });
  return { sheets, proxy };
}

for (const { prototype } of [interfaces.Document, interfaces.ShadowRoot]) {
  include(prototype, {
    get adoptedStyleSheets() {
      return adoptedBy(this).proxy;
    },
    set adoptedStyleSheets(value) {
      const wanted = toSequence(value, (sheet) => sheet);
      adopt(this, wanted);
      const { sheets } = adoptedBy(this);
      sheets.splice(0, sheets.length, ...wanted);
    },
  });
}
