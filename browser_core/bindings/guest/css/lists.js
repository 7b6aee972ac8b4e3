// The live lists of the CSS object model: of media queries, of rules and of sheets.

import { defineLegacyObject } from "../dom/legacy-objects.js";
import { idOf } from "../dom/wrappers.js";
import { op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import {
  defineIndexedIterator,
  expose,
  include,
  requireArguments,
  requireInternal,
  sameObject,
} from "../webidl/index.js";
import { handleSlot, wrapRule, wrapSheet } from "./handles.js";

/**
 * Exposes an interface with `length`, `item()` and indices, and gives a function that makes one.
 * @template Owner
 * @param {string} name
 * @param {(owner: Owner) => number} length
 * @param {(owner: Owner, index: number) => unknown} item
 */
function defineList(name, length, item) {
  const slot = defineSlot(name);
  class List {
    constructor(token = undefined) {
      requireInternal(token);
    }

    get length() {
      return length(slot.get(this));
    }

    /** @param {number} index */
    item(index) {
      requireArguments(arguments.length, 1);
      return item(slot.get(this), index >>> 0) ?? null;
    }
  }
  defineIndexedIterator(List.prototype);
  expose({ [name]: List });
  const decorate = defineLegacyObject(slot, {
    length,
    item: (owner, index) => item(owner, index) ?? undefined,
  });
  /** @param {Owner} owner */
  const create = (owner) => decorate(Object.create(List.prototype), owner);
  return { slot, prototype: List.prototype, create };
}

const ruleList = defineList(
  "CSSRuleList",
  (handle) => op.ruleCount(handle),
  (handle, index) => wrapRule(op.ruleAt(handle, index)),
);

const sheetList = defineList(
  "StyleSheetList",
  (root) => op.treeSheetCount(idOf(root)),
  (root, index) => wrapSheet(op.treeSheetAt(idOf(root), index)),
);

const mediaList = defineList(
  "MediaList",
  (handle) => op.mediaQueries(handle).length,
  (handle, index) => op.mediaQueries(handle)[index],
);

/**
 * @param {object} list
 * @param {unknown} medium
 * @returns {[string[], string | undefined]} The list's queries, and `medium` if it is one query.
 */
function compare(list, medium) {
  const parsed = op.parseMediaQueries(`${medium}`);
  return [op.mediaQueries(mediaList.slot.get(list)), parsed.length === 1 ? parsed[0] : undefined];
}

// https://drafts.csswg.org/cssom/#the-medialist-interface
include(mediaList.prototype, {
  get mediaText() {
    return op.mediaQueries(mediaList.slot.get(this)).join(", ");
  },
  set mediaText(text) {
    op.setMediaQueries(mediaList.slot.get(this), text === null ? "" : `${text}`);
  },
  toString() {
    return op.mediaQueries(mediaList.slot.get(this)).join(", ");
  },
  /** @param {string} medium */
  appendMedium(medium) {
    requireArguments(arguments.length, 1);
    const [queries, query] = compare(this, medium);
    if (query === undefined || queries.includes(query)) return;
    op.setMediaQueries(mediaList.slot.get(this), [...queries, query].join());
  },
  /** @param {string} medium */
  deleteMedium(medium) {
    requireArguments(arguments.length, 1);
    const [queries, query] = compare(this, medium);
    if (query === undefined || !queries.includes(query)) {
      throw new DOMException(`'${medium}' is not in the list.`, "NotFoundError");
    }
    op.setMediaQueries(mediaList.slot.get(this), queries.filter((each) => each !== query).join());
  },
});

/** @param {object} container A sheet, or a rule that holds rules. */
export function rulesOf(container) {
  return sameObject(container, "cssRules", () => ruleList.create(handleSlot.get(container)));
}

/** The `media` attribute of a sheet or a rule. */
export const hasMedia = {
  /** @returns {any} */
  get media() {
    return sameObject(this, "media", () => mediaList.create(handleSlot.get(this)));
  },
  set media(text) {
    op.setMediaQueries(handleSlot.get(this), text === null ? "" : `${text}`);
  },
};

/** @param {object} root */
export function sheetsOf(root) {
  return sameObject(root, "styleSheets", () => sheetList.create(root));
}

/** The members that sheets share with the rules that hold rules. */
export const holdsRules = {
  /**
   * @param {string} text
   * @param {number} index
   */
  insertRule(text, index = 0) {
    requireArguments(arguments.length, 1);
    op.insertRule(handleSlot.get(this), `${text}`, index >>> 0);
    return index >>> 0;
  },
  /** @param {number} index */
  deleteRule(index) {
    requireArguments(arguments.length, 1);
    op.deleteRule(handleSlot.get(this), index >>> 0);
  },
};
