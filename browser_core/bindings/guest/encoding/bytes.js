// Bytes, and text as bytes.

import { engine, service } from "../kernel.js";

const { isView } = ArrayBuffer;

/**
 * A view of a buffer or of another view, with no copy made. Null for any other value.
 * @param {unknown} value
 * @returns {Uint8Array | null}
 */
export function viewBytes(value) {
  if (isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (typeof value !== "object" || value === null) return null;
  if (engine.className(value) !== "ArrayBuffer") return null;
  const buffer = /** @type {ArrayBuffer} */ (value);
  return buffer.byteLength ? new Uint8Array(buffer) : new Uint8Array();
}

/** @param {unknown} value */
export function requireBytes(value) {
  const bytes = viewBytes(value);
  if (!bytes) throw new TypeError("The value is not of type '(ArrayBuffer or ArrayBufferView)'.");
  return bytes;
}

/** @param {Uint8Array[]} chunks */
export function concatenate(chunks) {
  const whole = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

/** @param {string} text */
export function encodeUtf8(text) {
  return new Uint8Array(service.encodeUtf8(text));
}

/**
 * Keeps a byte order mark.
 * @param {Uint8Array} bytes
 * @returns {string}
 */
export function decodeBytes(bytes, encoding = "utf-8", fatal = false) {
  return service.decodeText(bytes, encoding, fatal);
}

/** @param {string} text */
export function withoutBom(text) {
  return text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
}

/**
 * A byte order mark overrides the label. https://encoding.spec.whatwg.org/#decode
 * @param {Uint8Array} bytes
 * @param {string | undefined} label
 */
export function decodeWithLabel(bytes, label) {
  let encoding = (label && service.encodingName(label)) || "utf-8";
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) encoding = "utf-8";
  else if (bytes[0] === 0xfe && bytes[1] === 0xff) encoding = "utf-16be";
  else if (bytes[0] === 0xff && bytes[1] === 0xfe) encoding = "utf-16le";
  return withoutBom(decodeBytes(bytes, encoding));
}

/**
 * One character for each byte. https://infra.spec.whatwg.org/#isomorphic-decode
 * @param {Uint8Array} bytes
 */
export function isomorphicDecode(bytes) {
  const STEP = 8192;
  let text = "";
  for (let start = 0; start < bytes.length; start += STEP) {
    text += String.fromCharCode(...bytes.subarray(start, start + STEP));
  }
  return text;
}

/** Decodes text that comes in pieces, which may end inside a character. */
export class IncrementalDecoder {
  #partial = new Uint8Array();
  #atStart = true;

  constructor(encoding = "utf-8", fatal = false, ignoreBOM = false) {
    this.encoding = encoding;
    this.fatal = fatal;
    this.ignoreBOM = ignoreBOM;
  }

  /**
   * @param {Uint8Array} chunk
   * @param {boolean} isLast
   */
  decode(chunk, isLast) {
    const bytes = this.#partial.length ? concatenate([this.#partial, chunk]) : chunk;
    const end = bytes.length - (isLast ? 0 : service.partialLength(bytes, this.encoding));
    const skipsBom = this.#atStart && !this.ignoreBOM && this.encoding.startsWith("utf-");
    this.#partial = bytes.slice(end);
    this.#atStart = isLast || (this.#atStart && end === 0);
    const text = decodeBytes(bytes.subarray(0, end), this.encoding, this.fatal);
    return skipsBom ? withoutBom(text) : text;
  }
}
