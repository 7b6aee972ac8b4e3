// https://xhr.spec.whatwg.org/#interface-formdata

import { defineSlot } from "../slots.js";
import { expose, requireArguments } from "../webidl/index.js";
import { toUSVString } from "../webidl/strings.js";
import { blobSlot, createFile } from "../file-api/blob.js";
import { definePairIterable, removeWhere, setPair, valuesOf } from "../webidl/pairs.js";

/** @typedef {import("../webidl/pairs.js").Pairs} Pairs */

/** @type {import("../slots.js").Slot<Pairs>} */
export const formDataSlot = defineSlot("FormData");

/** The forms module sets `read`, which gives a form's entry list. */
export const formEntries = {
  /** @type {(form: any, submitter: any) => Pairs} */
  read() {
    throw new TypeError("The argument is not of type 'HTMLFormElement'.");
  },
};

/**
 * https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#create-an-entry
 * @param {unknown} name
 * @param {unknown} value
 * @param {unknown} filename
 * @returns {Pairs[0]}
 */
function createEntry(name, value, filename) {
  const key = toUSVString(name);
  const blob = filename === undefined ? blobSlot.find(value) : blobSlot.get(value);
  if (!blob) return [key, toUSVString(value)];
  if (blob.name !== undefined && filename === undefined) return [key, value];
  const fileName = filename === undefined ? "blob" : toUSVString(filename);
  return [key, createFile(blob.bytes, fileName, blob.type, blob.lastModified)];
}

export class FormData {
  constructor(form = undefined, submitter = null) {
    formDataSlot.set(this, form === undefined ? [] : [...formEntries.read(form, submitter)]);
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  append(name, value, filename = undefined) {
    requireArguments(arguments.length, 2);
    formDataSlot.get(this).push(createEntry(name, value, filename));
  }

  /** @param {string} name */
  delete(name) {
    requireArguments(arguments.length, 1);
    const key = toUSVString(name);
    removeWhere(formDataSlot.get(this), (entry) => entry[0] === key);
  }

  /** @param {string} name */
  get(name) {
    requireArguments(arguments.length, 1);
    return valuesOf(formDataSlot.get(this), toUSVString(name))[0] ?? null;
  }

  /** @param {string} name */
  getAll(name) {
    requireArguments(arguments.length, 1);
    return valuesOf(formDataSlot.get(this), toUSVString(name));
  }

  /** @param {string} name */
  has(name) {
    requireArguments(arguments.length, 1);
    return valuesOf(formDataSlot.get(this), toUSVString(name)).length > 0;
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  set(name, value, filename = undefined) {
    requireArguments(arguments.length, 2);
    setPair(formDataSlot.get(this), createEntry(name, value, filename));
  }
}

/** @param {Pairs} entries Shared with the result, not copied. */
export function createFormData(entries) {
  const formData = new FormData();
  formDataSlot.set(formData, entries);
  return formData;
}

expose({ FormData });
definePairIterable(FormData, formDataSlot.get);
