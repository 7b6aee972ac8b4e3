// Writes a PNG some rows at a time, with the host's deflate, which is much faster than Skia's.
// https://www.w3.org/TR/png-3/

import { Buffer, zlib } from "./bytes.js";

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const [RGB, RGBA] = [2, 6];
const FILTER_UP = 2;
const ADLER_BASE = 65521;

/** @param {number} number */
const bigEndian = (number) => [24, 16, 8, 0].map((shift) => (number >>> shift) & 255);

/** @param {Uint8Array} bytes */
const wordsOf = (bytes) => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);

/**
 * Gives what the differences add to Adler-32's two sums. Most pixels equal the one above.
 * @param {Int32Array} row
 * @param {Int32Array} above
 * @param {Uint8Array} differences Zeros at first.
 * @param {number} channels
 */
function subtract(row, above, differences, channels) {
  const length = channels * row.length;
  const alphaMask = channels === 4 ? 255 : 0;
  let sum = 0;
  let weightedSum = 0;
  for (let x = 0; x < row.length; x++) {
    const pixel = row[x];
    const other = above[x];
    if (pixel === other) continue;
    const at = channels * x;
    const red = (pixel - other) & 255;
    const green = ((pixel >> 8) - (other >> 8)) & 255;
    const blue = ((pixel >> 16) - (other >> 16)) & 255;
    const alpha = ((pixel >> 24) - (other >> 24)) & alphaMask;
    differences[at] = red;
    differences[at + 1] = green;
    differences[at + 2] = blue;
    if (alpha) differences[at + 3] = alpha;
    const total = red + green + blue + alpha;
    sum += total;
    weightedSum += total * (length - at) - green - 2 * blue - 3 * alpha;
  }
  return [sum, weightedSum];
}

export class PngWriter {
  /** @type {Uint8Array[]} */
  #parts = [Uint8Array.from(SIGNATURE)];
  /** @type {Uint8Array} */
  #previous;
  #channels;
  #filtered = new Uint8Array();
  #low = 1;
  #high = 0;

  /**
   * @param {number} width
   * @param {number} height
   * @param {boolean} isOpaque
   */
  constructor(width, height, isOpaque) {
    this.#previous = new Uint8Array(4 * width);
    this.#channels = isOpaque ? 3 : 4;
    const colorType = isOpaque ? RGB : RGBA;
    this.#chunk("IHDR", [...bigEndian(width), ...bigEndian(height), 8, colorType, 0, 0, 0]);
    this.#chunk("IDAT", [0x78, 0x01]);
  }

  /** @param {Uint8Array} pixels Whole rows of RGBA. */
  add(pixels) {
    const rowBytes = this.#previous.length;
    const stride = 1 + (rowBytes / 4) * this.#channels;
    const length = (pixels.length / rowBytes) * stride;
    if (this.#filtered.length < length) this.#filtered = new Uint8Array(length);
    const filtered = this.#filtered.subarray(0, length).fill(0);
    let previous = this.#previous;
    for (let start = 0, at = 0; start < pixels.length; start += rowBytes, at += stride) {
      const row = pixels.subarray(start, start + rowBytes);
      filtered[at] = FILTER_UP;
      const [sum, weightedSum] =
        Buffer.compare(row, previous) === 0
          ? [0, 0]
          : subtract(wordsOf(row), wordsOf(previous), filtered.subarray(at + 1), this.#channels);
      const low = this.#low + FILTER_UP;
      this.#high = (this.#high + low * stride + weightedSum) % ADLER_BASE;
      this.#low = (low + sum) % ADLER_BASE;
      previous = row;
    }
    this.#previous = previous.slice();
    const options = { level: 1, finishFlush: zlib.constants.Z_SYNC_FLUSH };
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
