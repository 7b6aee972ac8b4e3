// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#multipart-form-data

import { blobSlot, createFile } from "../file-api/blob.js";
import { concatenate, decodeBytes, encodeUtf8, isomorphicDecode } from "../encoding/bytes.js";
import { randomBytes } from "../crypto/crypto.js";

/** @typedef {import("../webidl/pairs.js").Pairs} Pairs */

/** @param {string} text */
const withCrlf = (text) => text.replace(/\r\n?|\n/g, "\r\n");
/** @param {string} name */
const escapeName = (name) => name.replace(/[\n\r"]/g, encodeURIComponent);
/** @param {string} name */
const unescapeName = (name) => name.replace(/%0A|%0D|%22/g, decodeURIComponent);

/** @param {Pairs} entries */
export function encodeMultipart(entries) {
  const boundary = `----WebKitFormBoundary${randomBytes(8).toHex()}`;
  const parts = entries.flatMap(([name, value]) => {
    const start = `--${boundary}\r\nContent-Disposition: form-data; name="${escapeName(withCrlf(name))}"`;
    const file = blobSlot.find(value);
    if (!file) return [encodeUtf8(`${start}\r\n\r\n${withCrlf(value)}\r\n`)];
    const type = file.type || "application/octet-stream";
    const head = `${start}; filename="${escapeName(file.name ?? "")}"\r\nContent-Type: ${type}`;
    return [encodeUtf8(`${head}\r\n\r\n`), file.bytes, encodeUtf8("\r\n")];
  });
  const bytes = concatenate([...parts, encodeUtf8(`--${boundary}--\r\n`)]);
  return { bytes, type: `multipart/form-data; boundary=${boundary}` };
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
