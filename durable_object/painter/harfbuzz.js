// HarfBuzz's C API, on an instance of its own. https://harfbuzz.github.io/

import { joined, lengthOf, shortLived } from "./bytes.js";
import callbacks from "./callbacks.wasm";
import compiled from "./harfbuzz.wasm";
import latin from "./latin-fonts.bin";

/** @import { Pieces } from "./scene.d.ts" */

/**
 * @typedef {object} File
 * @property {string | Pieces} source A bundled face's name, or the file.
 * @property {Pieces} pieces
 * @property {number} face
 * @property {Map<number, Face>} weights
 */

/** Every measure of a face is in so many parts of an em. */
export const UNITS_PER_EM = 2048;

const WRITABLE = 2;
const LEFT_TO_RIGHT = 4;
const RIGHT_TO_LEFT = 5;
const INFO_WORDS = 5;
const MAX_BYTES = 24 * 1024 * 1024;
const PATH_COMMANDS = { move_to: "M", line_to: "L", quadratic_to: "Q", cubic_to: "C" };

/** @param {string} name */
const tag = (name) => [...name].reduce((sum, letter) => (sum << 8) | letter.charCodeAt(0), 0);

/**
 * The bundle starts with a line of JSON, which says where each face lies after it.
 * @param {string} name
 * @returns {Pieces}
 */
function bundled(name) {
  const bytes = new Uint8Array(latin);
  const first = bytes.indexOf(10) + 1;
  const [start, end] = JSON.parse(new TextDecoder().decode(bytes.subarray(0, first)))[name];
  return [bytes.subarray(first + start, first + end)];
}

export class Face {
  #shaper;
  #font;
  /** @type {Map<number, boolean>} */
  #coverage = new Map();

