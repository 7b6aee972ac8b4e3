// The Huffman-coded data of a JPEG's scan. https://www.w3.org/Graphics/JPEG/itu-t81.pdf, annex F

const LONGEST_CODE = 16;

/**
 * For each 16 bits that may come next, the length of their code and, below it, its symbol.
 * @param {Uint8Array} counts How many codes there are of each length.
 * @param {Uint8Array} symbols
 */
export function huffmanTable(counts, symbols) {
  const table = new Uint16Array(1 << LONGEST_CODE);
  let [at, next] = [0, 0];
  for (const [index, count] of counts.entries()) {
    for (const symbol of symbols.subarray(next, next + count)) {
      const end = at + (1 << (LONGEST_CODE - 1 - index));
      table.fill(((index + 1) << 8) | symbol, at, end);
      at = end;
    }
    next += count;
  }
  return table;
}

/** It gives zeros once it meets a marker, or the end of the file. */
export class BitReader {
  #bytes;
  #bits = 0;
  #count = 0;

  /**
   * @param {Uint8Array} bytes
   * @param {number} at
   */
  constructor(bytes, at) {
    this.#bytes = bytes;
    this.at = at;
  }

  #fill() {
    const bytes = this.#bytes;
    for (; this.#count < LONGEST_CODE; this.#count += 8) {
      let byte = bytes[this.at] ?? 0;
      if (byte !== 0xff) this.at++;
      else if (bytes[this.at + 1] === 0) this.at += 2;
      else byte = 0;
      this.#bits = (this.#bits << 8) | byte;
    }
  }

  /** @param {number} count */
  take(count) {
    this.#fill();
    this.#count -= count;
    return (this.#bits >>> this.#count) & ((1 << count) - 1);
  }

  /** @param {number} count */
  takeSigned(count) {
    const value = this.take(count);
    return 2 * value < 1 << count ? value - (1 << count) + 1 : value;
  }

  /** @param {Uint16Array} table */
  takeSymbol(table) {
    this.#fill();
    const entry = table[(this.#bits >>> (this.#count - LONGEST_CODE)) & 0xffff];
    this.#count -= entry >> 8;
    return entry & 0xff;
  }

  restart() {
    this.#count = 0;
    if (this.#bytes[this.at] === 0xff && this.#bytes[this.at + 1] >> 3 === 0x1a) this.at += 2;
  }
}
