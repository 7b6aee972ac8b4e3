// Decodes a JPEG at a half, a quarter or an eighth of its size, which CanvasKit cannot.
// https://www.w3.org/Graphics/JPEG/itu-t81.pdf, annex B

import { Component } from "./component.js";
import { BitReader, huffmanTable } from "./entropy.js";

const [BASELINE, EXTENDED, PROGRESSIVE, HUFFMAN_TABLES] = [0xc0, 0xc1, 0xc2, 0xc4];
const [END, SCAN, QUANTIZERS, RESTART_INTERVAL] = [0xd9, 0xda, 0xdb, 0xdd];
const [EXIF, ADOBE] = [0xe1, 0xee];
const ORIENTATION = /0112000300000001000([1-8])|12010300010000000([1-8])/;
const MOST_PIXELS = 1_600_000;
const WORK_PER_BLOCK = 1;
const WORK_PER_TABLE = 50;

/**
 * Null if it is not a grey or a colour JPEG with Huffman codes, or too large even so.
 * @param {Uint8Array} bytes
 * @param {number} scale The least that is wanted. It gets less if that would take too much memory.
 * @param {(work: number) => void} charge
 */
export function decodeReduced(bytes, scale, charge) {
  const decoder = new Decoder(bytes, scale, charge);
  return bytes[0] === 0xff && bytes[1] === 0xd8 && decoder.read() ? decoder.image() : null;
}

class Decoder {
  #bytes;
  #scale;
  #charge;
  #at = 2;
  #side = 0;
  #size = [0, 0];
  /** How many blocks of the finest component make a minimum coded unit. */
  #unit = [1, 1];
  #restartInterval = 0;
  #orientation = 1;
  #isRgb = false;
  /** @type {Component[]} */
  #components = [];
  /** @type {Uint16Array[]} */
  #codes = [];
  /** @type {number[][]} */
  #quantizers = [];

  /**
   * @param {Uint8Array} bytes
   * @param {number} scale
   * @param {(work: number) => void} charge
   */
  constructor(bytes, scale, charge) {
    this.#bytes = bytes;
    this.#scale = scale;
    this.#charge = charge;
  }

  /** Whether there is an image. */
  read() {
    const bytes = this.#bytes;
    let hasScan = false;
    for (let marker = this.#nextMarker(); marker !== END; marker = this.#nextMarker()) {
      const end = this.#at + Math.max(256 * bytes[this.#at] + bytes[this.#at + 1] || 0, 2);
      const data = bytes.subarray(this.#at + 2, end);
      this.#at = end;
      this.#charge(WORK_PER_TABLE);
      if ([BASELINE, EXTENDED, PROGRESSIVE].includes(marker)) {
        if (this.#side || !this.#readFrame(data)) return false;
      } else if (marker === SCAN) hasScan = this.#readScan(data) || hasScan;
      else if (marker === HUFFMAN_TABLES) this.#readCodes(data);
      else if (marker === QUANTIZERS) this.#readQuantizers(data);
      else if (marker === RESTART_INTERVAL) this.#restartInterval = 256 * data[0] + data[1];
      else if (marker === ADOBE) this.#isRgb = data[11] === 0;
      else if (marker === EXIF && data[0] === 0x45) this.#readOrientation(data);
    }
    return hasScan && this.#components.every((each) => this.#quantizers[each.quantizer]);
  }

  #nextMarker() {
    for (;;) {
      this.#at = this.#bytes.indexOf(0xff, this.#at) + 1;
      const marker = this.#at ? (this.#bytes[this.#at] ?? END) : END;
      const isInData = marker === 0 || marker === 0xff || marker >> 3 === 0x1a;
      if (isInData) continue;
      this.#at++;
      return marker;
    }
  }

  /** @param {Uint8Array} data */
  #readOrientation(data) {
    const digits = Array.from(data.subarray(0, 512), (byte) => byte.toString(16).padStart(2, "0"));
    const found = ORIENTATION.exec(digits.join(""));
    this.#orientation = Number(found?.[1] ?? found?.[2] ?? 1);
  }

