// Reads a PDF with PDFium, in an instance that is made for one file and one question.
// https://pdfium.googlesource.com/pdfium/+/main/public/fpdfview.h

import { cut, joined, lengthOf } from "../bytes.js";
import compiled from "./pdfium.wasm";

/** @import { Pieces } from "../scene.d.ts" */

const FUEL_PER_UNIT = 100;
const PASSWORD_ERRORS = [4, 5];
const WITH_ANNOTATIONS_IN_RGBA = 0x01 | 0x10;
const LONG_JUMP = Symbol("longjmp");

class Pdfium {
  /**
   * @param {number} work
   * @param {number} memoryBytes
   */
  constructor(work, memoryBytes) {
    /** @type {Record<string, (...values: number[]) => unknown>} */
    const provided = {
      _emscripten_memcpy_js: (to, from, length) => this.bytes.copyWithin(to, from, from + length),
      _emscripten_throw_longjmp: () => {
        throw LONG_JUMP;
      },
      emscripten_resize_heap: (size) =>
        size <= memoryBytes &&
        this.api.memory.grow(Math.ceil((size - this.bytes.length) / 65536)) > 0,
      environ_sizes_get: (count) => this.bytes.fill(0, count, count + 4) && 0,
      environ_get: () => 0,
    };
    /** @type {Record<string, Record<string, (...values: number[]) => unknown>>} */
    const imports = { env: {}, wasi_snapshot_preview1: {} };
    for (const { module, name } of WebAssembly.Module.imports(compiled)) {
      const absent = () => (name.startsWith("__syscall") ? -44 : 52); // No such file, or call.
      const invoke = this.#invoke.bind(this);
      imports[module][name] = provided[name] ?? (name.startsWith("invoke_") ? invoke : absent);
    }
    /** @type {any} */
    this.api = new WebAssembly.Instance(compiled, imports).exports;
    this.api.fuel.value = this.tank = Math.min(work * FUEL_PER_UNIT, 2 ** 31 - 1);
    this.api.emscripten_stack_init();
    this.api.__wasm_call_ctors();
    this.api.FPDF_InitLibrary();
  }

  /** @returns {Uint8Array} */
  get bytes() {
    return new Uint8Array(this.api.memory.buffer);
  }

  /**
   * Emscripten's way to call a function that may `longjmp`.
   * @param {number} index
   * @param {number[]} values
   */
  #invoke(index, ...values) {
    const stack = this.api.emscripten_stack_get_current();
    try {
      return this.api.__indirect_function_table.get(index)(...values);
    } catch (error) {
      if (error !== LONG_JUMP) throw error;
      this.api._emscripten_stack_restore(stack);
      this.api.setThrew(1, 0);
    }
  }

  /** @param {number} size */
  #allocate(size) {
    const address = this.api.malloc(size);
    if (!address) throw new RangeError("PDFium is out of memory.");
    return address;
  }

  /** @param {Pieces} file */
  open(file) {
    const address = this.#allocate(lengthOf(file) + 1);
    joined(file, this.bytes.subarray(address));
    return this.api.FPDF_LoadMemDocument(address, lengthOf(file), 0);
  }

  /**
   * @param {number} units
   * @param {(address: number) => number} write Gives how many units it wrote, with the last zero.
   */
  text(units, write) {
    const address = this.#allocate(2 * units + 2);
    const end = address + 2 * Math.max(Math.min(write(address) - 1, units), 0);
    const text = new TextDecoder("utf-16le").decode(this.bytes.subarray(address, end));
    this.api.free(address);
    return text;
  }

  /** @param {number} document */
  title(document) {
    const key = this.#allocate(8);
    this.bytes.set(new TextEncoder().encode("Title\0"), key);
    return this.text(500, (to) => {
      const length = this.api.FPDF_GetMetaText(document, key, to, 1000);
      return length > 1000 ? 0 : length / 2;
    });
  }
}

/**
 * @template T
 * @param {number} work
 * @param {number} memoryBytes
 * @param {Pieces} file
 * @param {(pdfium: Pdfium, document: number) => T} ask
 */
function withDocument(work, memoryBytes, file, ask) {
  const pdfium = new Pdfium(work, memoryBytes);
  const { api } = pdfium;
  let [answer, problem] = [/** @type {T | undefined} */ (undefined), ""];
  try {
    const document = pdfium.open(file);
    if (document) answer = ask(pdfium, document);
    else problem = PASSWORD_ERRORS.includes(api.FPDF_GetLastError()) ? "encrypted" : "damaged";
  } catch (error) {
    if (!(error instanceof RangeError || error instanceof WebAssembly.RuntimeError)) throw error;
    problem = "too large";
  }
  const spent = Math.ceil((pdfium.tank - api.fuel.value) / FUEL_PER_UNIT);
  return { answer, problem, work: spent, grown: pdfium.bytes.length };
}

/**
 * @param {number} work
 * @param {number} memoryBytes
 * @param {Pieces} file
 * @param {number} mostCharacters
 */
export const readPdf = (work, memoryBytes, file, mostCharacters) =>
  withDocument(work, memoryBytes, file, (pdfium, document) => {
    const { api } = pdfium;
    const count = api.FPDF_GetPageCount(document);
    const pages = [];
    for (let room = mostCharacters; pages.length < count && room > 0; ) {
      const page = api.FPDF_LoadPage(document, pages.length);
      const letters = page && api.FPDFText_LoadPage(page);
      const length = Math.min(Math.max(api.FPDFText_CountChars(letters), 0), room);
      pages.push(pdfium.text(2 * length, (to) => api.FPDFText_GetText(letters, 0, length, to)));
      api.FPDFText_ClosePage(letters);
      api.FPDF_ClosePage(page);
      room -= Math.max(length, 100);
    }
    return JSON.stringify([pdfium.title(document), pages, count]);
  });

/**
 * @param {number} work
 * @param {number} memoryBytes
 * @param {Pieces} file
 * @param {number} index
 * @param {number} longestSide
 */
export const drawPdfPage = (work, memoryBytes, file, index, longestSide) =>
  withDocument(work, memoryBytes, file, (pdfium, document) => {
    const { api } = pdfium;
    const page = api.FPDF_LoadPage(document, index);
    const sides = [api.FPDF_GetPageWidthF(page), api.FPDF_GetPageHeightF(page)];
    const [width, height] = sides.map((side) =>
      Math.ceil((side / Math.max(...sides)) * longestSide),
    );
    const bitmap = page && api.FPDFBitmap_Create(width, height, 1);
    if (!bitmap) return undefined;
    api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, -1);
    api.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, WITH_ANNOTATIONS_IN_RGBA);
    const start = api.FPDFBitmap_GetBuffer(bitmap);
    return { width, height, pieces: cut([pdfium.bytes.slice(start, start + 4 * width * height)]) };
  });
