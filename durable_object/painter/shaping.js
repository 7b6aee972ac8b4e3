// From text to placed glyphs: bidirectional ordering, font fallback, and shaping.

import bidiFactory from "bidi-js";
import { harfBuzz, UNITS_PER_EM } from "./harfbuzz.js";

/** @import { Face } from "./harfbuzz.js" */
/** @import { FontChoice, Pieces, Scene, TextRun } from "./scene.d.ts" */

/**
 * @typedef {{ face: Face, embolden: boolean, slant: boolean }} Styled
 * @typedef {{ id: number, cluster: number, advance: number, x: number, y: number }} Glyph
 * @typedef {{ styled: Styled, start: number, end: number, level: number, glyphs: Glyph[] }} Item
 */

/** How far a synthetic italic leans, and by how many ems a synthetic bold is stroked. */
export const SLANT = 0.25;
export const EMBOLDENING = 1 / 28;

const MAY_RUN_BACKWARDS = /[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc]/;
const JOINS_PREVIOUS = /[\p{M}\p{Cf}\p{Emoji_Modifier}]/u;

/** @type {ReturnType<typeof bidiFactory> | undefined} */
let bidi;

export class Font {
  #choice;
  #buffers;
  /** Opened only when a character gets that far. @type {Styled[]} */
  #opened = [];

  /**
   * @param {FontChoice} choice
   * @param {Pieces[]} buffers
   */
  constructor(choice, buffers) {
    this.#choice = choice;
    this.#buffers = buffers;
    this.size = choice.size;
  }

  /** @param {number} index */
  #styled(index) {
    if (!this.#opened[index]) {
      const [file, weight, embolden, slant] = this.#choice.typefaces[index];
      const face = harfBuzz().face(typeof file === "string" ? file : this.#buffers[file], weight);
      this.#opened[index] = { face, embolden, slant };
    }
    return this.#opened[index];
  }

  /** @param {number} code */
  find(code) {
    for (let index = 0; index < this.#choice.typefaces.length; index++) {
      if (this.#styled(index).face.has(code)) return this.#styled(index);
    }
    return null;
  }

  /**
   * @param {string} text
   * @param {boolean} isRtl
   * @param {boolean} hasOneDirection
   */
  #itemize(text, isRtl, hasOneDirection) {
    let levels = null;
    if (!hasOneDirection && (isRtl || MAY_RUN_BACKWARDS.test(text))) {
      bidi ??= bidiFactory();
      levels = bidi.getEmbeddingLevels(text, isRtl ? "rtl" : "ltr").levels;
    }
    /** @type {Item[]} */
    const items = [];
    for (let start = 0, end = 0; start < text.length; start = end) {
      const code = text.codePointAt(start) ?? 0;
      end = start + (code > 0xffff ? 2 : 1);
      const last = items.at(-1);
      const level = levels?.[start] ?? Number(isRtl);
      const joins =
        code >= 0x300 &&
        (text[start - 1] === "\u200d" || JOINS_PREVIOUS.test(text.slice(start, end)));
      const styled = (joins && last?.styled) || this.find(code) || this.#styled(0);
      if (last?.styled === styled && last.level === level) last.end = end;
      else items.push({ styled, start, end, level, glyphs: [] });
    }
    return items;
  }

  /**
   * The items from left to right, with advances and offsets in pixels.
   * @param {string} text
   */
  shape(text, isRtl = false, stretch = 0, hasOneDirection = false) {
    const { spacing, word_spacing: wordSpacing } = this.#choice;
    const scale = this.size / UNITS_PER_EM;
    const items = this.#itemize(text, isRtl, hasOneDirection);
    for (const item of items) {
      const part = text.slice(item.start, item.end);
      item.glyphs = item.styled.face.shape(part, item.level % 2 === 1, spacing === 0);
      for (const glyph of item.glyphs) {
        const letter = part[glyph.cluster];
        glyph.cluster += item.start;
        glyph.x *= scale;
        glyph.y *= -scale;
        glyph.advance &&= glyph.advance * scale + spacing;
        if (letter === " " || letter === "\xa0") glyph.advance += wordSpacing + stretch;
      }
    }
    return inVisualOrder(items);
  }
}

/**
 * https://www.unicode.org/reports/tr9/#L2
 * @param {Item[]} items
 */
function inVisualOrder(items) {
  for (let level = items.reduce((most, item) => Math.max(most, item.level), 0); level; level--) {
    for (let start = 0, end = 0; start < items.length; start = end + 1) {
      for (end = start; items[end]?.level >= level; ) end++;
      for (let a = start, b = end - 1; a < b; a++, b--) [items[a], items[b]] = [items[b], items[a]];
    }
  }
  return items;
}

/** @type {WeakMap<FontChoice, Font>} */
const fonts = new WeakMap();

/**
 * Gives each glyph its place in the scene.
 * @param {Scene} scene
 * @param {TextRun} run
 */
export function typeset(scene, [text, left, baseline, index, width, ...ordering]) {
  const choice = scene.table[index];
  const font = fonts.get(choice) ?? new Font(choice, scene.buffers);
  fonts.set(choice, font);
  const items = font.shape(text, ...ordering);
  const glyphs = items.flatMap((item) => item.glyphs);
  const natural = glyphs.reduce((sum, glyph) => sum + glyph.advance, 0);
  const fit = width !== null && natural > 0 ? width / natural : 1;
  let x = left;
  for (const glyph of glyphs) {
    glyph.x += x;
    glyph.y += baseline;
    x += glyph.advance * fit;
  }
  return { size: font.size, items };
}
