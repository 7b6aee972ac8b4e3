// Shapes and glyph outlines as PDF's path operators, which know only cubic curves.

import { pathOf } from "../player.js";
import { numbers } from "./file.js";

/** @import { CanvasKit } from "canvaskit-wasm" */
/** @import { Bounds, Shape } from "../scene.d.ts" */

/** Skia's verbs, in its order, each with how many numbers it takes. K is a conic. */
const VERBS = /** @type {const} */ ([
  ["M", 2],
  ["L", 2],
  ["Q", 4],
  ["K", 5],
  ["C", 6],
  ["Z", 0],
]);

/** @param {[command: string, ...numbers: number[]][]} commands */
export function operators(commands) {
  let [x, y] = [0, 0];
  const written = commands.map(([command, ...values]) => {
    if (command === "Z") return "h";
    if (command === "Q" || command === "K") {
      const [a, b, endX, endY, weight = 1] = values;
      const share = (4 * weight) / (3 * (1 + weight));
      const toControl = (/** @type {number[]} */ [u, v]) => [
        u + share * (a - u),
        v + share * (b - v),
      ];
      values = [...toControl([x, y]), ...toControl([endX, endY]), endX, endY];
    }
    [x, y] = values.slice(-2);
    return `${numbers(...values)} ${{ M: "m", L: "l" }[command] ?? "c"}`;
  });
  return written.join(" ");
}

/**
 * @param {CanvasKit} kit
 * @param {Shape} shape
 * @returns {{ path: string, bounds: Bounds, rule: string }}
 */
export function traced(kit, shape) {
  if (shape.length === 4) {
    const [left, top, right, bottom] = shape;
    return {
      path: `${numbers(left, top, right - left, bottom - top)} re`,
      bounds: shape,
      rule: "",
    };
  }
  const path = pathOf(kit, shape);
  const flat = path.toCmds();
  const [left, top, right, bottom] = path.getBounds();
  path.delete();
  /** @type {[string, ...number[]][]} */
  const commands = [];
  for (let at = 0; at < flat.length; ) {
    const [command, count] = VERBS[flat[at++]];
    commands.push([command, ...flat.slice(at, at + count)]);
    at += count;
  }
  const rule = shape[1] === true ? "*" : "";
  return { path: operators(commands) || "0 0 0 0 re", bounds: [left, top, right, bottom], rule };
}
