// Font files: measuring with them, unpacking them, and finding our own for other scripts.

import { env } from "cloudflare:workers";
import { woffDecode } from "woff-lib/woff/decode";
import { woff2Decode } from "woff-lib/woff2/decode";
import { cut, joined } from "./bytes.js";
import { harfBuzz } from "./harfbuzz.js";
import { Font } from "./shaping.js";

/** @import { Pieces } from "./scene.d.ts" */

const MAX_FONT_BYTES = 8 * 1024 * 1024;
/** Where a WOFF header says how large the font will be. */
const UNPACKED_SIZE_AT = 16;
const DRAWS_NOTHING = /[\p{Cc}\p{Cf}\p{Co}\p{Z}\p{Variation_Selector}]/u;

/**
 * @param {string} choice As JSON.
 * @param {Pieces[]} buffers
 * @param {string} text
 * @returns {string} The advance of each code point, as JSON.
 */
export function advances(choice, buffers, text) {
  const byUnit = new Float64Array(text.length);
  for (const { glyphs } of new Font(JSON.parse(choice), buffers).shape(text)) {
    for (const { cluster, advance } of glyphs) byUnit[cluster] += advance;
  }
  return JSON.stringify([...text.matchAll(/./gsu)].map(({ index }) => byUnit[index]));
}

/** @param {Uint8Array} bytes */
async function asOpenType(bytes) {
  const signature = String.fromCharCode(...bytes.subarray(0, 4));
  const decode = { wOFF: woffDecode, wOF2: woff2Decode }[signature];
  if (!decode) return bytes;
  const size = new DataView(bytes.buffer).getUint32(UNPACKED_SIZE_AT);
  return size > MAX_FONT_BYTES ? null : decode(bytes);
}

/** @param {Pieces} packed */
export async function unpack(packed) {
  const bytes = await asOpenType(joined(packed)).catch(() => null);
  if (!bytes || bytes.length > MAX_FONT_BYTES) return undefined;
  const pieces = cut([bytes]);
  const face = harfBuzz().face(pieces, 400);
  if (!face.isFont) return undefined;
  return { pieces, length: bytes.length, isVariable: face.isVariable, metrics: face.metrics() };
}

/** @param {string} name */
async function asset(name) {
  const response = await env.ASSETS.fetch(`https://assets.invalid/fonts/${name}`);
  if (!response.ok) throw new Error(`The deployment lacks its font asset ${name}.`);
  return response;
}

/**
 * @param {string} choice As JSON.
 * @param {Pieces[]} buffers
 * @param {string} text
 * @param {string} language
 * @param {string} known The names of the files that it has, with spaces between.
 * @returns {Promise<string[]>} The names of the files for what the font lacks.
 */
export async function findFallbacks(choice, buffers, text, language, known) {
  const font = new Font(JSON.parse(choice), buffers);
  const codes = [...text]
    .filter((it) => !DRAWS_NOTHING.test(it))
    .map((it) => it.codePointAt(0) ?? 0);
  const lacking = codes.filter((code) => !font.find(code));
  if (!lacking.length) return [];
  /** @type {{ name: string, language: string, ranges: [number, number][] }[]} */
  const files = await (await asset("index.json")).json();
  // The same character is written differently in Chinese, Japanese and Korean.
  const preferred = [...files.filter((file) => language && file.language === language), ...files];
  const holding = (/** @type {number} */ code) =>
    preferred.find(
      ({ name, ranges }) =>
        ranges.some(([first, last]) => first <= code && code <= last) && !known.includes(name),
    );
  return [...new Set(lacking.flatMap((code) => holding(code)?.name ?? []))];
}

/** @param {string} name */
export async function loadFallback(name) {
  return unpack([new Uint8Array(await (await asset(name)).arrayBuffer())]);
}
