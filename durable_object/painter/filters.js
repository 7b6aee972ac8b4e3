// Filters, in Skia's terms.

import { blendMode, channels } from "./effects.js";

/** @import { CanvasKit, ColorFilter, ImageFilter, Shader } from "canvaskit-wasm" */
/** @import { Filter } from "./scene.d.ts" */
/** @typedef {ImageFilter | null} Input Null is what the layer holds. */

/**
 * The caller deletes it.
 * @param {CanvasKit} kit
 * @param {Filter[]} filters
 */
export function chainOf(kit, filters) {
  /** @type {Input} */
  let chain = null;
  for (const filter of filters) {
    const longer = imageFilter(kit, filter, chain);
    chain?.delete();
    chain = longer;
  }
  return chain;
}

/**
 * @param {CanvasKit} kit
 * @param {Filter} filter
 * @param {Input} input
 * @param {Input} above The second input of a blend.
 * @returns {Input}
 */
function imageFilter(kit, filter, input, above = null) {
  const { ColorFilter, ImageFilter, Shader, TileMode } = kit;
  if ("steps" in filter) {
    /** @type {Input[]} */
    const results = [];
    for (const [step, inputs] of filter.steps) {
      const [first, second] = inputs.map((index) => results[index] ?? input);
      results.push(imageFilter(kit, step, first, second));
    }
    const [output = null] = filter.output < 0 ? [] : results.splice(filter.output, 1);
    for (const each of results) each?.delete();
    return output;
  }
  if ("values" in filter) return recolored(kit, ColorFilter.MakeMatrix(filter.values), input);
  if ("to_linear" in filter) {
    const make = filter.to_linear ? "MakeSRGBToLinearGamma" : "MakeLinearToSRGBGamma";
    return recolored(kit, ColorFilter[make](), input);
  }
  if ("mode" in filter) return ImageFilter.MakeBlend(blendMode(kit, filter.mode), input, above);
  if ("dx" in filter) return ImageFilter.MakeOffset(filter.dx, filter.dy, input);
  if ("radius" in filter) {
    const radius = Math.abs(filter.radius);
    return ImageFilter[filter.radius < 0 ? "MakeErode" : "MakeDilate"](radius, radius, input);
  }
  if ("flood" in filter) {
    return generated(kit, Shader.MakeColor(channels(filter.flood), kit.ColorSpace.SRGB));
  }
  if ("octaves" in filter) {
    const make = filter.is_fractal ? "MakeFractalNoise" : "MakeTurbulence";
    return generated(kit, Shader[make](...filter.frequency, filter.octaves, 0, 0, 0));
  }
  const { sigma } = filter;
  if (!("color" in filter)) return ImageFilter.MakeBlur(sigma, sigma, TileMode.Decal, input);
  const make = filter.alone ? ImageFilter.MakeDropShadowOnly : ImageFilter.MakeDropShadow;
  return make(filter.x, filter.y, sigma, sigma, channels(filter.color), input);
}

/**
 * @param {CanvasKit} kit
 * @param {ColorFilter} colors
 * @param {Input} input
 */
function recolored(kit, colors, input) {
  const made = kit.ImageFilter.MakeColorFilter(colors, input);
  colors.delete();
  return made;
}

/**
 * @param {CanvasKit} kit
 * @param {Shader} shader
 */
function generated(kit, shader) {
  const made = kit.ImageFilter.MakeShader(shader);
  shader.delete();
  return made;
}
