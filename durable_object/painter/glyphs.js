// Draws shaped text with Skia.

import { joined } from "./bytes.js";
import { UNITS_PER_EM } from "./harfbuzz.js";
import { EMBOLDENING, SLANT } from "./shaping.js";

/** @import { Canvas, CanvasKit, Paint, Path, Typeface } from "canvaskit-wasm" */
/** @import { Face } from "./harfbuzz.js" */
/** @import { Item } from "./shaping.js" */

export class Glyphs {
  #kit;
  #font;
  /** @type {Map<Face["source"], Typeface | null>} */
  #typefaces = new Map();
  /** @type {Map<Face, Map<number, Path | null>>} */
  #outlines = new Map();

  /** @param {CanvasKit} kit */
  constructor(kit) {
    this.#kit = kit;
    this.#font = new kit.Font(null, 1);
    this.#font.setHinting(kit.FontHinting.None);
    this.#font.setEdging(kit.FontEdging.AntiAlias);
    this.#font.setSubpixel(true);
    this.#font.setLinearMetrics(true);
  }

  /**
   * @param {Canvas} canvas
   * @param {Item} item
   * @param {number} size
   * @param {Paint} paint
   */
  draw(canvas, item, size, paint) {
    const { face, embolden, slant } = item.styled;
    const typeface = this.#typeface(face);
    if (!typeface) return this.#drawOutlines(canvas, item, size, paint);
    const font = this.#font;
    font.setTypeface(typeface);
    font.setSize(size);
    font.setEmbolden(embolden);
    font.setSkewX(slant ? -SLANT : 0);
    const [ids, positions] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
    for (const { id, x, y } of item.glyphs) {
      ids.push(id);
      positions.push(x, y);
    }
    canvas.drawGlyphs(ids, positions, 0, 0, font, paint);
  }

  forgetPageFonts() {
    this.#font.setTypeface(null);
    for (const [source, typeface] of this.#typefaces) {
      if (typeof source !== "string" && this.#typefaces.delete(source)) typeface?.delete();
    }
    for (const outlines of this.#outlines.values()) {
      for (const path of outlines.values()) path?.delete();
    }
    this.#outlines.clear();
  }

  /** CanvasKit cannot set a variable font's weight. @param {Face} face */
  #typeface(face) {
    if (!face.isVariable && !this.#typefaces.has(face.source)) {
      const data = /** @type {ArrayBuffer} */ (joined(face.pieces).buffer);
      this.#typefaces.set(face.source, this.#kit.Typeface.MakeTypefaceFromData(data));
    }
    return this.#typefaces.get(face.source);
  }

  /**
   * @param {Canvas} canvas
   * @param {Item} item
   * @param {number} size
   * @param {Paint} paint
   */
  #drawOutlines(canvas, { styled: { face, embolden, slant }, glyphs }, size, paint) {
    const kit = this.#kit;
    const scale = size / UNITS_PER_EM;
    const builder = new kit.PathBuilder();
    for (const { id, x, y } of glyphs) {
      const outline = this.#outline(face, id);
      if (outline) builder.addPath(outline, [scale, slant ? SLANT * scale : 0, x, 0, -scale, y]);
    }
    const path = builder.detachAndDelete();
    canvas.drawPath(path, paint);
    if (embolden) {
      paint.setStyle(kit.PaintStyle.Stroke);
      paint.setStrokeWidth(size * EMBOLDENING);
      canvas.drawPath(path, paint);
      paint.setStyle(kit.PaintStyle.Fill);
    }
    path.delete();
  }

  /**
   * @param {Face} face
   * @param {number} id
   */
  #outline(face, id) {
    const known = this.#outlines.get(face) ?? new Map();
    this.#outlines.set(face, known);
    if (!known.has(id)) {
      known.set(id, this.#kit.Path.MakeFromSVGString(face.outline(id).flat().join(" ")));
    }
    return known.get(id);
  }
}
