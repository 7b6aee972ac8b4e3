// https://w3c.github.io/clipboard-apis/#async-clipboard-api, for text and HTML.

import { EventTarget } from "../dom/event-target.js";
import { Blob } from "../file-api/blob.js";
import { op } from "../kernel.js";
import { expose, include, requireArguments, toDictionary, toSequence } from "../webidl/index.js";
import { defineRecord } from "../webidl/members.js";

const TYPES = ["text/plain", "text/html"];

class ClipboardItem {
  #representations;

  /** @param {unknown} items */
  constructor(items) {
    this.#representations = new Map(Object.entries(toDictionary(items)));
    if (this.#representations.size === 0) throw new TypeError("An item must have a type.");
  }

  get types() {
    return Object.freeze([...this.#representations.keys()]);
  }

  /** @param {string} type */
  async getType(type) {
    if (!this.#representations.has(type)) {
      throw new DOMException(`The item has no type '${type}'.`, "NotFoundError");
    }
    const data = await this.#representations.get(type);
    return data instanceof Blob ? data : new Blob([`${data}`], { type });
  }

  /** @param {string} type */
  static supports(type) {
    return TYPES.includes(`${type}`);
  }
}
expose({ ClipboardItem });

export const clipboard = defineRecord("Clipboard", {}, EventTarget);
include(clipboard.prototype, {
  async read() {
    const known = op.readClipboard().filter(([type]) => TYPES.includes(type));
    return known.length > 0 ? [new ClipboardItem(Object.fromEntries(known))] : [];
  },
  async readText() {
    return new Map(op.readClipboard()).get("text/plain") ?? "";
  },
  /** @param {unknown} items */
  async write(items) {
    /** @type {[string, string][]} */
    const written = [];
    for (const item of toSequence(items, (each) => each)) {
      for (const type of item.types) {
        if (!TYPES.includes(type)) {
          throw new DOMException(`Type ${type} not supported on write.`, "NotAllowedError");
        }
        written.push([type, await (await item.getType(type)).text()]);
      }
    }
    op.writeClipboard(written);
  },
  /** @param {string} text */
  async writeText(text) {
    requireArguments(arguments.length, 1);
    op.writeClipboard([["text/plain", `${text}`]]);
  },
});
