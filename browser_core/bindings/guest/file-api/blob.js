// https://w3c.github.io/FileAPI/

import { op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import {
  expose,
  INTERNAL,
  include,
  requireArguments,
  requireInternal,
  toDictionary,
  toEnumeration,
  toSequence,
} from "../webidl/index.js";
import { toUSVString } from "../webidl/strings.js";
import { concatenate, decodeBytes, encodeUtf8, viewBytes, withoutBom } from "../encoding/bytes.js";
import { createReadableStream, sourceOfBytes } from "../streams/readable.js";

/**
 * @typedef {object} BlobData
 * @property {Uint8Array} bytes Never changed, so blobs can share them.
 * @property {string} type
 * @property {string} [name] Only a File has this.
 * @property {number} [lastModified]
 */

/** @type {import("../slots.js").Slot<BlobData>} */
export const blobSlot = defineSlot("Blob");
/** @type {import("../slots.js").Slot<File[]>} */
export const fileListSlot = defineSlot("FileList");

const { now } = Date;

/** @param {unknown} type */
function normalizeType(type = "") {
  const text = `${type}`;
  return /^[ -~]*$/.test(text) ? text.toLowerCase() : "";
}

/**
 * @param {Uint8Array | string} part
 * @param {boolean} nativeEndings
 */
function bytesOfPart(part, nativeEndings) {
  if (typeof part !== "string") return part;
  return encodeUtf8(nativeEndings ? part.replace(/\r\n?/g, "\n") : part);
}

export class Blob {
  /** @param {any} parts */
  constructor(parts = [], options = {}) {
    const given = toSequence(
      parts,
      (part) => blobSlot.find(part)?.bytes ?? viewBytes(part) ?? `${part}`,
    );
    const { endings = "transparent", type } = toDictionary(options);
    const isNative = toEnumeration(endings, ["transparent", "native"]) === "native";
    const bytes = concatenate(given.map((part) => bytesOfPart(part, isNative)));
    blobSlot.set(this, { bytes, type: normalizeType(type) });
  }

  get size() {
    return blobSlot.get(this).bytes.length;
  }

  get type() {
    return blobSlot.get(this).type;
  }

  slice(start = 0, end = undefined, contentType = "") {
    const bytes = blobSlot.get(this).bytes.subarray(start, end);
    return createBlob({ bytes, type: normalizeType(contentType) });
  }

  stream() {
    return createReadableStream(sourceOfBytes(blobSlot.get(this).bytes.slice()));
  }

  async text() {
    return withoutBom(decodeBytes(blobSlot.get(this).bytes));
  }

  async arrayBuffer() {
    return blobSlot.get(this).bytes.slice().buffer;
  }

  async bytes() {
    return blobSlot.get(this).bytes.slice();
  }
}

export class File extends Blob {
  /**
   * @param {unknown[]} parts
   * @param {string} name
   */
  constructor(parts, name, options = {}) {
    requireArguments(arguments.length, 2);
    super(parts, options);
    const { lastModified = now() } = toDictionary(options);
    Object.assign(blobSlot.get(this), {
      name: toUSVString(name),
      lastModified: Math.trunc(Number(lastModified)) || 0,
    });
  }

  get name() {
    return blobSlot.get(this).name;
  }

  get lastModified() {
    return blobSlot.get(this).lastModified;
  }

  get lastModifiedDate() {
    return new Date(blobSlot.get(this).lastModified ?? 0);
  }

  get webkitRelativePath() {
    return "";
  }
}

export class FileList {
  /** @param {File[]} files */
  constructor(token = /** @type {unknown} */ (undefined), files = []) {
    requireInternal(token);
    fileListSlot.set(this, files);
    for (const [index, value] of files.entries()) {
      Object.defineProperty(this, index, { value, enumerable: true, configurable: true });
    }
  }

  get length() {
    return fileListSlot.get(this).length;
  }

  /** @param {number} index */
  item(index) {
    requireArguments(arguments.length, 1);
    return fileListSlot.get(this)[index >>> 0] ?? null;
  }
}

/**
 * A File if the data has a name.
 * @param {BlobData} data
 * @returns {any}
 */
export function createBlob(data) {
  const blob = Object.create(data.name === undefined ? Blob.prototype : File.prototype);
  blobSlot.set(blob, data);
  return blob;
}

/**
 * @param {ArrayBuffer | Uint8Array} bytes
 * @param {string} name
 * @param {string} type
 * @returns {File}
 */
export function createFile(bytes, name, type, lastModified = now()) {
  return createBlob({ bytes: viewBytes(bytes) ?? new Uint8Array(), type, name, lastModified });
}

/** @param {File[]} files */
export function createFileList(files) {
  return new FileList(INTERNAL, files);
}

/**
 * @param {string | null} header A Content-Type.
 * @returns {{ text: string, essence: string, parameters: Record<string, string> }}
 */
export function mimeTypeOf(header) {
  const [text, essence, parameters] = (header && op.extractMimeType(header)) || ["", "", {}];
  return { text, essence, parameters };
}

expose({ Blob, File, FileList });
include(FileList.prototype, { [Symbol.iterator]: Array.prototype.values });
