// https://html.spec.whatwg.org/multipage/dnd.html#the-datatransfer-interface

import { eventLoans } from "../dom/dispatch.js";
import { op } from "../kernel.js";
import { invokeCallback } from "../dom/errors.js";
import { defineLegacyObject } from "../dom/legacy-objects.js";
import { defineSlot } from "../slots.js";
import { queueTask } from "../tasks.js";
import { blobSlot, createFileList, File, fileListSlot } from "../file-api/blob.js";
import {
  defineIndexedIterator,
  expose,
  INTERNAL,
  requireArguments,
  requireInternal,
} from "../webidl/index.js";
import { asciiLowercase } from "./reflection.js";

/** @type {import("../slots.js").Slot<{ kind: "string" | "file", type: string, data: any }>} */
const itemSlot = defineSlot("DataTransferItem");

/** @type {import("../slots.js").Slot<DataTransferItem[]>} */
const listSlot = defineSlot("DataTransferItemList");

const DROP_EFFECTS = ["none", "copy", "link", "move"];
const ALLOWED_EFFECTS = [
  ...DROP_EFFECTS,
  "copyLink",
  "copyMove",
  "linkMove",
  "all",
  "uninitialized",
];

/** @param {unknown} format */
function typeFor(format) {
  const type = asciiLowercase(`${format}`).trim();
  return type === "text" ? "text/plain" : type === "url" ? "text/uri-list" : type;
}

/**
 * @param {DataTransferItem[]} items
 * @param {string} [type]
 */
function strings(items, type) {
  return items.filter(
    (item) => item.kind === "string" && (type === undefined || item.type === type),
  );
}

/**
 * @param {DataTransferItem[]} items
 * @param {ReturnType<typeof itemSlot.get>} state
 */
function append(items, state) {
  const item = new DataTransferItem(INTERNAL);
  itemSlot.set(item, state);
  items.push(item);
  return item;
}

class DataTransferItem {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
  }

  get kind() {
    return itemSlot.get(this).kind;
  }

  get type() {
    return itemSlot.get(this).type;
  }

  /** @param {Function | null} callback */
  getAsString(callback) {
    const { kind, data } = itemSlot.get(this);
    if (callback && kind === "string") queueTask(() => invokeCallback(callback, undefined, data));
  }

  getAsFile() {
    const { kind, data } = itemSlot.get(this);
    return kind === "file" ? data : null;
  }
}

class DataTransferItemList {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
  }

  get length() {
    return listSlot.get(this).length;
  }

  /** @param {unknown} data */
  add(data, format = undefined) {
    const items = listSlot.get(this);
    if (arguments.length < 2)
      return append(items, { kind: "file", type: blobSlot.get(data).type, data });
    const type = asciiLowercase(`${format}`);
    if (strings(items, type).length > 0) {
      throw new DOMException(`There already is an item of type '${type}'.`, "NotSupportedError");
    }
    return append(items, { kind: "string", type, data: `${data}` });
  }

  /** @param {number} index */
  remove(index) {
    requireArguments(arguments.length, 1);
    listSlot.get(this).splice(index >>> 0, 1);
  }

  clear() {
    listSlot.get(this).length = 0;
  }
}

const createItemList = defineLegacyObject(listSlot, {
  length: (items) => items.length,
  item: (items, index) => items[index],
});

class DataTransfer {
  /** @type {DataTransferItem[]} */
  #items = [];
  #list = createItemList(new DataTransferItemList(INTERNAL), this.#items);
  #files = createFileList([]);
  #dropEffect = "none";
  #effectAllowed = "none";

  get dropEffect() {
    return this.#dropEffect;
  }

  set dropEffect(value) {
    if (DROP_EFFECTS.includes(`${value}`)) this.#dropEffect = `${value}`;
  }

  get effectAllowed() {
    return this.#effectAllowed;
  }

  set effectAllowed(value) {
    if (ALLOWED_EFFECTS.includes(`${value}`)) this.#effectAllowed = `${value}`;
  }

  get items() {
    return this.#list;
  }

  get types() {
    const types = strings(this.#items).map((item) => item.type);
    return Object.freeze(types.length < this.#items.length ? [...types, "Files"] : types);
  }

  get files() {
    const files = this.#items.map((item) => item.getAsFile()).filter(Boolean);
    const old = fileListSlot.get(this.#files);
    if (files.length !== old.length || files.some((file, index) => file !== old[index])) {
      this.#files = createFileList(files);
    }
    return this.#files;
  }

  /**
   * Nothing is drawn during a drag.
   * @param {unknown} _image
   * @param {number} _x
   * @param {number} _y
   */
  setDragImage(_image, _x, _y) {
    requireArguments(arguments.length, 3);
  }

  /** @param {string} format */
  getData(format) {
    requireArguments(arguments.length, 1);
    const [item] = strings(this.#items, typeFor(format));
    return item === undefined ? "" : itemSlot.get(item).data;
  }

  /**
   * @param {string} format
   * @param {string} data
   */
  setData(format, data) {
    requireArguments(arguments.length, 2);
    const type = typeFor(format);
    this.#removeStrings(type);
    append(this.#items, { kind: "string", type, data: `${data}` });
  }

  clearData(format = undefined) {
    this.#removeStrings(format === undefined ? undefined : typeFor(format));
  }

  /** @param {string} [type] */
  #removeStrings(type) {
    for (const item of strings(this.#items, type)) this.#items.splice(this.#items.indexOf(item), 1);
  }
}

expose({ DataTransfer, DataTransferItem, DataTransferItemList });
defineIndexedIterator(DataTransferItemList.prototype);

/**
 * Gives an event of the browser's own a `DataTransfer` for the store that Python lends.
 * @param {string} member
 * @returns {(init: Record<string, unknown>) => (() => void) | undefined}
 */
const lendAs = (member) => (init) => {
  const lent = op.lentDataStore();
  if (lent === null) return undefined;
  const transfer = new DataTransfer();
  for (const [type, data] of lent[0]) transfer.setData(type, data);
  op.lentFiles().forEach(([name, type], index) => {
    const data = name ? new File([op.lentFileContent(index)], name, { type }) : null;
    append(listSlot.get(transfer.items), { kind: "file", type, data });
  });
  [, transfer.effectAllowed, transfer.dropEffect] = lent;
  init[member] = transfer;
  return () => {
    const types = transfer.types.filter((type) => type !== "Files");
    const items = types.map(
      (type) => /** @type {[string, string]} */ ([type, transfer.getData(type)]),
    );
    op.returnDataStore(items, transfer.effectAllowed, transfer.dropEffect);
  };
};

eventLoans.set("DragEvent", lendAs("dataTransfer"));
eventLoans.set("ClipboardEvent", lendAs("clipboardData"));
eventLoans.set("InputEvent", (init) =>
  init.inputType === "insertFromPaste" ? lendAs("dataTransfer")(init) : undefined,
);
