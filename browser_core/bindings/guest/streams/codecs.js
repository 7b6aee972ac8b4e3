// The streams of https://encoding.spec.whatwg.org/ and https://compression.spec.whatwg.org/

import { op } from "../kernel.js";
import { toEnumeration } from "../webidl/index.js";
import { concatenate, encodeUtf8, requireBytes } from "../encoding/bytes.js";
import { includeDecoderCommon, setUpDecoder } from "../encoding/encoding.js";
import { exposeTransforms, setUpTransform } from "./transform.js";

const FORMATS = /** @type {const} */ (["deflate", "deflate-raw", "gzip"]);

/**
 * @param {object} stream
 * @param {(chunk: unknown) => { length: number }} convert
 * @param {() => { length: number }} finish
 */
function setUpCodec(stream, convert, finish) {
  /**
   * @param {{ length: number }} output
   * @param {any} controller
   */
  const pass = (output, controller) => output.length && controller.enqueue(output);
  setUpTransform(stream, {
    /** @type {(chunk: unknown, controller: unknown) => void} */
    transform: (chunk, controller) => pass(convert(chunk), controller),
    /** @param {unknown} controller */
    flush: (controller) => pass(finish(), controller),
  });
}

/**
 * The output comes whole, when the input ends.
 * @param {object} stream
 * @param {(bytes: Uint8Array) => ArrayBuffer} convert
 */
function setUpWholeCodec(stream, convert) {
  /** @type {Uint8Array[]} */
  const chunks = [];
  /** @param {unknown} chunk */
  const collect = (chunk) => {
    chunks.push(requireBytes(chunk).slice());
    return [];
  };
  setUpCodec(stream, collect, () => new Uint8Array(convert(concatenate(chunks))));
}

class TextDecoderStream {
  constructor(label = "utf-8", options = undefined) {
    const decoder = setUpDecoder(this, label, options);
    setUpCodec(
      this,
      (chunk) => decoder.decode(requireBytes(chunk), false),
      () => decoder.decode(new Uint8Array(), true),
    );
  }
}

class TextEncoderStream {
  constructor() {
    let leadSurrogate = "";
    /** @param {unknown} chunk */
    const convert = (chunk) => {
      const text = `${leadSurrogate}${chunk}`;
      leadSurrogate = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
      return encodeUtf8(text.slice(0, text.length - leadSurrogate.length));
    };
    setUpCodec(this, convert, () => encodeUtf8(leadSurrogate));
  }

  get encoding() {
    return "utf-8";
  }
}

class CompressionStream {
  /** @param {unknown} format */
  constructor(format) {
    const name = toEnumeration(format, FORMATS);
    setUpWholeCodec(this, (bytes) => op.compressBytes(name, bytes));
  }
}

class DecompressionStream {
  /** @param {unknown} format */
  constructor(format) {
    const name = toEnumeration(format, FORMATS);
    setUpWholeCodec(this, (bytes) => op.decompressBytes(name, bytes));
  }
}

exposeTransforms({ CompressionStream, DecompressionStream, TextDecoderStream, TextEncoderStream });
includeDecoderCommon(TextDecoderStream.prototype);
