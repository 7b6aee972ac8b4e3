// https://html.spec.whatwg.org/multipage/canvas.html#pixel-manipulation

import { engine } from "../kernel.js";
import { platformTypes } from "../messaging/structured-clone.js";
import { defineSlot } from "../slots.js";
import { expose, include, requireArguments } from "../webidl/index.js";
import { showMembers } from "../webidl/members.js";
import { contextSlot, members } from "./context.js";
import { pictureOfPixels } from "./pictures.js";
import { cropped, imageFigure, plainLook, rectangle } from "./surface.js";

/** @import { Bounds } from "./surface.js" */
/** @typedef {{ width: number, height: number, data: Uint8ClampedArray, colorSpace: string }} Pixels */

/** @type {import("../slots.js").Slot<Pixels>} */
const pixelsSlot = defineSlot("ImageData");
/** What a put weighs for each of its pixels, which Python holds until the surface is flattened. */
const WEIGHT_PER_PIXEL = 1 / 16;

/** @param {number[]} sides */
function requireSides(...sides) {
  if (sides.includes(0)) throw new DOMException("The width or height is 0.", "IndexSizeError");
}

/** @type {(values: any[], count: number) => number[]} Each is an `[EnforceRange] long`. */
export function toLongs(values, count) {
  requireArguments(values.length, count);
  return values.slice(0, count).map((value) => {
    const long = Math.trunc(+value);
    if (!(Math.abs(long + 0.5) < 2 ** 31)) throw new TypeError("The value is not a long.");
    return long;
  });
}

/** @type {(x: number, y: number, width: number, height: number) => Bounds} */
export const boundsOf = (x, y, width, height) => [
  Math.min(x, x + width),
  Math.min(y, y + height),
  Math.max(x, x + width),
  Math.max(y, y + height),
];

class ImageData {
  /** @type {(first: any, second: any, third?: any) => Pixels} */
  static #pixelsFrom(first, second, third) {
    if (Object(first) !== first || engine.className(first) !== "Uint8ClampedArray") {
      const [width, height] = [first >>> 0, second >>> 0];
      requireSides(width, height);
      return { width, height, data: new Uint8ClampedArray(4 * width * height), colorSpace: "srgb" };
    }
    if (first.length === 0 || first.length % 4) {
      throw new DOMException("The data is not a whole number of pixels.", "InvalidStateError");
    }
    const width = second >>> 0;
    const height = first.length / 4 / width;
    if (!Number.isInteger(height) || (third !== undefined && third >>> 0 !== height)) {
      throw new DOMException("The data does not have that width and height.", "IndexSizeError");
    }
    return { width, height, data: first, colorSpace: "srgb" };
  }

  /**
   * @param {unknown} first
   * @param {unknown} second
   * @param {unknown} third
   */
  constructor(first, second, third = undefined) {
    requireArguments(arguments.length, 2);
    pixelsSlot.set(this, ImageData.#pixelsFrom(first, second, third));
  }
}
showMembers(ImageData.prototype, pixelsSlot.get, ["width", "height", "data", "colorSpace"]);
expose({ ImageData });

/** @type {(bytes: Uint8Array, width: number) => ImageData} */
const imageDataOf = (bytes, width) => new ImageData(new Uint8ClampedArray(bytes.buffer), width);

platformTypes.set("ImageData", {
  describe(object) {
    const pixels = pixelsSlot.find(object);
    return pixels && [new Uint8Array(pixels.data).toBase64(), pixels.width];
  },
  create: ([data, width]) => imageDataOf(Uint8Array.fromBase64(data), width),
});

/** @type {(pixels: Pixels, part: Bounds) => import("./pictures.js").Picture} */
function pictureOfPart({ data, width, height }, part) {
  if (data.length === 0) throw new DOMException("The data is detached.", "InvalidStateError");
  const [across, down] = [part[2] - part[0], part[3] - part[1]];
  const isWhole = across === width && down === height;
  return pictureOfPixels(isWhole ? data : cropped(data, width, part), across, down);
}

/** @param {unknown} object */
export function pictureOfImageData(object) {
  const pixels = pixelsSlot.find(object);
  return pixels && pictureOfPart(pixels, [0, 0, pixels.width, pixels.height]);
}

include(members, {
  /** @param {unknown[]} values */
  createImageData(...values) {
    contextSlot.get(this);
    if (values.length > 1) return Reflect.construct(ImageData, toLongs(values, 2).map(Math.abs));
    const { width, height } = pixelsSlot.get(values[0]);
    return new ImageData(width, height);
  },
  /** @param {unknown[]} values */
  getImageData(...values) {
    const { surface } = contextSlot.get(this);
    const [x, y, width, height] = toLongs(values, 4);
    requireSides(width, height);
    const [left, top, right, bottom] = boundsOf(x, y, width, height);
    return imageDataOf(surface.read(left, top, right - left, bottom - top), right - left);
  },
  /** @type {(imageData: unknown, ...values: unknown[]) => void} */
  putImageData(imageData, ...values) {
    const [{ surface }, pixels] = [contextSlot.get(this), pixelsSlot.get(imageData)];
    const [x, y, ...dirty] = toLongs(values, values.length > 2 ? 6 : 2);
    const [left = 0, top = 0, width = pixels.width, height = pixels.height] = dirty;
    const wanted = boundsOf(left, top, width, height);
    /** @type {Bounds} */
    const part = [
      Math.max(wanted[0], 0, -x),
      Math.max(wanted[1], 0, -y),
      Math.min(wanted[2], pixels.width, surface.width - x),
      Math.min(wanted[3], pixels.height, surface.height - y),
    ];
    if (part[2] <= part[0] || part[3] <= part[1]) return;
    const picture = pictureOfPart(pixels, part);
    if (picture.width === surface.width && picture.height === surface.height) {
      return surface.show(picture);
    }
    const area = /** @type {const} */ ([x + part[0], y + part[1], picture.width, picture.height]);
    const hole = ["fill", rectangle(...area), false];
    surface.add({ look: plainLook("clear"), clip: null, paint: 0xff000000, figure: hole }, 0);
    const figure = imageFigure(picture, boundsOf(...area), [0, 0, picture.width, picture.height]);
    const weight = picture.width * picture.height * WEIGHT_PER_PIXEL;
    surface.add({ look: plainLook(), clip: null, paint: 0, figure }, weight, picture);
  },
});
