// A scene's operations as a page's content. What PDF has no operator for is drawn by Skia.

import { typeset } from "../shaping.js";
import { byteString, numbers } from "./file.js";
import { traced } from "./paths.js";

/** @import { Skia } from "../skia.js" */
/** @import { Bitmap, Bounds, Drawing, Layer, Matrix, Operation } from "../scene.d.ts" */
/** @import { Paint, Pen, Scene, Shape, TextRun } from "../scene.d.ts" */
/** @import { Resources } from "./file.js" */
/** @import { Fonts } from "./fonts.js" */
/** @import { Images } from "./images.js" */
/** @typedef {{ skia: Skia, resources: Resources, fonts: Fonts, images: Images }} Shared */
/** @typedef {{ matrix: Matrix, clip: Bounds }} State Both are in the page's pixels. */

export const POINTS_PER_PIXEL = 0.75;

const EVERYWHERE = "-30000 -30000 60000 60000";
const PLAIN_BLENDS = ["normal", "source-over"];
const SHARP = 2;
const WORK_PER_CHARACTER = 5;

/**
 * @param {Matrix} outer
 * @param {Matrix} inner
 * @returns {Matrix}
 */
const times = ([a, b, c, d, e, f], [g, h, i, j, x, y]) => [
  a * g + c * h,
  b * g + d * h,
  a * i + c * j,
  b * i + d * j,
  a * x + c * y + e,
  b * x + d * y + f,
];

/**
 * The part of the page that a rectangle covers within the clip. It may be inside out.
 * @param {State} state
 * @param {Bounds} bounds
 * @returns {Bounds}
 */
function onPage({ matrix: [a, b, c, d, e, f], clip }, [left, top, right, bottom], margin = 0) {
  const corners = [left - margin, right + margin].flatMap((x) =>
    [top - margin, bottom + margin].map((y) => [a * x + c * y + e, b * x + d * y + f]),
  );
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  return [
    Math.max(Math.min(...xs), clip[0]),
    Math.max(Math.min(...ys), clip[1]),
    Math.min(Math.max(...xs), clip[2]),
    Math.min(Math.max(...ys), clip[3]),
  ];
}

/** @param {Bounds} bounds */
const isEmpty = ([left, top, right, bottom]) => !(left < right && top < bottom);

/** @param {Operation} operation */
const blendsUnusually = (operation) =>
  (operation[0] === "composite" && (operation[1] < 1 || !PLAIN_BLENDS.includes(operation[2]))) ||
  (operation[0] === "layer" && operation[1][1].startsWith("destination"));

/**
 * The index of the `restore` that ends what opens at `start`.
 * @param {Operation[]} operations
 * @param {number} start
 */
function endOf(operations, start) {
  let [index, depth] = [start, 1];
  while (depth && ++index < operations.length) {
    const [name] = operations[index];
    depth += name === "restore" ? -1 : Number(name === "save" || name === "layer");
  }
  return index;
}

export class Content {
  #shared;
  #scene;
  /** @type {string[]} */
  #lines = [];
  /** @type {string[]} */
  links = [];

  /**
   * @param {Shared} shared
   * @param {Scene} scene
   */
  constructor(shared, scene) {
    this.#shared = shared;
    this.#scene = scene;
  }

  write() {
    const { area, operations } = this.#scene;
    const scale = POINTS_PER_PIXEL;
    this.#lines.push(`${numbers(scale, 0, 0, -scale, 0, scale * area[3])} cm`);
    this.#play(operations, { matrix: [1, 0, 0, 1, 0, 0], clip: area });
    return this.#lines.join("\n");
  }

