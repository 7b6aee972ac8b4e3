// Writes a PNG some rows at a time, with the host's deflate, which is much faster than Skia's.
// https://www.w3.org/TR/png-3/

import { zlib } from "./bytes.js";

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const RGBA = 6;
const FILTER_UP = 2;
const ADLER_BASE = 65521;

/** @param {number} number */
const bigEndian = (number) => [24, 16, 8, 0].map((shift) => (number >>> shift) & 255);

export class PngWriter {
  /** @type {Uint8Array[]} */
  #parts = [Uint8Array.from(SIGNATURE)];
  /** @type {Uint8Array} */
  #previous;
  #low = 1;
  #high = 0;

  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.#previous = new Uint8Array(4 * width);
    this.#chunk("IHDR", [...bigEndian(width), ...bigEndian(height), 8, RGBA, 0, 0, 0]);
    this.#chunk("IDAT", [0x78, 0x01]);
  }

  /** @param {Uint8Array} pixels Whole rows. */
  add(pixels) {
    const stride = this.#previous.length;
    const filtered = new Uint8Array(pixels.length + pixels.length / stride);
    let [previous, low, high, at] = [this.#previous, this.#low, this.#high, 0];
    for (let start = 0; start < pixels.length; start += stride) {
      const row = pixels.subarray(start, start + stride);
      filtered[at++] = FILTER_UP;
      low += FILTER_UP;
      high += low;
      for (let index = 0; index < stride; index++) {
        const byte = (row[index] - previous[index]) & 255;
        filtered[at++] = byte;
        low += byte;
        high += low;
      }
      [previous, low, high] = [row, low % ADLER_BASE, high % ADLER_BASE];
    }
    [this.#previous, this.#low, this.#high] = [previous.slice(), low, high];
    const options = { level: 2, finishFlush: zlib.constants.Z_SYNC_FLUSH };
    this.#chunk("IDAT", zlib.deflateRawSync(filtered, options));
  }

  finish() {
    const emptyLastBlock = [0x03, 0x00];
    this.#chunk("IDAT", [...emptyLastBlock, ...bigEndian((this.#high << 16) | this.#low)]);
    this.#chunk("IEND", []);
    return this.#parts;
  }

  /**
   * @param {string} type
   * @param {ArrayLike<number>} data
   */
  #chunk(type, data) {
    const chunk = new Uint8Array(data.length + 12);
    chunk.set([...bigEndian(data.length), ...new TextEncoder().encode(type)]);
    chunk.set(data, 8);
    chunk.set(bigEndian(zlib.crc32(chunk.subarray(4, -4))), data.length + 8);
    this.#parts.push(chunk);
  }
}
