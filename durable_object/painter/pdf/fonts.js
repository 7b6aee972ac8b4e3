// Text in Type 3 fonts, which hold just the glyphs that are used, from any kind of font file.
// ISO 32000-1, sections 9.6.5 and 9.10.3.

import { UNITS_PER_EM } from "../harfbuzz.js";
import { EMBOLDENING, SLANT } from "../shaping.js";
import { hex, numbers, textString, utf16 } from "./file.js";
import { operators } from "./paths.js";

/** @import { Face } from "../harfbuzz.js" */
/** @import { Item, Styled } from "../shaping.js" */
/** @import { Resources } from "./file.js" */

/**
 * @typedef {{ id: number, text: string }} Letter
 * @typedef {{ reference: string, styled: Styled, letters: Letter[] }} Subset
 * @typedef {{ subset: Subset, code: number }} Place
 */

const MOST_LETTERS = 255;
const BOX = numbers(-UNITS_PER_EM, -UNITS_PER_EM, 3 * UNITS_PER_EM, 2 * UNITS_PER_EM);

export class Fonts {
  #resources;
  /** @type {Subset[]} */
  #subsets = [];
  /** @type {Map<Face, Map<string, Place>>} */
  #places = new Map();

  /** @param {Resources} resources */
  constructor(resources) {
    this.#resources = resources;
  }

  /**
   * @param {Styled} styled
   * @param {Letter} letter
   */
  #place(styled, letter) {
    const { face, embolden } = styled;
    const places = this.#places.get(face) ?? new Map();
    this.#places.set(face, places);
    const key = `${embolden} ${letter.id} ${letter.text}`;
    if (!places.has(key)) {
      let subset = this.#subsets.findLast(
        (it) => it.styled.face === face && it.styled.embolden === embolden,
      );
      if (!subset || subset.letters.length === MOST_LETTERS) {
        subset = { reference: this.#resources.file.reserve(), styled, letters: [] };
        this.#subsets.push(subset);
      }
      places.set(key, { subset, code: subset.letters.push(letter) });
    }
    return /** @type {Place} */ (places.get(key));
  }

  /**
   * The operators that show an item of a shaped text.
   * @param {string} text
   * @param {Item} item
   * @param {number} size
   */
  show(text, { styled, glyphs, end }, size) {
    const starts = [...new Set(glyphs.map((glyph) => glyph.cluster))].sort((a, b) => a - b);
    const texts = new Map(
      starts.map((start, at) => [start, text.slice(start, starts[at + 1] ?? end)]),
    );
    const parts = ["BT"];
    let current = null;
    for (const [index, { id, cluster, x, y }] of glyphs.entries()) {
      const letter = { id, text: texts.get(cluster) ?? "" };
      const { subset, code } = this.#place(styled, letter);
      if (subset !== current) parts.push(`${this.#resources.name("Font", subset.reference)} 1 Tf`);
      current = subset;
      const [follows, precedes] = [-1, 1].map((step) => glyphs[index + step]?.cluster === cluster);
      if (precedes && !follows) parts.push(`/Span<</ActualText${textString(letter.text)}>>BDC`);
      const matrix = numbers(size, 0, styled.slant ? SLANT * size : 0, -size);
      parts.push(`${matrix} ${x.toFixed(2)} ${y.toFixed(2)} Tm<${hex(code, 2)}>Tj`);
      if (follows && !precedes) parts.push("EMC");
    }
    return `${parts.join("\n")}\nET`;
  }

  write() {
    for (const [index, subset] of this.#subsets.entries()) this.#writeSubset(subset, index);
  }

  /**
   * @param {Subset} subset
   * @param {number} index
   */
  #writeSubset({ reference, styled: { face, embolden }, letters }, index) {
    const { file } = this.#resources;
    const widths = letters.map(({ id }) => face.advance(id));
    const painting = embolden ? `${numbers(EMBOLDENING * UNITS_PER_EM)} w B` : "f";
    const procedures = letters.map(({ id }, at) => {
      const outline = operators(face.outline(id));
      const drawing = `${widths[at]} 0 ${BOX} d1 ${outline && `${outline} ${painting}`}`;
      return `/g${at} ${file.addDeflated("", drawing)}`;
    });
    const tag = index
      .toString(26)
      .padStart(6, "0")
      .replace(/./g, (digit) => String.fromCharCode(65 + Number.parseInt(digit, 26)));
    const [ascent, descent] = face.metrics().map((ems) => Math.round(1000 * ems));
    const descriptor = `/Type/FontDescriptor/FontName/${tag}+Font/Flags 4/ItalicAngle 0`;
    // Readers take the size of a Type 3 font from its first width, as if that were half an em.
    const entries = [
      `/Type/Font/Subtype/Type3/Name/${tag}+Font/BaseFont/${tag}+Font`,
      `/FontBBox[${BOX}]/FirstChar 0/LastChar ${letters.length}`,
      `/FontMatrix[${1 / UNITS_PER_EM} 0 0 ${1 / UNITS_PER_EM} 0 0]`,
      `/Widths[${UNITS_PER_EM / 2} ${widths.join(" ")}]/CharProcs<<${procedures.join("")}>>`,
      `/Encoding<</Differences[1${letters.map((_, at) => `/g${at}`).join("")}]>>`,
      `/FontDescriptor ${file.add(`${descriptor}/Ascent ${ascent}/Descent ${-descent}`)}`,
      `/ToUnicode ${file.addDeflated("", unicodeMap(letters))}`,
    ];
    file.add(entries.join(""), reference);
  }
}

/** @param {Letter[]} letters */
function unicodeMap(letters) {
  const rows = letters.map(
    ({ text }, at) => `1 beginbfchar <${hex(at + 1, 2)}> <${utf16(text)}> endbfchar`,
  );
  return [
    "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
    "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
    "1 begincodespacerange <00> <ff> endcodespacerange",
    ...rows,
    "endcmap CMapName currentdict /CMap defineresource pop end end",
  ].join("\n");
}