  /** @param {Uint8Array} data */
  #readFrame(data) {
    const [width, height, count] = [256 * data[3] + data[4], 256 * data[1] + data[2], data[5]];
    const fitting = [1, 2, 4].filter((side) => (width * height * side * side) / 64 <= MOST_PIXELS);
    const side = fitting.find((each) => each >= 8 * this.#scale) ?? fitting.at(-1);
    if (!side || !width || !height || data[0] !== 8 || ![1, 3].includes(count)) return false;
    const components = Array.from(
      { length: count },
      (_, index) => new Component(data.subarray(6 + 3 * index), side),
    );
    if (components.some(({ across, down }) => !across || !down)) return false;
    this.#side = side;
    this.#size = [width, height];
    this.#components = components;
    this.#unit = [
      Math.max(...components.map((each) => each.across)),
      Math.max(...components.map((each) => each.down)),
    ];
    const [columns, rows] = this.#count(1, 1);
    for (const each of components) {
      each.blocksAcross = columns * each.across;
      each.values = new Int16Array(each.blocksAcross * rows * each.down * side * side);
    }
    return true;
  }

  /**
   * How many parts cover the image, if a minimum coded unit has so many across and down.
   * @param {number[]} parts
   */
  #count(...parts) {
    return parts.map((each, axis) => Math.ceil((this.#size[axis] * each) / this.#unit[axis] / 8));
  }

  /** @param {Uint8Array} data */
  #readCodes(data) {
    for (let at = 0; at + 17 < data.length; ) {
      this.#charge(WORK_PER_TABLE);
      const counts = data.subarray(at + 1, at + 17);
      this.#codes[data[at] & 0x13] = huffmanTable(counts, data.subarray(at + 17));
      at += counts.reduce((sum, count) => sum + count, 17);
    }
  }

  /** @param {Uint8Array} data */
  #readQuantizers(data) {
    for (let at = 0; at < data.length; at += data[at] >> 4 ? 129 : 65) {
      this.#quantizers[data[at] & 3] = Array.from({ length: 64 }, (_, index) =>
        data[at] >> 4
          ? 256 * data[at + 1 + 2 * index] + data[at + 2 + 2 * index]
          : data[at + 1 + index],
      );
    }
  }

  /**
   * Those that only refine what others gave are passed over: at this size they would not show.
   * @param {Uint8Array} data
   */
  #readScan(data) {
    const [first, last, precision] = data.subarray(1 + 2 * data[0]);
    const band = { first, last: Math.min(last, 63), shift: precision & 15 };
    /** @type {Component[]} */
    const members = [];
    for (let at = 1; at < 2 * Math.min(data[0], 3); at += 2) {
      const member = this.#components.find((each) => each.id === data[at]);
      if (!member) return false;
      member.dcCodes = this.#codes[(data[at + 1] >> 4) & 3] ?? member.dcCodes;
      member.acCodes = this.#codes[0x10 | (data[at + 1] & 3)] ?? member.acCodes;
      member.restart();
      members.push(member);
    }
    if (precision >> 4 || !members[0]?.needs(band)) return false;
    const isAlone = members.length === 1;
    const [columns, rows] = isAlone
      ? this.#count(members[0].across, members[0].down)
      : this.#count(1, 1);
    const bits = new BitReader(this.#bytes, this.#at);
    for (let unit = 0; unit < columns * rows; unit++) {
      const column = unit % columns;
      const row = (unit - column) / columns;
      if (unit && unit % this.#restartInterval === 0) {
        for (const each of [bits, ...members]) each.restart();
      }
      for (const member of members) {
        const across = isAlone ? 1 : member.across;
        const down = isAlone ? 1 : member.down;
        if (column === 0) this.#charge(columns * across * down * WORK_PER_BLOCK);
        for (let y = row * down; y < (row + 1) * down; y++) {
          for (let x = column * across; x < (column + 1) * across; x++) {
            member.readBlock(bits, band, x, y);
          }
        }
      }
    }
    this.#at = bits.at;
    return true;
  }

  /** RGBA, turned as its Exif data says. */
  image() {
    for (const each of this.#components) each.transform(this.#quantizers[each.quantizer]);
    const [across, down] = this.#size.map((each) => Math.ceil((each * this.#side) / 8));
    const isTransposed = this.#orientation > 4;
    const flipsX = [2, 3, 7, 8].includes(this.#orientation);
    const flipsY = [3, 4, 6, 7].includes(this.#orientation);
    const pixels = new Uint8ClampedArray(4 * across * down);
    const samples = new Int16Array(3);
    const [components, [unitAcross, unitDown]] = [this.#components, this.#unit];
    const isRgb = this.#isRgb && components.length === 3;
    this.#charge((across * down * WORK_PER_BLOCK) / 10);
    for (let y = 0; y < down; y++) {
      for (let x = 0; x < across; x++) {
        for (let index = 0; index < components.length; index++) {
          const each = components[index];
          samples[index] = each.sample((x * each.across) / unitAcross, (y * each.down) / unitDown);
        }
        const column = flipsX ? across - 1 - x : x;
        const row = flipsY ? down - 1 - y : y;
        const at = 4 * (isTransposed ? column * down + row : row * across + column);
        pixels[at] = 128 + samples[0] + (isRgb ? 0 : 1.402 * samples[2]);
        pixels[at + 1] =
          128 + (isRgb ? samples[1] : samples[0] - 0.344 * samples[1] - 0.714 * samples[2]);
        pixels[at + 2] = 128 + (isRgb ? samples[2] : samples[0] + 1.772 * samples[1]);
        pixels[at + 3] = 255;
      }
    }
    const [width, height] = isTransposed ? [down, across] : [across, down];
    return { width, height, pixels };
  }
}
