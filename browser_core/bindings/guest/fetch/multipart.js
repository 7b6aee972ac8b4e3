// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#multipart-form-data

import { blobSlot, createFile } from "../file-api/blob.js";
import { concatenate, decodeBytes, encodeUtf8, isomorphicDecode } from "../encoding/bytes.js";
import { op } from "../kernel.js";

/** @typedef {import("../webidl/pairs.js").Pairs} Pairs */

/** @param {string} name */
const unescapeName = (name) => name.replace(/%0A|%0D|%22/g, decodeURIComponent);

/** @param {Pairs} entries */
export function encodeMultipart(entries) {
  const files = entries.map(([, value]) => blobSlot.find(value));
  const [pieces, type] = op.multipartAroundFiles(
    entries.map(([name, value], index) => {
      const file = files[index];
      return file ? [name, file.name ?? "", file.type] : [name, value, null];
    }),
  );
  const contents = files.flatMap((file) => (file ? [file.bytes] : []));
  const parts = pieces.flatMap((piece, at) => [encodeUtf8(piece), ...contents.slice(at, at + 1)]);
  return { bytes: concatenate(parts), type };
}

/**
 * @param {Uint8Array} bytes
 * @param {string} boundary
 * @returns {Pairs}
 */
export function parseMultipart(bytes, boundary) {
  const text = isomorphicDecode(bytes);
  const delimiter = `\r\n--${boundary}`;
  /** @type {Pairs} */
  const entries = [];
  let at = `\r\n${text}`.indexOf(delimiter) + delimiter.length - 2;
  while (!text.startsWith("--", at)) {
    const headEnd = text.indexOf("\r\n\r\n", at);
    const end = headEnd < 0 ? -1 : text.indexOf(delimiter, headEnd);
    const head = end < 0 ? "" : decodeBytes(bytes.subarray(at, headEnd));
    const name = /; *name="([^"]*)"/i.exec(head)?.[1];
    if (name === undefined) throw new TypeError("The multipart body is malformed.");
    const filename = /; *filename="([^"]*)"/i.exec(head)?.[1];
    const type = /^content-type: *(.*)/im.exec(head)?.[1] ?? "text/plain";
    const content = bytes.slice(headEnd + 4, end);
    const value =
      filename === undefined
        ? decodeBytes(content)
        : createFile(content, unescapeName(filename), type);
    entries.push([unescapeName(name), value]);
    at = end + delimiter.length;
  }
  return entries;
}
