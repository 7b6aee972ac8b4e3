// Scenes as pixels, and as image files.

import { received } from "./bytes.js";
import { run } from "./jobs.js";
import { Player } from "./player.js";
import { PngWriter } from "./png.js";
import { OutOfMemory } from "./skia.js";

/** @import { Surface } from "canvaskit-wasm" */
/** @import { Studio } from "./player.js" */
/** @import { Bounds, Operation, Scene, Sent } from "./scene.d.ts" */

const WHITE = 0xffffffff;
const ROWS_READ_AT_ONCE = 64;
/** To read one and compress it. */
const WORK_PER_PIXEL = 0.06;

/**
 * @param {Studio} studio
 * @param {Surface} surface
 * @param {Scene} scene
 * @param {number} scale
 * @param {Bounds} to Where on the surface the scene's area goes.
 */
function draw(studio, surface, scene, scale, to) {
  const canvas = surface.getCanvas();
  const depth = canvas.save();
  canvas.clipRect(to, studio.skia.kit.ClipOp.Intersect, false);
  canvas.concat([scale, 0, -scene.area[0] * scale, 0, scale, to[1] - scene.area[1] * scale]);
  new Player(studio, canvas, scene).play(scene.operations);
  canvas.restoreToCount(depth);
}

/** Most pages begin with several white backgrounds. @param {Operation[]} operations */
function onWhite(operations) {
  const first = operations.findIndex((each) => each[0] !== "fill" || each[2] !== WHITE);
  return first < 0 ? [] : operations.slice(first);
}

/** In place. @param {Uint8Array} pixels */
function unpremultiplied(pixels) {
  for (let at = 3; at < pixels.length; at += 4) {
    const alpha = pixels[at];
    if (alpha === 255 || alpha === 0) continue;
    for (let channel = at - 3; channel < at; channel++) {
      pixels[channel] = Math.min(255, (255 * pixels[channel]) / alpha + 0.5);
    }
  }
  return pixels;
}

/**
 * Draws the scene, and hands over its rows a few at a time. They last only for that call.
 * @param {Studio} studio
 * @param {Scene} scene
 * @param {number} scale
 * @param {number[]} size
 * @param {(rows: Uint8Array) => void} take
 */
export function scan(studio, scene, scale, [width, height], take) {
  studio.skia.charge(width * height * WORK_PER_PIXEL);
  const surface = studio.skia.surface(width, height, scene.is_opaque);
  const operations = scene.is_opaque ? onWhite(scene.operations) : scene.operations;
  draw(studio, surface, { ...scene, operations }, scale, [0, 0, width, height]);
  const pixels = scene.is_opaque ? surface.pixels() : unpremultiplied(surface.pixels());
  const step = 4 * width * ROWS_READ_AT_ONCE;
  for (let at = 0; at < pixels.length; at += step) take(pixels.subarray(at, at + step));
  surface.dispose();
}

/**
 * @param {number} work
 * @param {number} memoryBytes
 * @param {Sent} sent
 */
export const pixels = (work, memoryBytes, sent) =>
  run(work, memoryBytes, (studio) => {
    const scene = received(sent);
    const [left, top, right, bottom] = scene.area;
    /** @type {Uint8Array[]} */
    const parts = [];
    scan(studio, scene, 1, [right - left, bottom - top], (rows) => parts.push(rows.slice()));
    return parts;
  });

/**
 * @param {number} work
 * @param {number} memoryBytes
 * @param {Sent[]} strips
 * @param {"png" | "jpeg" | "webp"} format
 * @param {number} quality
 * @param {number} scale
 * @param {boolean} isScreenshot
 */
export function encode(work, memoryBytes, strips, format, quality, scale, isScreenshot) {
  /** @param {Studio} studio */
  const job = (studio) => {
    const scenes = strips.map(received);
    const [left, top, right] = scenes[0].area;
    const width = Math.max(1, Math.round((right - left) * scale));
    const edges = [
      0,
      ...scenes.map(({ area }) => Math.max(1, Math.round((area[3] - top) * scale))),
    ];
    const height = edges[scenes.length];
    if (format === "png") {
      const writer = new PngWriter(width, height, scenes[0].is_opaque);
      for (const [index, scene] of scenes.entries()) {
        const rows = edges[index + 1] - edges[index];
        if (rows) scan(studio, scene, scale, [width, rows], (each) => writer.add(each));
      }
      return writer.finish();
    }
    const { kit } = studio.skia;
    const surface = studio.skia.surface(width, height);
    for (const [index, scene] of scenes.entries()) {
      draw(studio, surface, scene, scale, [0, edges[index], width, edges[index + 1]]);
    }
    studio.bitmaps.forget();
    const image = surface.makeImageSnapshot();
    surface.dispose();
    const bytes = image.encodeToBytes(
      kit.ImageFormat[format === "jpeg" ? "JPEG" : "WEBP"],
      quality,
    );
    image.delete();
    if (!bytes) throw new OutOfMemory();
    return [bytes];
  };
  return run(work, memoryBytes, job, isScreenshot);
}
