// https://html.spec.whatwg.org/multipage/form-elements.html#the-select-element

import {
  collectionSlot,
  collectionTraits,
  HTMLCollection,
  LiveNodes,
  liveCollection,
} from "../dom/collections.js";
import { Element } from "../dom/element.js";
import { defineLegacyObject } from "../dom/legacy-objects.js";
import { idOf, wrap } from "../dom/wrappers.js";
import { op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import {
  defineIndexedIterator,
  expose,
  INTERNAL,
  include,
  requireArguments,
  sameObject,
} from "../webidl/index.js";
import { AUTOCOMPLETE } from "./autofill.js";
import { defineControl, formOf, LABELS, VALUE } from "./controls.js";
import { defineElement, defineFactory, htmlId, isHTML } from "./html-element.js";
import { BOOLEAN, COLLECTION, STRING, setString, text, unsigned } from "./reflection.js";

const { remove: removeElement } = /** @type {any} */ (Element.prototype);

/** @type {import("../slots.js").Slot<LiveNodes>} */
const selectSlot = defineSlot("HTMLSelectElement");

/** @type {(options: LiveNodes, index: number, option: unknown) => void} */
const setItem = (options, index, option) => {
  const isEmpty = option === null || option === undefined;
  op.setOptionAt(idOf(options.owner), index, isEmpty ? null : htmlId(option, "option"));
};

/**
 * The members that a select and its options collection share.
 * @param {(object: any) => LiveNodes} optionsOf
 */
function optionList(optionsOf) {
  return {
    get length() {
      return optionsOf(this).length;
    },
    set length(value) {
      op.setOptionsLength(idOf(optionsOf(this).owner), value >>> 0);
    },
    get selectedIndex() {
      return op.selectedIndex(idOf(optionsOf(this).owner));
    },
    set selectedIndex(value) {
      op.setSelectedIndex(idOf(optionsOf(this).owner), value | 0);
    },
    /**
     * @param {unknown} element
     * @param {any} before
     */
    add(element, before = null) {
      const id = htmlId(element, "option", "optgroup");
      const reference = isHTML(before) ? idOf(before) : null;
      const index = reference === null && before !== null ? before | 0 : -1;
      op.addOption(idOf(optionsOf(this).owner), id, reference, index);
    },
  };
}

class HTMLOptionsCollection extends HTMLCollection {
  /** @param {number} index */
  remove(index) {
    requireArguments(arguments.length, 1);
    setItem(collectionSlot.get(this), index | 0, null);
  }
}

expose({ HTMLOptionsCollection });
include(HTMLOptionsCollection.prototype, optionList(collectionSlot.get));
defineIndexedIterator(HTMLOptionsCollection.prototype);

const { length, item } = collectionTraits;
const createOptions = defineLegacyObject(collectionSlot, { ...collectionTraits, setItem });
const createSelect = defineLegacyObject(selectSlot, { length, item, setItem });

const HTMLSelectElement = defineControl(
  "HTMLSelectElement",
  "select",
  {
    autocomplete: AUTOCOMPLETE,
    "disabled multiple required": BOOLEAN,
    labels: LABELS,
    options: {
      get: (_, name, select) =>
        sameObject(select, name, () =>
          createOptions(new HTMLOptionsCollection(INTERNAL), selectSlot.get(select)),
        ),
    },
    selectedOptions: {
      get: (id, name, select) =>
        sameObject(select, name, () =>
          liveCollection(select, () => op.htmlCollection(id, "selectedOptions")),
        ),
    },
    size: unsigned(),
    type: {
      get: (id) => `select-${op.plainAttribute(id, "multiple") === null ? "one" : "multiple"}`,
    },
    value: VALUE,
  },
  {
    decorate: (select) =>
      createSelect(
        select,
        new LiveNodes(
          select,
          () => op.htmlCollection(idOf(select), "options"),
          op.membershipVersion,
        ),
      ),
  },
);

defineIndexedIterator(HTMLSelectElement.prototype);
include(HTMLSelectElement.prototype, optionList(selectSlot.get));
include(HTMLSelectElement.prototype, {
  /** @param {number} index */
  item(index) {
    requireArguments(arguments.length, 1);
    return selectSlot.get(this).at(index >>> 0) ?? null;
  },
  /** @param {string} name */
  namedItem(name) {
    requireArguments(arguments.length, 1);
    return wrap(selectSlot.get(this).names().get(`${name}`) ?? null);
  },
  /** @param {number[]} index */
  remove(...index) {
    if (index.length === 0) removeElement.call(this);
    else setItem(selectSlot.get(this), index[0] | 0, null);
  },
});

defineElement("HTMLDataListElement", "datalist", { "options=datalistOptions": COLLECTION });
defineElement("HTMLOptGroupElement", "optgroup", { disabled: BOOLEAN, label: STRING });
defineElement("HTMLOptionElement", "option", {
  "defaultSelected=selected disabled": BOOLEAN,
  form: formOf((id) => op.optionSelect(id)),
  index: { get: (id) => op.optionIndex(id) },
  "label value": {
    get: (id, name) => op.plainAttribute(id, name) ?? op.optionText(id),
    set: setString,
  },
  selected: {
    get: (id) => op.isOptionSelected(id),
    set: (id, _, value) => op.setOptionSelected(id, !!value, true),
  },
  text: { get: (id) => op.optionText(id), set: text(true).set },
});

defineFactory("Option", "option", (id, label = "", value, defaultSelected, selected) => {
  op.setElementText(id, `${label}`);
  if (value !== undefined) setString(id, "value", value);
  if (defaultSelected) setString(id, "selected", "");
  op.setOptionSelected(id, !!selected, false);
});
