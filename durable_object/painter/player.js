// Plays a scene's operations on a Skia canvas.

import { Bitmaps } from "./bitmaps.js";
import { blendMode, gradientShader, setPen, threeByThree } from "./effects.js";
import { chainOf } from "./filters.js";
import { Glyphs } from "./glyphs.js";
import { typeset } from "./shaping.js";

/** @import { Canvas, CanvasKit, Paint as SkiaPaint } from "canvaskit-wasm" */
/** @import { Bitmap, Bounds, Drawing, Layer, Operation, Paint, Pattern, Pen } from "./scene.d.ts" */
/** @import { Scene, Shape } from "./scene.d.ts" */
/** @import { Skia } from "./skia.js" */

const PLACEHOLDER = 0xffdddddd;
const BLACK = 0xff000000;
const MAX_TILE_SIDE = 1500;
const COPIES_IN_A_FILTER = 5;
const WORK_PER_OPERATION = 10;
const NORMAL = { opacity: 1, blend: "source-over" };

/** What the players of one instance share. */
export class Studio {
  /** @param {Skia} skia */
  constructor(skia) {
    this.skia = skia;
    this.glyphs = new Glyphs(skia.kit);
    this.bitmaps = new Bitmaps(skia);
    /** For whatever is filled with one colour, which is most things. */
    this.plainPaint = new skia.kit.Paint();
    this.plainPaint.setAntiAlias(true);
  }
}

/**
 * The caller deletes it.
 * @param {CanvasKit} kit
 * @param {Shape} shape
 */
export function pathOf(kit, shape) {
  const [first, second] = shape;
  if (typeof first === "string") {
    const path = kit.Path.MakeFromSVGString(first) ?? new kit.Path();
    if (second) path.setFillType(kit.FillType.EvenOdd);
    return path;
  }
  return new kit.PathBuilder().addRRect(rounded(shape)).detachAndDelete();
}

/** @param {any[]} shape */
const rounded = (shape) => (shape.length === 4 ? [...shape, ...Array(8).fill(0)] : shape.flat());

export class Player {
  #studio;
  #kit;
  #canvas;
  #scene;
  #compositing = [NORMAL];

  /**
   * @param {Studio} studio
   * @param {Canvas} canvas
   * @param {Scene} scene
   */
  constructor(studio, canvas, scene) {
    this.#studio = studio;
    this.#kit = studio.skia.kit;
    this.#canvas = canvas;
    this.#scene = scene;
  }

  /** Whatever they leave open is closed. @param {Operation[]} operations */
  play(operations) {
    this.#studio.skia.charge(operations.length * WORK_PER_OPERATION);
    const depth = this.#canvas.save();
    for (const operation of operations) this.#perform(operation);
    this.#canvas.restoreToCount(depth);
  }

