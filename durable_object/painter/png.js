// Writes a PNG some rows at a time, with the host's deflate, which is much faster than Skia's.
// https://www.w3.org/TR/png-3/

import { Buffer, zlib } from "./bytes.js";

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const RGBA = 6;
const FILTER_UP = 2;
const ADLER_BASE = 65521;

/** @param {number} number */
const bigEndian = (number) => [24, 16, 8, 0].map((shift) => (number >>> shift) & 255);

/** @param {Uint8Array} bytes */
const wordsOf = (bytes) => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);

/**
 * Gives what the differences add to Adler-32's two sums. Most pixels equal the one above.
 * @param {Uint8Array} row
 * @param {Uint8Array} above
 * @param {Uint8Array} differences Zeros at first.
 * @param {number} length
 */
function subtract(row, above, differences, length) {
  const words = wordsOf(row);
  const wordsAbove = wordsOf(above);
  let sum = 0;
  let weightedSum = 0;
  for (let word = 0; word < words.length; word++) {
    if (words[word] === wordsAbove[word]) continue;
    for (let index = 4 * word, end = index + 4; index < end; index++) {
      const byte = (row[index] - above[index]) & 255;
      differences[index] = byte;
      sum += byte;
      weightedSum += byte * (length - index);
    }
  }
  return [sum, weightedSum];
}

export class PngWriter {
  /** @type {Uint8Array[]} */
  #parts = [Uint8Array.from(SIGNATURE)];
  /** @type {Uint8Array} */
  #previous;
  #filtered = new Uint8Array();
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
    const length = pixels.length + pixels.length / stride;
    if (this.#filtered.length < length) this.#filtered = new Uint8Array(length);
    const filtered = this.#filtered.subarray(0, length).fill(0);
    let previous = this.#previous;
    for (let start = 0, at = 0; start < pixels.length; start += stride, at += stride + 1) {
      const row = pixels.subarray(start, start + stride);
      filtered[at] = FILTER_UP;
      const [sum, weightedSum] =
        Buffer.compare(row, previous) === 0
          ? [0, 0]
          : subtract(row, previous, filtered.subarray(at + 1), stride);
      const low = this.#low + FILTER_UP;
      this.#high = (this.#high + low * (stride + 1) + weightedSum) % ADLER_BASE;
      this.#low = (low + sum) % ADLER_BASE;
      previous = row;
    }
    this.#previous = previous.slice();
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