  /**
   * @param {Operation[]} operations
   * @param {State} outer
   */
  #play(operations, outer) {
    this.#shared.skia.charge(operations.length);
    const state = { ...outer };
    this.#lines.push("q");
    for (let index = 0; index < operations.length && !isEmpty(state.clip); index++) {
      const operation = operations[index];
      if (operation[0] === "save" || operation[0] === "layer") {
        const inner = operations.slice(index + 1, endOf(operations, index));
        if (operation[0] === "save") this.#play(inner, state);
        else this.#layer(operation[1], inner, state);
        index += inner.length + 1;
      } else this.#perform(operation, state);
    }
    this.#lines.push("Q");
  }

  /**
   * @param {Operation} operation
   * @param {State} state
   */
  #perform(operation, state) {
    switch (operation[0]) {
      case "transform":
        state.matrix = times(state.matrix, operation[1]);
        return this.#lines.push(`${numbers(...operation[1])} cm`);
      case "clip":
        return this.#clip(operation[1], operation[2], state);
      case "fill":
      case "stroke":
        return this.#shape(operation, state);
      case "image":
        return this.#image(operation, state);
      case "text":
        if (operation[3]) return this.#strokedText(operation, state);
        return operation[4] || this.#text(operation[1], operation[2], state);
      case "link":
        return this.#link(onPage(state, operation[1]), operation[2]);
    }
  }

  /**
   * @param {Layer} layer
   * @param {Operation[]} operations
   * @param {State} state
   */
  #layer(layer, operations, state) {
    const [opacity, blend, filters, bounds] = layer;
    if (filters.length || operations.some(blendsUnusually)) {
      const area = bounds ? onPage(state, bounds) : state.clip;
      return this.#rasterize([["layer", layer], ...operations], area, state, SHARP);
    }
    const { resources } = this.#shared;
    const outer = this.#lines;
    this.#lines = [];
    this.#play(operations, state);
    const entries = `/Subtype/Form/BBox[-1000000 -1000000 1000000 1000000]/Group<</S/Transparency>>`;
    const form = resources.file.addDeflated(
      `${entries}/Resources ${resources.reference}`,
      this.#lines.join("\n"),
    );
    this.#lines = outer;
    outer.push(`q ${this.#opacity(opacity, blend)} ${resources.name("XObject", form)} Do Q`);
  }

  /** @param {number} opacity */
  #opacity(opacity, blend = "normal") {
    const mode = blend.replace(/(?:^|-)(.)/g, (_, letter) => letter.toUpperCase());
    const entries = `/ca ${numbers(opacity)}/CA ${numbers(opacity)}/BM[/${mode}/Normal]`;
    return `${this.#shared.resources.name("ExtGState", `<<${entries}>>`)} gs`;
  }

  /** @param {number} color */
  #color(color) {
    const rgb = numbers(...[16, 8, 0].map((shift) => ((color >>> shift) & 255) / 255));
    return `${rgb} rg ${rgb} RG${color >>> 24 < 255 ? ` ${this.#opacity((color >>> 24) / 255)}` : ""}`;
  }

  /**
   * @param {Shape} shape
   * @param {boolean} outside
   * @param {State} state
   */
  #clip(shape, outside, state) {
    const { path, bounds, rule } = traced(this.#shared.skia.kit, shape);
    if (!outside) state.clip = onPage(state, bounds);
    this.#lines.push(outside ? `${EVERYWHERE} re ${path} W* n` : `${path} W${rule} n`);
  }

  /**
   * @param {Extract<Operation, ["fill" | "stroke", ...unknown[]]>} operation
   * @param {State} state
   */
  #shape(operation, state) {
    const [, shape, paint, detail] = operation;
    const { path, bounds, rule } = traced(this.#shared.skia.kit, shape);
    const isFill = typeof detail === "number";
    const area = onPage(state, bounds, isFill ? 3 * detail : 2 * detail[0]);
    if (isEmpty(area)) return;
    if (typeof paint !== "number" || (isFill && detail)) {
      const isTiled = typeof paint !== "number" && "source" in paint;
      return this.#rasterize([operation], area, state, isTiled ? SHARP : 1);
    }
    const painting = isFill ? `${path} f${rule}` : `${penState(detail)} ${path} S`;
    this.#lines.push(`q ${this.#color(paint)} ${painting} Q`);
  }

  /**
   * Text that a clip hides is left out, or a reader would find it.
   * @param {TextRun} run
   * @param {Paint} paint
   * @param {State} state
   */
  #text(run, paint, state) {
    const [text, left, baseline, font, width] = run;
    const middle = baseline - this.#scene.table[font].size / 4;
    if (isEmpty(onPage(state, [left, middle, left + (width ?? 1), middle], 0.001))) return;
    const color =
      typeof paint === "number" ? paint : "colors" in paint ? paint.colors[0] : 0xff000000;
    this.#shared.skia.charge(text.length * WORK_PER_CHARACTER);
    const { size, items } = typeset(this.#scene, run);
    const shown = items.map((item) => this.#shared.fonts.show(text, item, size));
    this.#lines.push(`q ${this.#color(color)} ${shown.join("\n")} Q`);
  }

  /**
   * @param {Extract<Operation, ["text", ...unknown[]]>} operation
   * @param {State} state
   */
  #strokedText(operation, state) {
    const [, [text, left, baseline, font, width], , pen] = operation;
    const { size } = this.#scene.table[font];
    const right = left + (width ?? size * text.length);
    const area = onPage(
      state,
      [left, baseline - size, right, baseline],
      size / 3 + (pen?.[0] ?? 0),
    );
    this.#rasterize([operation], area, state, SHARP);
  }

  /**
   * @param {Extract<Operation, ["image", ...unknown[]]>} operation
   * @param {State} state
   */
  #image(operation, state) {
    const [, index, to, part] = operation;
    const source = /** @type {Bitmap | Drawing} */ (this.#scene.table[index]);
    const area = onPage(state, to);
    if (isEmpty(area)) return;
    const across = (to[2] - to[0]) / (part[2] - part[0]);
    const down = (to[3] - to[1]) / (part[3] - part[1]);
    /** @type {Operation[]} */
    const placing = [
      ["clip", to, false],
      ["transform", [across, 0, 0, down, to[0] - part[0] * across, to[1] - part[1] * down]],
    ];
    if ("operations" in source && !source.operations.some(blendsUnusually)) {
      return this.#play([...placing, ...source.operations], state);
    }
    const { images, resources } = this.#shared;
    const jpeg = "data" in source && images.jpeg(source, this.#scene.buffers[source.data]);
    if (!jpeg) return this.#rasterize([operation], area, state, SHARP);
    this.#lines.push("q");
    for (const step of placing) this.#perform(step, { ...state });
    const unit = numbers(source.width, 0, 0, -source.height, 0, source.height);
    this.#lines.push(`${unit} cm ${resources.name("XObject", jpeg)} Do Q`);
  }

  /**
   * @param {Operation[]} drawing
   * @param {Bounds} covered
   * @param {State} state
   * @param {number} sharpness
   */
  #rasterize(drawing, covered, { matrix }, sharpness) {
    const [a, b, c, d, e, f] = matrix;
    const determinant = a * d - b * c;
    if (isEmpty(covered) || !determinant) return;
    const [left, top, right, bottom] = covered.map((edge, at) =>
      (at < 2 ? Math.floor : Math.ceil)(edge),
    );
    const { images, resources } = this.#shared;
    /** @type {Scene} */
    const scene = {
      ...this.#scene,
      area: [left, top, right, bottom],
      operations: [["transform", matrix], ...drawing],
    };
    const name = resources.name("XObject", images.drawn(scene, sharpness));
    const inverse = [d, -b, -c, a, c * f - d * e, b * e - a * f].map((it) => it / determinant);
    const placing = times(/** @type {Matrix} */ (inverse), [
      right - left,
      0,
      0,
      top - bottom,
      left,
      bottom,
    ]);
    this.#lines.push(`q ${numbers(...placing)} cm ${name} Do Q`);
  }

  /**
   * @param {Bounds} bounds
   * @param {string} url
   */
  #link(bounds, url) {
    if (isEmpty(bounds)) return;
    const [left, top, right, bottom] = bounds;
    const height = this.#scene.area[3];
    const corners = [left, height - bottom, right, height - top].map((it) => it * POINTS_PER_PIXEL);
    const action = `/A<</S/URI/URI${byteString(url)}>>`;
    this.links.push(
      `<</Type/Annot/Subtype/Link/Border[0 0 0]/Rect[${numbers(...corners)}]${action}>>`,
    );
  }
}

/** @param {Pen} pen */
function penState([width, cap, join, miterLimit, dashes, dashOffset]) {
  const caps = ["butt", "round", "square"].indexOf(cap);
  const joins = ["miter", "round", "bevel"].indexOf(join);
  const pattern = dashes.some(Boolean) ? `[${numbers(...dashes)}]${numbers(dashOffset)} d` : "";
  return `${numbers(width)} w ${caps} J ${joins} j ${numbers(Math.max(miterLimit, 1))} M ${pattern}`;
}
