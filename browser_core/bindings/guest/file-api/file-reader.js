// https://w3c.github.io/FileAPI/#APIASynch

import { defineEventHandlers } from "../dom/event-handlers.js";
import { EventTarget } from "../dom/event-target.js";
import { queueTask } from "../tasks.js";
import { defineConstants, expose } from "../webidl/index.js";
import { blobSlot, mimeTypeOf } from "./blob.js";
import { decodeWithLabel, isomorphicDecode } from "../encoding/bytes.js";
import { fireProgress, PROGRESS_TYPES } from "../fetch/progress-event.js";

const STATES = { EMPTY: 0, LOADING: 1, DONE: 2 };
const { EMPTY, LOADING, DONE } = STATES;

/** @typedef {import("./blob.js").BlobData} BlobData */

/** @param {BlobData} data */
const asArrayBuffer = ({ bytes }) => bytes.slice().buffer;
/** @param {BlobData} data */
const asBinaryString = ({ bytes }) => isomorphicDecode(bytes);
/** @type {(data: BlobData, encoding: string) => string} */
const asText = ({ bytes, type }, encoding) =>
  decodeWithLabel(bytes, encoding || mimeTypeOf(type).parameters.charset);
/** @param {BlobData} data */
const asDataUrl = ({ bytes, type }) =>
  `data:${type || "application/octet-stream"};base64,${bytes.toBase64()}`;

/** Only workers have it. */
export class FileReaderSync {
  /** @param {unknown} blob */
  readAsArrayBuffer(blob) {
    return asArrayBuffer(blobSlot.get(blob));
  }

  /** @param {unknown} blob */
  readAsBinaryString(blob) {
    return asBinaryString(blobSlot.get(blob));
  }

  /** @param {unknown} blob */
  readAsText(blob, encoding = "") {
    return asText(blobSlot.get(blob), `${encoding}`);
  }

  /** @param {unknown} blob */
  readAsDataURL(blob) {
    return asDataUrl(blobSlot.get(blob));
  }
}

class FileReader extends EventTarget {
  #state = EMPTY;
  /** @type {unknown} */
  #result = null;
  /** @type {DOMException | null} */
  #error = null;
  #readCount = 0;

  /** @param {unknown} blob */
  readAsArrayBuffer(blob) {
    this.#read(blob, asArrayBuffer);
  }

  /** @param {unknown} blob */
  readAsBinaryString(blob) {
    this.#read(blob, asBinaryString);
  }

  /** @param {unknown} blob */
  readAsText(blob, encoding = "") {
    this.#read(blob, (data) => asText(data, `${encoding}`));
  }

  /** @param {unknown} blob */
  readAsDataURL(blob) {
    this.#read(blob, asDataUrl);
  }

  abort() {
    this.#result = null;
    if (this.#state !== LOADING) return;
    this.#readCount++;
    this.#error = new DOMException("The read was aborted.", "AbortError");
    this.#finish("abort", 0);
  }

  get readyState() {
    return this.#state;
  }

  get result() {
    return this.#result;
  }

  get error() {
    return this.#error;
  }

  /**
   * @param {unknown} blob
   * @param {(data: BlobData) => unknown} convert
   */
  #read(blob, convert) {
    const data = blobSlot.get(blob);
    if (this.#state === LOADING)
      throw new DOMException("A read is under way.", "InvalidStateError");
    this.#state = LOADING;
    this.#result = this.#error = null;
    const read = ++this.#readCount;
    const { length } = data.bytes;
    /** @param {() => void} step */
    const later = (step) => queueTask(() => read === this.#readCount && step());
    later(() => fireProgress(this, "loadstart", 0, length));
    if (length) later(() => fireProgress(this, "progress", length, length));
    later(() => {
      this.#result = convert(data);
      this.#finish("load", length);
    });
  }

  /**
   * @param {string} type
   * @param {number} length
   */
  #finish(type, length) {
    this.#state = DONE;
    fireProgress(this, type, length, length);
    if (this.#state !== LOADING) fireProgress(this, "loadend", length, length);
  }
}

expose({ FileReader });
defineConstants(FileReader, STATES);
defineEventHandlers(FileReader.prototype, PROGRESS_TYPES);
