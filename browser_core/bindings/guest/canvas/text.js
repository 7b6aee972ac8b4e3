// https://html.spec.whatwg.org/multipage/canvas.html#drawing-text-to-the-bitmap

import { op } from "../kernel.js";
import { include, requireArguments } from "../webidl/index.js";
import { defineRecord } from "../webidl/members.js";
import { contextSlot, members } from "./context.js";
import { areFinite } from "./numbers.js";

/** @import { Context } from "./context.js" */

const METRICS = `width actualBoundingBoxLeft actualBoundingBoxRight fontBoundingBoxAscent
  fontBoundingBoxDescent actualBoundingBoxAscent actualBoundingBoxDescent hangingBaseline
  alphabeticBaseline ideographicBaseline`.split(/\s+/);

const textMetrics = defineRecord(
  "TextMetrics",
  Object.fromEntries(METRICS.map((name) => [name, null])),
);

/**
 * @param {Context} context
 * @returns {Parameters<Ops["measureCanvasText"]>[1]}
 */
function settingOf({ state }) {
  const { font, letterSpacing, wordSpacing, textAlign, textBaseline, direction } = state;
  return [font, letterSpacing[1], wordSpacing[1], textAlign, textBaseline, direction === "rtl"];
}

/** @type {(context: Context, values: any[], isStroked: boolean) => void} */
function drawText(context, values, isStroked) {
  requireArguments(values.length, 3);
  const text = `${values.shift()}`;
  if (!areFinite(values, values[2] === undefined ? 2 : 3) || values[2] <= 0) return;
  const [x, y, maxWidth = null] = values;
  const figure = ["text", text, settingOf(context), x, y, maxWidth, isStroked ? context.pen : null];
  context.draw(figure, text.length / 4, context.state[isStroked ? "strokeStyle" : "fillStyle"]);
}

include(members, {
  /** @param {unknown[]} values */
  fillText(...values) {
    drawText(contextSlot.get(this), values, false);
  },
  /** @param {unknown[]} values */
  strokeText(...values) {
    drawText(contextSlot.get(this), values, true);
  },
  /** @param {string} text */
  measureText(text) {
    requireArguments(arguments.length, 1);
    return textMetrics.create(op.measureCanvasText(`${text}`, settingOf(contextSlot.get(this))));
  },
});