  /**
   * @param {HarfBuzz} shaper
   * @param {File} file
   * @param {number} weight
   */
  constructor(shaper, { face, pieces, source }, weight) {
    const { api, scratch } = shaper;
    this.#shaper = shaper;
    this.pieces = pieces;
    this.source = source;
    this.#font = api.hb_font_create(face);
    api.hb_font_set_scale(this.#font, UNITS_PER_EM, UNITS_PER_EM);
    this.isVariable = api.hb_ot_var_get_axis_infos(face, 0, 0, 0) > 0;
    this.isFont = api.hb_blob_get_length(api.hb_face_reference_table(face, tag("cmap"))) > 0;
    shaper.words(scratch, 1)[0] = tag("wght");
    new Float32Array(api.memory.buffer, scratch + 4, 1)[0] = weight;
    api.hb_font_set_variations(this.#font, scratch, 1);
  }

  /** @param {number} code */
  has(code) {
    let found = this.#coverage.get(code);
    if (found === undefined) {
      const { api, scratch } = this.#shaper;
      found = api.hb_font_get_nominal_glyph(this.#font, code, scratch) !== 0;
      this.#coverage.set(code, found);
    }
    return found;
  }

  /** The ascent, descent, line gap and x-height, in ems. */
  metrics() {
    const { api, scratch } = this.#shaper;
    api.hb_font_get_h_extents(this.#font, scratch);
    api.hb_ot_metrics_get_position_with_fallback(this.#font, tag("xhgt"), scratch + 12);
    const [ascent, descent, gap, xHeight] = this.#shaper.words(scratch, 4);
    return [ascent, -descent, gap, xHeight].map((each) => each / UNITS_PER_EM);
  }

  /** @param {number} glyph */
  advance(glyph) {
    return this.#shaper.api.hb_font_get_glyph_h_advance(this.#font, glyph);
  }

  /**
   * Commands as SVG names them, with y upwards.
   * @param {number} glyph
   */
  outline(glyph) {
    return this.#shaper.outline(this.#font, glyph);
  }

  /**
   * The glyphs from left to right. A cluster is an offset in the text.
   * @param {string} text
   * @param {boolean} isRtl
   * @param {boolean} withLigatures
   */
  shape(text, isRtl, withLigatures) {
    const shaper = this.#shaper;
    const { api, buffer, scratch } = shaper;
    const address = shaper.allocate(2 * text.length);
    const units = new Uint16Array(api.memory.buffer, address, text.length);
    for (let index = 0; index < text.length; index++) units[index] = text.charCodeAt(index);
    api.hb_buffer_clear_contents(buffer);
    api.hb_buffer_add_utf16(buffer, address, text.length, 0, text.length);
    api.free(address);
    api.hb_buffer_set_direction(buffer, isRtl ? RIGHT_TO_LEFT : LEFT_TO_RIGHT);
    api.hb_buffer_guess_segment_properties(buffer);
    shaper.words(scratch, 4).set([tag("liga"), 0, 0, -1]);
    api.hb_shape(this.#font, buffer, scratch, withLigatures ? 0 : 1);
    const count = api.hb_buffer_get_length(buffer);
    const positions = shaper.words(
      api.hb_buffer_get_glyph_positions(buffer, 0),
      INFO_WORDS * count,
    );
    const infos = shaper.words(api.hb_buffer_get_glyph_infos(buffer, 0), INFO_WORDS * count);
    const glyphs = [];
    for (let at = 0; at < infos.length; at += INFO_WORDS) {
      const [advance, x, y] = [positions[at], positions[at + 2], positions[at + 3]];
      glyphs.push({ id: infos[at], cluster: infos[at + 2], advance, x, y });
    }
    return glyphs;
  }
}

export class HarfBuzz {
  /** @type {Map<string | Pieces, File>} */
  #files = new Map();
  /** @type {[command: string, ...numbers: number[]][]} */
  #drawn = [];
  #pen = 0;

  constructor() {
    const fail = () => {
      throw new Error("HarfBuzz gave up.");
    };
    const unused = ["_emscripten_runtime_keepalive_clear", "_abort_js", "_setitimer_js"];
    const env = {
      ...Object.fromEntries(unused.map((name) => [name, fail])),
      /** @param {number} bytes */
      emscripten_resize_heap: (bytes) => {
        const { memory } = this.api;
        const pages = Math.ceil((bytes - memory.buffer.byteLength) / 65536);
        return bytes <= MAX_BYTES && memory.grow(pages) > 0;
      },
    };
    const imports = { env, wasi_snapshot_preview1: { proc_exit: fail } };
    /** @type {any} */
    this.api = new WebAssembly.Instance(compiled, imports).exports;
    this.api.__wasm_call_ctors();
    this.scratch = this.allocate(64);
    this.buffer = this.api.hb_buffer_create();
  }

  get size() {
    return this.api.memory.buffer.byteLength;
  }

  get hasOnlyBundledFaces() {
    return [...this.#files.keys()].every((source) => typeof source === "string");
  }

  /** @param {number} bytes */
  allocate(bytes) {
    const address = this.api.malloc(bytes || 1);
    if (!address) throw new RangeError("The page's fonts do not fit in memory.");
    return address;
  }

  /**
   * @param {number} address
   * @param {number} count
   */
  words(address, count) {
    return new Int32Array(this.api.memory.buffer, address, count);
  }

  /**
   * @param {string | Pieces} source A bundled face's name, or a file.
   * @param {number} weight
   */
  face(source, weight) {
    const file = this.#files.get(source) ?? this.#open(source);
    const face = file.weights.get(weight) ?? new Face(this, file, weight);
    file.weights.set(weight, face);
    return face;
  }

  /** @param {string | Pieces} source */
  #open(source) {
    const pieces = typeof source === "string" ? bundled(source) : source;
    const length = lengthOf(pieces);
    const address = this.allocate(length);
    joined(pieces, new Uint8Array(this.api.memory.buffer, address, length));
    const blob = this.api.hb_blob_create(address, length, WRITABLE, 0, 0);
    const file = { face: this.api.hb_face_create(blob, 0), source, pieces, weights: new Map() };
    this.#files.set(source, file);
    return file;
  }

  /**
   * @param {number} font
   * @param {number} glyph
   */
  outline(font, glyph) {
    this.#pen ||= this.#makePen();
    this.#drawn = [];
    this.api.hb_font_draw_glyph(font, glyph, this.#pen, 0);
    return this.#drawn;
  }

  /** Only a module can make a function that C can call, and none can be compiled in a request. */
  #makePen() {
    const { api } = this;
    /** @type {Record<string, (...values: number[]) => void>} */
    const pen = { close_path: () => this.#drawn.push(["Z"]) };
    for (const [name, command] of Object.entries(PATH_COMMANDS)) {
      pen[name] = (...values) => this.#drawn.push([command, ...values.slice(3, -1)]);
    }
    const functions = api.hb_draw_funcs_create();
    const { exports } = new WebAssembly.Instance(callbacks, { pen });
    for (const [name, callback] of Object.entries(exports)) {
      const index = api.__indirect_function_table.grow(1, callback);
      api[`hb_draw_funcs_set_${name}_func`](functions, index, 0, 0);
    }
    return functions;
  }
}

const forTheTask = shortLived(() => new HarfBuzz());
/** @type {HarfBuzz | undefined} */
let lent;

export const harfBuzz = () => lent ?? forTheTask();

/**
 * @template T
 * @param {HarfBuzz | undefined} shaper The one that the job uses, if not the task's.
 * @param {() => T} job
 */
export function shapingWith(shaper, job) {
  lent = shaper;
  try {
    return job();
  } finally {
    lent = undefined;
  }
}
