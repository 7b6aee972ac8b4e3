// `drawImage`, and https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#imagebitmap

import { blobSlot } from "../file-api/blob.js";
import { platformTypes } from "../messaging/structured-clone.js";
import { queueTask } from "../tasks.js";
import {
  expose,
  INTERNAL,
  include,
  requireArguments,
  requireInternal,
  toDictionary,
  toEnforcedInteger,
  toEnumeration,
} from "../webidl/index.js";
import { contextSlot, members } from "./context.js";
import { boundsOf, pictureOfImageData } from "./image-data.js";
import { areFinite, IDENTITY } from "./numbers.js";
import { fileOf, pictureOfFile } from "./pictures.js";
import { bitmapSlot, usablePicture } from "./sources.js";
import { imageFigure, Surface } from "./surface.js";

/** @import { Picture } from "./pictures.js" */
/** @import { Bounds } from "./surface.js" */

const NativePromise = Promise;

/**
 * What lies outside the picture is cut from both rectangles. Null if nothing is left.
 * @type {(picture: Picture, to: Bounds, part: Bounds, isSmooth: boolean) => any[] | null}
 */
function croppedFigure(picture, to, part, isSmooth) {
  const sides = [picture.width, picture.height];
  const inside = part.map((edge, at) => Math.max(0, Math.min(edge, sides[at % 2])));
  const target = inside.map((edge, at) => {
    const axis = at % 2;
    const scale = (to[axis + 2] - to[axis]) / (part[axis + 2] - part[axis]);
    return to[axis] + (edge - part[axis]) * scale;
  });
  if (!(areFinite(target, 4) && target[0] < target[2] && target[1] < target[3])) return null;
  return imageFigure(
    picture,
    /** @type {Bounds} */ (target),
    /** @type {Bounds} */ (inside),
    isSmooth,
  );
}

include(members, {
  /** @type {(image: unknown, ...values: number[]) => void} */
  drawImage(image, ...values) {
    const context = contextSlot.get(this);
    const count = Math.min(values.length, 8);
    if (![2, 4, 8].includes(count)) throw new TypeError("drawImage takes 3, 5 or 9 arguments.");
    const picture = areFinite(values, count) && usablePicture(image);
    if (!picture) return;
    const [x, y, width = picture.width, height = picture.height] = values.slice(count & 8 ? 4 : 0);
    const [left, top, across, down] = count === 8 ? values : [0, 0, picture.width, picture.height];
    const [to, part] = [boundsOf(x, y, width, height), boundsOf(left, top, across, down)];
    const figure = croppedFigure(picture, to, part, context.state.imageSmoothingEnabled);
    if (figure) context.draw(figure, 0, null, picture);
  },
});

class ImageBitmap {
  constructor(token = undefined) {
    requireInternal(token);
  }

  get width() {
    return bitmapSlot.get(this).picture?.width ?? 0;
  }

  get height() {
    return bitmapSlot.get(this).picture?.height ?? 0;
  }

  close() {
    bitmapSlot.get(this).picture = null;
  }
}
expose({ ImageBitmap });

/** @param {Picture | null} picture */
export function createBitmap(picture) {
  const bitmap = Reflect.construct(ImageBitmap, [INTERNAL]);
  bitmapSlot.set(bitmap, { picture });
  return bitmap;
}

platformTypes.set("ImageBitmap", {
  describe(object) {
    const picture = bitmapSlot.find(object)?.picture;
    return picture?.isClean && fileOf(picture, "image/png").bytes.toBase64();
  },
  create: (file) => createBitmap(pictureOfFile(Uint8Array.fromBase64(file))),
  detach: (object) => Object.assign(bitmapSlot.get(object), { picture: null }),
});

/**
 * https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#cropped-to-the-source-rectangle-with-formatting
 * @type {(picture: Picture, crop: number[], options: Record<string, any>) => Picture}
 */
function formatted(picture, crop, options) {
  const { imageOrientation = "none", resizeHeight, resizeQuality, resizeWidth } = options;
  const isFlipped = toEnumeration(imageOrientation, ["from-image", "flipY", "none"]) === "flipY";
  const wanted = [resizeWidth, resizeHeight].map((side) =>
    side === undefined ? null : toEnforcedInteger(side, 2 ** 32 - 1),
  );
  if (wanted.includes(0)) throw new DOMException("The new size is 0.", "InvalidStateError");
  if (!crop.length && !isFlipped && !wanted[0] && !wanted[1]) return picture;
  const [x = 0, y = 0, across = picture.width, down = picture.height] = crop;
  const ratio = Math.abs(across / down);
  const width = wanted[0] ?? (wanted[1] ? Math.ceil(wanted[1] * ratio) : Math.abs(across));
  const height = wanted[1] ?? (wanted[0] ? Math.ceil(wanted[0] / ratio) : Math.abs(down));
  const surface = new Surface(width, height);
  const part = boundsOf(x, y, across, down);
  const figure = croppedFigure(picture, surface.bounds, part, resizeQuality !== "pixelated");
  const look = [isFlipped ? [1, 0, 0, -1, 0, height] : IDENTITY, 1, "source-over", null];
  if (figure) surface.add({ look, clip: null, paint: 0, figure }, 0, picture);
  return surface.source;
}

include(globalThis, {
  /** @type {(image: unknown, ...values: any[]) => Promise<object>} */
  createImageBitmap(image, ...values) {
    return new NativePromise((resolve) => {
      if (values.length > 1) requireArguments(values.length, 4);
      const crop = values.length > 1 ? values.splice(0, 4).map((value) => value | 0) : [];
      if (crop[2] === 0 || crop[3] === 0) throw new RangeError("The width or height is 0.");
      const file = blobSlot.find(image)?.bytes;
      const picture = file
        ? pictureOfFile(file)
        : (pictureOfImageData(image) ?? usablePicture(image));
      if (!picture) throw new DOMException("The image cannot be decoded.", "InvalidStateError");
      const bitmap = createBitmap(formatted(picture, crop, toDictionary(values[0])));
      queueTask(() => resolve(bitmap));
    });
  },
});
