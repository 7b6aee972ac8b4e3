// https://xhr.spec.whatwg.org/#response-body

import { interfaces } from "../webidl/index.js";
import { createBlob, mimeTypeOf } from "../file-api/blob.js";
import { concatenate, decodeBytes, decodeWithLabel, withoutBom } from "../encoding/bytes.js";
import { getHeader } from "./network.js";

const { parse } = JSON;

/** What an XMLHttpRequest has received, in each form that it can give it. */
export class Received {
  /** @type {Uint8Array[]} */
  #chunks = [];
  /** @type {string | null} */
  #text = null;
  /** @type {unknown} */
  #object;
  length = 0;
  isComplete = false;

  /**
   * @param {import("./network.js").Head} head
   * @param {() => string | null} overriddenType
   */
  constructor(head, overriddenType) {
    this.head = head;
    this.overriddenType = overriddenType;
    const isEncoded = getHeader(head.headers, "content-encoding") !== null;
    this.total = isEncoded ? 0 : Number(getHeader(head.headers, "content-length")) || 0;
  }

  /** @param {Uint8Array} chunk */
  append(chunk) {
    this.#chunks.push(chunk);
    this.length += chunk.length;
    this.#text = null;
  }

  get #bytes() {
    if (this.#chunks.length !== 1) this.#chunks = [concatenate(this.#chunks)];
    return this.#chunks[0];
  }

  /** https://xhr.spec.whatwg.org/#final-mime-type */
  get #type() {
    const sent = mimeTypeOf(getHeader(this.head.headers, "content-type") ?? "text/xml");
    const overridden = this.overriddenType();
    const type = overridden === null ? sent : mimeTypeOf(overridden);
    return { ...type, charset: type.parameters.charset ?? sent.parameters.charset };
  }

  get text() {
    this.#text ??= decodeWithLabel(this.#bytes, this.#type.charset);
    // The response's type can no longer change, and a document is made from the text.
    if (this.isComplete) this.#chunks = [];
    return this.#text;
  }

  /** @param {string} responseType Of a complete response. Empty stands for an XML document. */
  object(responseType) {
    if (this.#object === undefined) this.#object = this.#convert(responseType);
    return this.#object;
  }

  /** @param {string} responseType */
  #convert(responseType) {
    if (responseType === "arraybuffer") return this.#bytes.buffer;
    if (responseType === "blob")
      return createBlob({ bytes: this.#bytes, type: this.#type.essence });
    if (responseType !== "json") return this.#document(responseType === "document");
    try {
      return parse(withoutBom(decodeBytes(this.#bytes)));
    } catch {
      return null;
    }
  }

  /**
   * https://xhr.spec.whatwg.org/#document-response
   * @param {boolean} acceptsHtml
   */
  #document(acceptsHtml) {
    const { essence } = this.#type;
    const isHtml = essence === "text/html";
    if (!(isHtml ? acceptsHtml : /[/+]xml$/.test(essence))) return null;
    const isKnown = ["text/html", "text/xml", "application/xhtml+xml", "image/svg+xml"].includes(
      essence,
    );
    const parser = new interfaces.DOMParser();
    const document = parser.parseFromString(this.text, isKnown ? essence : "application/xml");
    return !isHtml && document.getElementsByTagName("parsererror").length ? null : document;
  }
}
