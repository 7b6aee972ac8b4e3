// https://html.spec.whatwg.org/multipage/input.html, and `textarea`.

import { idOf, wrap } from "../dom/wrappers.js";
import { engine, op } from "../kernel.js";
import { blobSlot, createFile, createFileList, fileListSlot } from "../file-api/blob.js";
import { include, isObject, requireArguments, sameObject, toEnumeration } from "../webidl/index.js";
import { AUTOCOMPLETE } from "./autofill.js";
import { BUTTON, defineControl, LABELS, VALUE } from "./controls.js";
import {
  BOOLEAN,
  NON_NEGATIVE,
  positive,
  STRING,
  text,
  URL_STRING,
  unsigned,
} from "./reflection.js";

/** @import { Members, Reflection } from "./reflection.js" */

const NativeDate = Date;
const { getTime } = Date.prototype;
const SELECTION_MODES = /** @type {const} */ (["select", "start", "end", "preserve"]);

/**
 * One of the selection's start, end and direction.
 * @param {0 | 1 | 2} index
 * @returns {Reflection}
 */
function selectionPart(index) {
  return {
    get: (id) => op.controlSelection(id)?.[index] ?? null,
    set(id, _, value) {
      let [start, end, direction] = op.controlSelection(id) ?? [0, 0, ""];
      if (index === 0) start = value >>> 0;
      end = index === 1 ? value >>> 0 : Math.max(start, end);
      if (index === 2) direction = `${value}`;
      op.setControlSelection(id, start, end, direction);
    },
  };
}

/** @type {Members} */
const TEXT_CONTROL = {
  autocomplete: AUTOCOMPLETE,
  "dirName placeholder": STRING,
  "disabled readOnly required": BOOLEAN,
  labels: LABELS,
  "maxLength minLength": NON_NEGATIVE,
  selectionDirection: selectionPart(2),
  selectionEnd: selectionPart(1),
  selectionStart: selectionPart(0),
  value: {
    get: VALUE.get,
    set: (id, _, value) => op.setControlValue(id, value === null ? "" : `${value}`),
  },
};

const TEXT_SELECTION = {
  select() {
    op.selectControlText(idOf(this));
  },
  /**
   * @param {number} start
   * @param {number} end
   */
  setSelectionRange(start, end, direction = "none") {
    requireArguments(arguments.length, 2);
    op.setControlSelection(idOf(this), start >>> 0, end >>> 0, `${direction}`);
  },
  /** @param {string} replacement */
  setRangeText(replacement, start = 0, end = 0, mode = "preserve") {
    requireArguments(arguments.length, arguments.length === 2 ? 3 : 1);
    /** @type {[number, number] | null} */
    const range = arguments.length > 1 ? [start >>> 0, end >>> 0] : null;
    op.setRangeText(idOf(this), `${replacement}`, range, toEnumeration(mode, SELECTION_MODES));
  },
};

/** @param {object} input */
function filesCache(input) {
  return sameObject(input, "files", () => ({ version: -1, list: /** @type {unknown} */ (null) }));
}

/** @type {Reflection} */
const FILES = {
  get(id, _, input) {
    const version = op.selectedFilesVersion(id);
    if (version === null) return null;
    const cache = filesCache(input);
    if (cache.version !== version) {
      cache.version = version;
      cache.list = createFileList(
        op
          .selectedFiles(id)
          .map(([name, type, modified], index) =>
            createFile(op.selectedFileContent(id, index), name, type, modified),
          ),
      );
    }
    return cache.list;
  },
  set(id, _, list, input) {
    if (list === null || list === undefined) return;
    const files = fileListSlot.get(list);
    if (op.selectedFilesVersion(id) === null) return;
    op.setControlValue(id, "");
    for (const file of files) {
      const { name = "", type, bytes, lastModified = 0 } = blobSlot.get(file);
      op.addSelectedFile(id, name, type, bytes, lastModified);
    }
    Object.assign(filesCache(input), { version: op.selectedFilesVersion(id), list });
  },
};

/** @param {number} id */
export function selectedFiles(id) {
  return fileListSlot.get(FILES.get(id, "files", wrap(id)));
}

const HTMLInputElement = defineControl("HTMLInputElement", "input", {
  ...BUTTON,
  ...TEXT_CONTROL,
  "accept align alt defaultValue=value max min pattern step useMap": STRING,
  checked: { get: (id) => op.isChecked(id), set: (id, _, value) => op.setChecked(id, !!value) },
  "defaultChecked=checked multiple": BOOLEAN,
  files: FILES,
  "height width": unsigned(),
  indeterminate: {
    get: (id) => op.isIndeterminate(id),
    set: (id, _, value) => op.setIndeterminate(id, !!value),
  },
  list: { get: (id) => wrap(op.suggestionList(id)) },
  size: positive(20),
  src: URL_STRING,
  valueAsDate: {
    get(id) {
      const time = op.valueAsNumber(id, true);
      return time === null ? null : new NativeDate(time);
    },
    set(id, _, value) {
      const isEmpty = value === null || value === undefined;
      if (!isEmpty && !(isObject(value) && engine.className(value) === "Date")) {
        throw new TypeError("The value is not a Date.");
      }
      op.setValueAsNumber(id, isEmpty ? Number.NaN : getTime.call(value), true);
    },
  },
  valueAsNumber: {
    get: (id) => op.valueAsNumber(id, false) ?? Number.NaN,
    set(id, _, value) {
      const number = +value;
      if (Math.abs(number) === Number.POSITIVE_INFINITY)
        throw new TypeError("The value is infinite.");
      op.setValueAsNumber(id, number, false);
    },
  },
});

include(HTMLInputElement.prototype, {
  ...TEXT_SELECTION,
  showPicker() {
    op.showPicker(idOf(this));
  },
  stepUp(steps = 1) {
    op.stepValue(idOf(this), steps | 0);
  },
  stepDown(steps = 1) {
    op.stepValue(idOf(this), -(steps | 0));
  },
});

const HTMLTextAreaElement = defineControl("HTMLTextAreaElement", "textarea", {
  ...TEXT_CONTROL,
  cols: unsigned(20, 1),
  defaultValue: text(false),
  rows: unsigned(2, 1),
  textLength: { get: (id) => op.controlValue(id).length },
  type: { get: () => "textarea" },
  wrap: STRING,
});

include(HTMLTextAreaElement.prototype, TEXT_SELECTION);
