// A PDF's objects, and the table that finds them. ISO 32000-1, section 7.5.

import { zlib } from "../bytes.js";

const encoder = new TextEncoder();

/** With no exponent, and no needless digits. @param {number[]} values */
export const numbers = (...values) =>
  values.map((each) => Math.round(Math.max(-1e9, Math.min(each || 0, 1e9)) * 1e5) / 1e5).join(" ");

/**
 * @param {number} value
 * @param {number} digits
 */
export const hex = (value, digits) => value.toString(16).padStart(digits, "0");

/** @param {string} text */
export const utf16 = (text) => text.replace(/./gs, (unit) => hex(unit.charCodeAt(0), 4));

/** Written in hexadecimal, so that no text can end it. @param {string} text */
export const textString = (text) => `<feff${utf16(text)}>`;

/** @param {string} text */
export const byteString = (text) =>
  `<${Array.from(encoder.encode(text), (it) => hex(it, 2)).join("")}>`;

export class PdfFile {
  /** @type {Uint8Array[]} */
  #parts = [];
  #length = 0;
  /** @type {number[]} */
  #offsets = [];

  constructor() {
    this.#write("%PDF-1.7\n%\xe2\xe3\xcf\xd3\n");
  }

  /** @param {(string | Uint8Array)[]} parts */
  #write(...parts) {
    for (const part of parts) {
      const bytes = typeof part === "string" ? encoder.encode(part) : part;
      this.#parts.push(bytes);
      this.#length += bytes.length;
    }
  }

  /** A reference to an object that will be added later. */
  reserve() {
    return `${this.#offsets.push(0)} 0 R`;
  }

  /**
   * @param {string} entries Those of a dictionary.
   * @param {string} reference
   * @param {Uint8Array} [data]
   */
  add(entries, reference = this.reserve(), data = undefined) {
    const number = Number.parseInt(reference, 10);
    this.#offsets[number - 1] = this.#length;
    if (!data) this.#write(`${number} 0 obj\n<<${entries}>>\nendobj\n`);
    else {
      const start = `${number} 0 obj\n<<${entries}/Length ${data.length}>>\nstream\n`;
      this.#write(start, data, "\nendstream\nendobj\n");
    }
    return reference;
  }

  /**
   * @param {string} entries
   * @param {string | Uint8Array} data
   */
  addDeflated(entries, data) {
    // The copy lets go of the larger block that the result is a view of.
    const deflated = new Uint8Array(zlib.deflateSync(data, { level: 4 }));
    return this.add(`${entries}/Filter/FlateDecode`, undefined, deflated);
  }

  /** @param {string} trailer */
  finish(trailer) {
    const [start, size] = [this.#length, this.#offsets.length + 1];
    const rows = this.#offsets.map((offset) => `${String(offset).padStart(10, "0")} 00000 n \n`);
    this.#write(`xref\n0 ${size}\n0000000000 65535 f \n${rows.join("")}`);
    this.#write(`trailer\n<</Size ${size}${trailer}>>\nstartxref\n${start}\n%%EOF\n`);
    return this.#parts;
  }
}

/** What the pages share, by the names that their content uses. */
export class Resources {
  /** @type {Record<string, Map<string, string>>} */
  #kinds = { ExtGState: new Map(), Font: new Map(), XObject: new Map() };

  /** @param {PdfFile} file */
  constructor(file) {
    this.file = file;
    this.reference = file.reserve();
  }

  /**
   * @param {"ExtGState" | "Font" | "XObject"} kind
   * @param {string} value A reference or a dictionary.
   */
  name(kind, value) {
    const names = this.#kinds[kind];
    if (!names.has(value)) names.set(value, `/${kind[0]}${names.size}`);
    return names.get(value);
  }

  write() {
    const entries = Object.entries(this.#kinds).map(
      ([kind, names]) =>
        `/${kind}<<${[...names].map(([value, name]) => `${name} ${value}`).join("")}>>`,
    );
    this.file.add(entries.join(""), this.reference);
  }
}
