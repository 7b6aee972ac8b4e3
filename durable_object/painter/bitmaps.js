// Decodes images, one at a time, and keeps only small copies.

import { joined, lengthOf } from "./bytes.js";
import { decodeReduced } from "./jpeg/reduced.js";

/** @import { Image } from "canvaskit-wasm" */
/** @import { Bitmap, Pieces } from "./scene.d.ts" */
/** @import { Skia } from "./skia.js" */

const KEPT_PIXELS = 500_000;
const LARGE_PIXELS = 3_000_000;

export class Bitmaps {
  #skia;
  /** @type {Map<Pieces, Image>} */
  #kept = new Map();
  /** @type {Set<Pieces>} */
  undrawn = new Set();

  /** @param {Skia} skia */
  constructor(skia) {
    this.#skia = skia;
  }

  /**
   * The image, at no less than `scale` of its size if that fits. It lasts until the next is asked for.
   * @param {Bitmap} bitmap
   * @param {Pieces} data
   * @param {number} scale
   */
  get(bitmap, data, scale) {
    const known = this.#kept.get(data);
    if (known && known.width() >= Math.min(scale, 1) * bitmap.width) return known;
    const pixels = [...this.#kept.values()].reduce((sum, it) => sum + it.width() * it.height(), 0);
    if (known || pixels + bitmap.width * bitmap.height > KEPT_PIXELS) this.forget();
    if (this.undrawn.has(data)) return null;
    const whole = () => this.#decode(bitmap, data);
    const reduced = () => this.#decodeReduced(bitmap, data, scale);
    // Skia keeps the memory that it took for a decoding that failed.
    const isOversized = bitmap.width * bitmap.height > LARGE_PIXELS && scale <= 0.5;
    let image = isOversized ? (reduced() ?? whole()) : (whole() ?? reduced());
    if (!image) {
      this.undrawn.add(data);
      return null;
    }
    // Halving averages every pixel, as mipmaps would for a third more memory.
    while (
      image.width() > 2 * scale * bitmap.width &&
      Math.min(image.width(), image.height()) > 1
    ) {
      const half = this.#halved(image);
      if (!half) break;
      image.delete();
      image = half;
    }
    this.#kept.set(data, image);
    return image;
  }

  forget() {
    for (const image of this.#kept.values()) image.delete();
    this.#kept.clear();
  }

  /**
   * @param {Bitmap} bitmap
   * @param {Pieces} data
   */
  #decode({ width, height, is_encoded: isEncoded }, data) {
    const skia = this.#skia;
    if (!skia.hasRoomFor(4 * width * height + lengthOf(data))) return null;
    if (isEncoded) return skia.kit.MakeImageFromEncoded(joined(data));
    return skia.kit.MakeImage(skia.plainRgba(width, height), joined(data), 4 * width);
  }

  /**
   * @param {Bitmap} bitmap
   * @param {Pieces} data
   * @param {number} scale
   */
  #decodeReduced({ is_encoded: isEncoded }, data, scale) {
    const skia = this.#skia;
    const found = isEncoded && decodeReduced(joined(data), scale, (work) => skia.charge(work));
    if (!found || !skia.hasRoomFor(found.pixels.length)) return null;
    const format = skia.plainRgba(found.width, found.height);
    return skia.kit.MakeImage(format, found.pixels, 4 * found.width);
  }

  /** @param {Image} image */
  #halved(image) {
    const { kit } = this.#skia;
    const [width, height] = [Math.ceil(image.width() / 2), Math.ceil(image.height() / 2)];
    if (!this.#skia.hasRoomFor(8 * width * height)) return null;
    const surface = this.#skia.surface(width, height);
    const [whole, half] = [
      kit.LTRBRect(0, 0, image.width(), image.height()),
      [0, 0, width, height],
    ];
    const { FilterMode, MipmapMode } = kit;
    surface
      .getCanvas()
      .drawImageRectOptions(image, whole, half, FilterMode.Linear, MipmapMode.None);
    const copy = surface.makeImageSnapshot();
    surface.dispose();
    return copy;
  }
}
