// One colour of a JPEG, of whose blocks only the lowest frequencies are kept.

/** @import { BitReader } from "./entropy.js" */
/** @typedef {{ first: number, last: number, shift: number }} Band The coefficients in a scan. */

/** The column and the row of each coefficient, in the order in which they are coded. */
const ZIGZAG = Array.from({ length: 64 }, (_, index) => [index % 8, index >> 3]).sort(
  ([a, b], [c, d]) => a + b - c - d || ((a + b) % 2 ? b - d : a - c),
);

export class Component {
  #side;
  /** Where in a block each coefficient goes, or -1. */
  #places;
  #previous = 0;
  #emptyBlocks = 0;
  /** Coefficients, block after block; in the end, samples. */
  values = new Int16Array(0);
  blocksAcross = 0;
  /** @type {Uint16Array} */
  dcCodes = new Uint16Array(0);
  /** @type {Uint16Array} */
  acCodes = new Uint16Array(0);

  /**
   * @param {Uint8Array} header Its three bytes of the frame's header.
   * @param {number} side How many samples stand for a block's eight.
   */
  constructor([id, sampling, quantizer], side) {
    this.id = id;
    this.across = sampling >> 4;
    this.down = sampling & 15;
    this.quantizer = quantizer;
    this.#side = side;
    this.#places = Int8Array.from(ZIGZAG, ([u, v]) => (Math.max(u, v) < side ? v * side + u : -1));
  }

  /** @param {Band} band */
  needs({ first }) {
    return this.#places.subarray(first).some((place) => place >= 0);
  }

  restart() {
    this.#previous = this.#emptyBlocks = 0;
  }

  /**
   * @param {BitReader} bits
   * @param {Band} band
   * @param {number} column
   * @param {number} row
   */
  readBlock(bits, { first, last, shift }, column, row) {
    const start = (row * this.blocksAcross + column) * this.#side * this.#side;
    if (first === 0) {
      this.#previous += bits.takeSigned(bits.takeSymbol(this.dcCodes) & 15);
      this.values[start] = this.#previous << shift;
    } else if (this.#emptyBlocks > 0) {
      this.#emptyBlocks--;
      return;
    }
    for (let index = first || 1; index <= last; index++) {
      const symbol = bits.takeSymbol(this.acCodes);
      const zeros = symbol >> 4;
      const size = symbol & 15;
      if (size === 0 && zeros < 15) {
        this.#emptyBlocks = (1 << zeros) + bits.take(zeros) - 1;
        return;
      }
      index += zeros;
      const value = bits.takeSigned(size) << shift;
      const place = this.#places[index & 63];
      if (place >= 0) this.values[start + place] = value;
    }
  }

  /**
   * The inverse cosine transform, at the smaller size.
   * @param {number[]} steps The quantisation table, in the coded order.
   */
  transform(steps) {
    const [side, { values }] = [this.#side, this];
    const count = side * side;
    const wave = (/** @type {number} */ frequency, /** @type {number} */ at) =>
      frequency
        ? Math.cos(((2 * at + 1) * frequency * Math.PI) / (2 * side)) / 2
        : Math.SQRT1_2 / 2;
    const weights = Float32Array.from({ length: count * count }, (_, index) => {
      const [place, at] = [Math.floor(index / count), index % count];
      const across = wave(place % side, at % side);
      const down = wave(Math.floor(place / side), Math.floor(at / side));
      return steps[this.#places.indexOf(place)] * across * down;
    });
    const block = new Float32Array(count);
    for (let start = 0; start < values.length; start += count) {
      for (let place = 0; place < count; place++) {
        const value = values[start + place];
        for (let at = 0; value && at < count; at++)
          block[at] += value * weights[place * count + at];
      }
      for (let at = 0; at < count; at++) {
        values[start + at] = Math.round(block[at]);
        block[at] = 0;
      }
    }
  }

  /**
   * From -128 to 127.
   * @param {number} x
   * @param {number} y
   */
  sample(x, y) {
    const side = this.#side;
    const block = ((y / side) | 0) * this.blocksAcross + ((x / side) | 0);
    return this.values[(block * side + ((y | 0) % side)) * side + ((x | 0) % side)];
  }
}