  get #current() {
    return this.#compositing[this.#compositing.length - 1];
  }

  /** How many pixels a unit now covers, at most. */
  get #scale() {
    const [a, c, , b, d] = this.#canvas.getTotalMatrix();
    return Math.max(Math.hypot(a, b), Math.hypot(c, d));
  }

  /** @param {Operation} operation */
  #perform(operation) {
    const canvas = this.#canvas;
    switch (operation[0]) {
      case "save":
        this.#compositing.push(this.#current);
        return canvas.save();
      case "layer":
        this.#compositing.push(NORMAL);
        return this.#beginLayer(operation[1]);
      case "restore":
        return this.#compositing.length > 1 && this.#compositing.pop() && canvas.restore();
      case "transform":
        return canvas.concat(threeByThree(operation[1]));
      case "clip":
        return this.#clip(operation[1], operation[2]);
      case "composite":
        return this.#compositing.splice(-1, 1, { opacity: operation[1], blend: operation[2] });
      case "fill":
        return this.#using(operation[2], null, operation[3], (it) => this.#draw(operation[1], it));
      case "stroke":
        return this.#using(operation[2], operation[3], 0, (it) => this.#draw(operation[1], it));
      case "image":
        return this.#image(
          this.#scene.table[operation[1]],
          operation[2],
          operation[3],
          operation[4],
        );
      case "text":
        return this.#using(operation[2], operation[3], operation[4], (paint) => {
          this.#studio.skia.charge(operation[1][0].length);
          const { size, items } = typeset(this.#scene, operation[1]);
          for (const item of items) this.#studio.glyphs.draw(canvas, item, size, paint);
        });
    }
  }

  /** @param {Layer} layer */
  #beginLayer([opacity, blend, filters, bounds, backdrop = []]) {
    const kit = this.#kit;
    const paint = new kit.Paint();
    paint.setAlphaf(opacity);
    paint.setBlendMode(blendMode(kit, blend));
    const affordable = filters.filter((each) => !("steps" in each) || this.#hasRoomToFilter());
    const filter = chainOf(kit, affordable);
    const under = backdrop.length && this.#hasRoomToFilter() ? chainOf(kit, backdrop) : null;
    paint.setImageFilter(filter);
    this.#canvas.saveLayer(paint, bounds, under);
    for (const each of [paint, filter, under]) each?.delete();
  }

  /** A picture without the filter is better than none. The clip is around what is filtered. */
  #hasRoomToFilter() {
    const [left, top, right, bottom] = this.#canvas.getDeviceClipBounds();
    return this.#studio.skia.hasRoomFor(4 * (right - left) * (bottom - top) * COPIES_IN_A_FILTER);
  }

  /**
   * @param {Shape} shape
   * @param {boolean} outside
   */
  #clip(shape, outside) {
    const how = outside ? this.#kit.ClipOp.Difference : this.#kit.ClipOp.Intersect;
    if (shape.length === 4) return this.#canvas.clipRect(shape, how, true);
    if (typeof shape[0] !== "string") return this.#canvas.clipRRect(rounded(shape), how, true);
    const path = pathOf(this.#kit, shape);
    this.#canvas.clipPath(path, how, true);
    path.delete();
  }

  /**
   * @param {Shape} shape
   * @param {SkiaPaint} paint
   */
  #draw(shape, paint) {
    if (shape.length === 4) return this.#canvas.drawRect(shape, paint);
    if (typeof shape[0] !== "string") return this.#canvas.drawRRect(rounded(shape), paint);
    const path = pathOf(this.#kit, shape);
    this.#canvas.drawPath(path, paint);
    path.delete();
  }

  /**
   * @param {Paint} ink
   * @param {Pen | null} pen
   * @param {number} blur
   * @param {(paint: SkiaPaint) => void} draw
   */
  #using(ink, pen, blur, draw) {
    const kit = this.#kit;
    const { opacity, blend } = this.#current;
    if (typeof ink === "number" && !pen && !blur && opacity === 1 && blend === NORMAL.blend) {
      this.#studio.plainPaint.setColorInt(ink);
      return draw(this.#studio.plainPaint);
    }
    const paint = new kit.Paint();
    paint.setAntiAlias(true);
    if (typeof ink === "number") {
      paint.setColorInt(ink);
      if (opacity < 1) paint.setAlphaf((opacity * (ink >>> 24)) / 255);
    } else {
      const shader = "kind" in ink ? gradientShader(kit, ink) : this.#patternShader(ink);
      if (shader) paint.setShader(shader);
      paint.setAlphaf(shader ? opacity : 0);
      shader?.delete();
    }
    if (blend !== NORMAL.blend) paint.setBlendMode(blendMode(kit, blend));
    if (pen) setPen(kit, paint, pen);
    if (blur > 0) {
      const filter = kit.MaskFilter.MakeBlur(kit.BlurStyle.Normal, blur, true);
      paint.setMaskFilter(filter);
      filter?.delete();
    }
    draw(paint);
    paint.delete();
  }

  /** @param {Pattern} pattern */
  #patternShader(pattern) {
    const { FilterMode, Matrix, MipmapMode, TileMode } = this.#kit;
    const source = /** @type {Bitmap | Drawing} */ (this.#scene.table[pattern.source]);
    const [a, b, c, d] = pattern.matrix;
    const scale = this.#scale * Math.max(Math.hypot(a, b), Math.hypot(c, d));
    const image = "data" in source ? this.#decoded(source, scale) : this.#tile(source, scale);
    if (!image) return null;
    const shader = image.makeShaderOptions(
      pattern.repeats_x ? TileMode.Repeat : TileMode.Decal,
      pattern.repeats_y ? TileMode.Repeat : TileMode.Decal,
      pattern.smooth ? FilterMode.Linear : FilterMode.Nearest,
      MipmapMode.None,
      Matrix.multiply(
        threeByThree(pattern.matrix),
        Matrix.scaled(source.width / image.width(), source.height / image.height()),
      ),
    );
    if (!("data" in source)) image.delete();
    return shader;
  }

  /**
   * @param {Bitmap} bitmap
   * @param {number} scale
   */
  #decoded(bitmap, scale) {
    return this.#studio.bitmaps.get(bitmap, this.#scene.buffers[bitmap.data], scale);
  }

  /**
   * @param {Drawing} drawing
   * @param {number} scale
   */
  #tile(drawing, scale) {
    const [width, height] = [drawing.width, drawing.height].map((side) =>
      Math.max(1, Math.min(Math.round(side * scale), MAX_TILE_SIDE)),
    );
    const surface = this.#studio.skia.surface(width, height);
    surface.getCanvas().scale(width / drawing.width, height / drawing.height);
    new Player(this.#studio, surface.getCanvas(), this.#scene).play(drawing.operations);
    const image = surface.makeImageSnapshot();
    surface.dispose();
    return image;
  }

  /**
   * @param {Bitmap | Drawing} source
   * @param {Bounds} to
   * @param {Bounds} part
   * @param {boolean} smooth
   */
  #image(source, to, part, smooth) {
    const canvas = this.#canvas;
    if (canvas.quickReject(to)) return;
    const across = (to[2] - to[0]) / (part[2] - part[0]);
    const down = (to[3] - to[1]) / (part[3] - part[1]);
    if ("operations" in source) {
      const depth = canvas.save();
      this.#clip(to, false);
      this.#beginLayer([this.#current.opacity, this.#current.blend, [], to]);
      canvas.concat([across, 0, to[0] - part[0] * across, 0, down, to[1] - part[1] * down]);
      this.#clip([0, 0, source.width, source.height], false);
      new Player(this.#studio, canvas, this.#scene).play(source.operations);
      return canvas.restoreToCount(depth);
    }
    const image = this.#decoded(source, smooth ? this.#scale * Math.max(across, down) : 1);
    this.#using(image ? BLACK : PLACEHOLDER, null, 0, (paint) => {
      if (!image) return canvas.drawRect(to, paint);
      const { FilterMode, MipmapMode } = this.#kit;
      const shrunk = [image.width() / source.width, image.height() / source.height];
      const from = part.map((edge, index) => edge * shrunk[index % 2]);
      const sampling = smooth ? FilterMode.Linear : FilterMode.Nearest;
      canvas.drawImageRectOptions(image, from, to, sampling, MipmapMode.None, paint);
    });
  }
}
