// https://url.spec.whatwg.org/#url-class

import { op } from "../kernel.js";
import { expose, include, requireArguments } from "../webidl/index.js";
import { toUSVString } from "../webidl/strings.js";
import { blobSlot } from "../file-api/blob.js";
import { parseUrl, URL_PARTS, withUrlPart } from "./url-parts.js";
import { querySlot, URLSearchParams } from "./url-search-params.js";
import { parseUrlencoded } from "./urlencoded.js";

/** @typedef {import("./url-parts.js").UrlParts} UrlParts */

/**
 * @param {unknown} url
 * @param {unknown} base
 */
function parse(url, base) {
  return parseUrl(toUSVString(url), base === undefined ? null : toUSVString(base));
}

/** @param {UrlParts | null} parts */
function valid(parts) {
  if (!parts) throw new TypeError("Failed to construct 'URL': Invalid URL");
  return parts;
}

class URL {
  #parts;
  /** @type {URLSearchParams | null} */
  #params = null;

  /** @param {string} url */
  constructor(url, base = undefined) {
    requireArguments(arguments.length, 1);
    this.#parts = valid(parse(url, base));
  }

  /** @param {string} url */
  static parse(url, base = undefined) {
    requireArguments(arguments.length, 1);
    const parts = parse(url, base);
    return parts && new URL(parts.href);
  }

  /** @param {string} url */
  static canParse(url, base = undefined) {
    requireArguments(arguments.length, 1);
    return parse(url, base) !== null;
  }

  /** @param {unknown} blob */
  static createObjectURL(blob) {
    const { type, bytes } = blobSlot.get(blob);
    return op.createBlobUrl(type, bytes);
  }

  /** @param {string} url */
  static revokeObjectURL(url) {
    requireArguments(arguments.length, 1);
    op.revokeBlobUrl(`${url}`);
  }

  get href() {
    return this.#parts.href;
  }

  set href(value) {
    this.#become(valid(parse(value, undefined)));
  }

  get origin() {
    return this.#parts.origin;
  }

  get searchParams() {
    if (!this.#params) {
      this.#params = new URLSearchParams(this.#parts.search);
      querySlot.get(this.#params).onChange = (query) => {
        this.#parts = withUrlPart(this.#parts.href, "search", query);
      };
    }
    return this.#params;
  }

  toString() {
    return this.#parts.href;
  }

  toJSON() {
    return this.#parts.href;
  }

  /** @param {UrlParts} parts */
  #become(parts) {
    this.#parts = parts;
    if (this.#params) querySlot.get(this.#params).pairs = parseUrlencoded(parts.search.slice(1));
  }

  static {
    for (const part of URL_PARTS) {
      /** @type {ThisType<URL>} */
      const accessor = {
        get [part]() {
          return this.#parts[part];
        },
        set [part](/** @type {unknown} */ value) {
          const text = toUSVString(value);
          this.#become(withUrlPart(this.#parts.href, part, text));
        },
      };
      include(URL.prototype, accessor);
    }
  }
}

expose({ URL });
Object.defineProperty(globalThis, "webkitURL", { value: URL, writable: true, configurable: true });
