// Image objects: JPEG files as they are, and whatever else as pixels from Skia.

import { joined } from "../bytes.js";
import { scan } from "../raster.js";
import { hex } from "./file.js";

/** @import { Studio } from "../player.js" */
/** @import { Bitmap, Pieces, Scene } from "../scene.d.ts" */
/** @import { PdfFile } from "./file.js" */

const MOST_PIXELS = 2_000_000;
const JPEG_FRAMES = [0xc0, 0xc1, 0xc2];
const EXIF = 0xe1;
// The tag for a turned or mirrored orientation, in either byte order.
const REORIENTED = /01120003000000010{3}[2-8]|12010300010000000[2-8]/;

/**
 * @param {number} width
 * @param {number} height
 * @param {number} components
 */
const entriesFor = (width, height, components) =>
  `/Subtype/Image/Width ${width}/Height ${height}/BitsPerComponent 8` +
  `/ColorSpace/Device${components === 1 ? "Gray" : "RGB"}`;

/**
 * How many colours a JPEG has, or 0 if it is none that a PDF can show as it is.
 * @param {Uint8Array} bytes
 */
function jpegComponents(bytes) {
  for (
    let at = 2;
    bytes[1] === 0xd8 && bytes[at] === 0xff;
    at += 2 + 256 * bytes[at + 2] + bytes[at + 3]
  ) {
    if (JPEG_FRAMES.includes(bytes[at + 1]))
      return [1, 3].includes(bytes[at + 9]) ? bytes[at + 9] : 0;
    const tags = bytes[at + 1] === EXIF ? bytes.subarray(at, at + 512) : [];
    if (REORIENTED.test(Array.from(tags, (byte) => hex(byte, 2)).join(""))) return 0;
  }
  return 0;
}

export class Images {
  #file;
  #studio;
  /** @type {Map<Pieces, string | null>} */
  #jpegs = new Map();

  /**
   * @param {PdfFile} file
   * @param {Studio} studio
   */
  constructor(file, studio) {
    this.#file = file;
    this.#studio = studio;
  }

  /**
   * @param {Bitmap} bitmap
   * @param {Pieces} data
   */
  jpeg({ width, height, is_encoded: isEncoded }, data) {
    if (isEncoded && !this.#jpegs.has(data)) {
      const bytes = joined(data);
      const components = jpegComponents(bytes);
      const entries = `${entriesFor(width, height, components)}/Filter/DCTDecode`;
      this.#jpegs.set(data, components ? this.#file.add(entries, undefined, bytes) : null);
    }
    return this.#jpegs.get(data);
  }

  /**
   * @param {Scene} scene
   * @param {number} sharpness Pixels to a unit, if there is room for them.
   */
  drawn(scene, sharpness) {
    const [across, down] = [scene.area[2] - scene.area[0], scene.area[3] - scene.area[1]];
    const scale = Math.min(sharpness, Math.sqrt(MOST_PIXELS / across / down));
    const [width, height] = [Math.ceil(across * scale), Math.ceil(down * scale)];
    const [colors, alphas] = [new Uint8Array(3 * width * height), new Uint8Array(width * height)];
    let pixel = 0;
    scan(this.#studio, scene, scale, [width, height], (rows) => {
      for (let at = 0; at < rows.length; at += 4, pixel++) {
        for (let channel = 0; channel < 3; channel++)
          colors[3 * pixel + channel] = rows[at + channel];
        alphas[pixel] = rows[at + 3];
      }
    });
    const mask = this.#file.addDeflated(entriesFor(width, height, 1), alphas);
    return this.#file.addDeflated(`${entriesFor(width, height, 3)}/SMask ${mask}`, colors);
  }
}
