// https://fetch.spec.whatwg.org/#body-mixin

import { engine, op } from "../kernel.js";
import { include, isObject } from "../webidl/index.js";
import { blobSlot, createBlob, mimeTypeOf } from "../file-api/blob.js";
import { concatenate, decodeBytes, encodeUtf8, viewBytes, withoutBom } from "../encoding/bytes.js";
import { createFormData, formDataSlot } from "./form-data.js";
import { createReadableStream, sourceOfBytes, sourceSlot } from "../streams/readable.js";
import { teeSource } from "../streams/tee.js";
import { querySlot } from "../url/url-search-params.js";
import { parseUrlencoded } from "../url/urlencoded.js";
import { encodeMultipart, parseMultipart } from "./multipart.js";
import { getHeader } from "./network.js";

/** @typedef {import("../streams/source.js").Source} Source */
/** @typedef {import("./network.js").HeaderList} HeaderList */

const { parse } = JSON;

export class Body {
  /** @type {object | null} */
  #stream;

  /**
   * @param {Source} source
   * @param {Uint8Array | null} bytes All of it, if that is known without reading.
   * @param {object | null} stream
   */
  constructor(source, bytes = null, stream = null) {
    this.source = source;
    this.bytes = bytes;
    this.#stream = stream;
  }

  /** @param {Uint8Array} bytes */
  static of(bytes) {
    return new Body(sourceOfBytes(bytes), bytes);
  }

  get stream() {
    this.#stream ??= createReadableStream(this.source);
    return this.#stream;
  }

  requireUsable() {
    if (this.source.disturbed || this.source.lock) throw new TypeError("The body is already used.");
  }

  /** Marks it as read, and gives a body that reads in its place. */
  take() {
    this.requireUsable();
    const { source, bytes } = this;
    if (!bytes) return this.#takeStream();
    source.acquire();
    source.disturbed = true;
    return Body.of(bytes);
  }

  #takeStream() {
    const [branch, unused] = teeSource(this.source);
    this.source.disturbed = true;
    unused.cancel(undefined);
    return new Body(branch);
  }

  clone() {
    this.requireUsable();
    if (this.bytes) return Body.of(this.bytes.slice());
    const [kept, given] = teeSource(this.source);
    this.source = kept;
    this.#stream = null;
    return new Body(given);
  }

  async readAll() {
    this.requireUsable();
    const { source } = this;
    source.acquire();
    const chunks = [];
    for (let result = await source.read(); !result.done; result = await source.read()) {
      if (!isObject(result.value) || engine.className(result.value) !== "Uint8Array") {
        throw new TypeError("A body's chunks must be Uint8Arrays.");
      }
      chunks.push(/** @type {Uint8Array} */ (result.value));
    }
    return concatenate(chunks);
  }
}

/**
 * For all but a stream. https://fetch.spec.whatwg.org/#concept-bodyinit-extract
 * @param {unknown} init
 * @returns {{ bytes: Uint8Array, type: string }}
 */
export function extractBytes(init) {
  const blob = blobSlot.find(init);
  if (blob) return { bytes: blob.bytes.slice(), type: blob.type };
  const view = viewBytes(init);
  if (view) return { bytes: view.slice(), type: "" };
  const entries = formDataSlot.find(init);
  if (entries) return encodeMultipart(entries);
  const query = querySlot.find(init);
  const text = query ? op.urlEncode(query.pairs) : `${init}`;
  const essence = query ? "application/x-www-form-urlencoded" : "text/plain";
  return { bytes: encodeUtf8(text), type: `${essence};charset=UTF-8` };
}

/**
 * @param {HeaderList} headers
 * @param {string} type
 */
export function defaultContentType(headers, type) {
  if (type && getHeader(headers, "content-type") === null) headers.push(["content-type", type]);
}

/**
 * @param {any} init
 * @param {HeaderList} headers Gains the body's type, unless it has one.
 */
export function extractBody(init, headers) {
  const source = sourceSlot.find(init);
  if (source) {
    const body = new Body(source, null, init);
    body.requireUsable();
    return body;
  }
  const { bytes, type } = extractBytes(init);
  defaultContentType(headers, type);
  return Body.of(bytes);
}

/**
 * @param {object} prototype
 * @param {(object: any) => { body: Body | null, headers: HeaderList }} stateOf
 */
export function includeBody(prototype, stateOf) {
  /** @param {object} owner */
  const consume = (owner) => stateOf(owner).body?.readAll() ?? new Uint8Array();
  /** @param {object} owner */
  const typeOf = (owner) => mimeTypeOf(getHeader(stateOf(owner).headers, "content-type"));

  include(prototype, {
    get body() {
      return stateOf(this).body?.stream ?? null;
    },
    get bodyUsed() {
      return stateOf(this).body?.source.disturbed ?? false;
    },
    async arrayBuffer() {
      return (await consume(this)).buffer;
    },
    async blob() {
      return createBlob({ bytes: await consume(this), type: typeOf(this).text.toLowerCase() });
    },
    async bytes() {
      return consume(this);
    },
    async formData() {
      const bytes = await consume(this);
      const { essence, parameters } = typeOf(this);
      if (essence === "multipart/form-data" && parameters.boundary) {
        return createFormData(parseMultipart(bytes, parameters.boundary));
      }
      if (essence !== "application/x-www-form-urlencoded") {
        throw new TypeError("The body's Content-Type is not that of a form.");
      }
      return createFormData(parseUrlencoded(decodeBytes(bytes)));
    },
    async json() {
      return parse(withoutBom(decodeBytes(await consume(this))));
    },
    async text() {
      return withoutBom(decodeBytes(await consume(this)));
    },
  });
}
