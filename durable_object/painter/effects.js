// Gradients, pens and blend modes, in Skia's terms.

/** @import { CanvasKit, Paint } from "canvaskit-wasm" */
/** @import { Gradient, Matrix, Pen } from "./scene.d.ts" */

/** @type {Record<string, string>} */
const BLEND_NAMES = { copy: "src", lighter: "plus", "plus-lighter": "plus", normal: "src-over" };

/**
 * The member of one of Skia's enumerations that a keyword names.
 * @param {object} enumeration
 * @param {string} keyword
 */
const member = (enumeration, keyword) =>
  Reflect.get(
    enumeration,
    keyword.replace(/(?:^|-)(.)/g, (_, letter) => letter.toUpperCase()),
  );

/**
 * @param {CanvasKit} kit
 * @param {string} blend
 */
export function blendMode(kit, blend) {
  const name = blend
    .replace("source", "src")
    .replace("destination", "dst")
    .replace("atop", "a-top");
  return member(kit.BlendMode, BLEND_NAMES[blend] ?? name);
}

/** @param {Matrix} matrix */
export const threeByThree = ([a, b, c, d, e, f]) => [a, c, e, b, d, f, 0, 0, 1];

/** @param {number} color */
export const channels = (color) =>
  Float32Array.from([16, 8, 0, 24], (shift) => ((color >>> shift) & 255) / 255);

/**
 * @param {CanvasKit} kit
 * @param {Gradient} gradient
 */
export function gradientShader(kit, { kind, geometry, offsets, spread, ...gradient }) {
  const { Shader, TileMode } = kit;
  const tiling = { pad: TileMode.Clamp, repeat: TileMode.Repeat, reflect: TileMode.Mirror }[spread];
  const colors = gradient.colors.map(channels);
  const flags = gradient.premultiplied ? 1 : 0;
  const matrix = threeByThree(gradient.matrix);
  const rest = /** @type {const} */ ([colors, offsets, tiling, matrix, flags]);
  const [x, y, a, b, c, d] = geometry;
  if (kind === "linear") return Shader.MakeLinearGradient([x, y], [a, b], ...rest);
  if (kind === "radial") return Shader.MakeTwoPointConicalGradient([x, y], a, [b, c], d, ...rest);
  const turned = kit.Matrix.multiply(matrix, kit.Matrix.rotated((a * Math.PI) / 180, x, y));
  return Shader.MakeSweepGradient(x, y, colors, offsets, tiling, turned, flags, 0, b - a);
}

/**
 * @param {CanvasKit} kit
 * @param {Paint} paint
 * @param {Pen} pen
 */
export function setPen(kit, paint, [width, cap, join, miterLimit, dashes, dashOffset]) {
  paint.setStyle(kit.PaintStyle.Stroke);
  paint.setStrokeWidth(width);
  paint.setStrokeCap(member(kit.StrokeCap, cap));
  paint.setStrokeJoin(member(kit.StrokeJoin, join));
  paint.setStrokeMiter(miterLimit);
  if (dashes.some((length) => length > 0)) {
    const even = dashes.length % 2 ? [...dashes, ...dashes] : dashes;
    const effect = kit.PathEffect.MakeDash(even, dashOffset);
    paint.setPathEffect(effect);
    effect?.delete();
  }
}
