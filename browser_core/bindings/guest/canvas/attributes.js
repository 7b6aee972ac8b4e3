// The drawing state, as scripts read and change it.

import { op } from "../kernel.js";
import { include, interfaces, requireArguments, toSequence } from "../webidl/index.js";
import { contextSlot, members } from "./context.js";
import { areFinite, defineNumeric, IDENTITY, matrixFrom, multiply } from "./numbers.js";
import { Path } from "./path.js";
import { colorStyle, remembering, styleSlot } from "./styles.js";

/** @import { Context, Style } from "./context.js" */
/** @import { Matrix } from "./numbers.js" */
/** @typedef {(value: any, context: Context) => unknown} Parser Gives null for what is ignored. */

const OPERATORS = `source-over source-in source-out source-atop destination-over destination-in
  destination-out destination-atop lighter copy xor clear multiply screen overlay darken lighten
  color-dodge color-burn hard-light soft-light difference exclusion hue saturation color luminosity`;

/** @type {(isAllowed: (value: number) => boolean) => Parser} */
const number = (isAllowed) => (value) => {
  const given = +value;
  return given * 0 === 0 && isAllowed(given) ? given : null;
};

/** @type {(keywords: string) => Parser} */
function keyword(keywords) {
  const allowed = keywords.split(/\s+/);
  return (value) => allowed[allowed.indexOf(`${value}`)] ?? null;
}

const parseFont = remembering(
  (text, elementId) => op.parseCanvasFont(text, elementId),
  /^(?!.*\dp[xt]\b)|bolder|lighter/i,
);

/** @type {Parser} */
const color = (value, { elementId }) => colorStyle(`${value}`, elementId);

/** @type {Parser} */
function style(value, context) {
  const found = styleSlot.find(value);
  if (found?.picture) context.surface.taintBy(found.picture);
  return found ?? color(value, context);
}

/**
 * @param {string} names
 * @param {Parser} parse
 * @param {(held: any) => unknown} show
 */
function defineAttributes(names, parse, show = (held) => held) {
  for (const name of names.split(" ")) {
    include(members, {
      get [name]() {
        return show(Reflect.get(contextSlot.get(this).state, name));
      },
      set [name](/** @type {unknown} */ value) {
        const context = contextSlot.get(this);
        const held = parse(value, context);
        if (held !== null) /** @type {Record<string, unknown>} */ (context.state)[name] = held;
      },
    });
  }
}

/** @param {Style} held */
const shown = (held) => held.shown;
/** @param {unknown[]} held */
const text = (held) => held[0];

defineAttributes("fillStyle strokeStyle", style, shown);
defineAttributes("shadowColor", color, shown);
defineAttributes(
  "globalAlpha",
  number((alpha) => alpha >= 0 && alpha <= 1),
);
defineAttributes(
  "lineWidth miterLimit",
  number((length) => length > 0),
);
defineAttributes(
  "shadowBlur",
  number((length) => length >= 0),
);
defineAttributes(
  "lineDashOffset shadowOffsetX shadowOffsetY",
  number(() => true),
);
defineAttributes("globalCompositeOperation", keyword(OPERATORS));
defineAttributes("imageSmoothingEnabled", Boolean);
defineAttributes("imageSmoothingQuality", keyword("low medium high"));
defineAttributes("lineCap", keyword("butt round square"));
defineAttributes("lineJoin", keyword("miter round bevel"));
defineAttributes("textAlign", keyword("start end left right center"));
defineAttributes("textBaseline", keyword("top hanging middle alphabetic ideographic bottom"));
defineAttributes("direction", keyword("ltr rtl inherit"));
defineAttributes("font", (value, { elementId }) => parseFont(`${value}`, elementId), text);
defineAttributes(
  "letterSpacing wordSpacing",
  (value, { state }) => op.parseCanvasSpacing(`${value}`, state.font[2]),
  text,
);

/** @type {(context: Context, ...cells: number[]) => void} */
function transform({ state }, ...cells) {
  state.matrix = multiply(state.matrix, cells);
}

defineNumeric(members, contextSlot.get, {
  save: (context) => context.saved.push({ ...context.state }),
  restore(context) {
    context.state = context.saved.pop() ?? context.state;
  },
  reset: (context) => context.reset(),
  beginPath(context) {
    context.path = new Path();
  },
  scale: (context, x, y) => transform(context, x, 0, 0, y, 0, 0),
  translate: (context, x, y) => transform(context, 1, 0, 0, 1, x, y),
  rotate(context, angle) {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    transform(context, cos, sin, -sin, cos, 0, 0);
  },
  transform: (context, a, b, c, d, e, f) => transform(context, a, b, c, d, e, f),
  resetTransform({ state }) {
    state.matrix = IDENTITY;
  },
});

include(members, {
  get canvas() {
    return contextSlot.get(this).canvas;
  },
  getContextAttributes() {
    return { ...contextSlot.get(this).settings };
  },
  getTransform() {
    return new interfaces.DOMMatrix(contextSlot.get(this).state.matrix);
  },
  /** @param {unknown[]} values */
  setTransform(...values) {
    const { state } = contextSlot.get(this);
    if (values.length < 2) state.matrix = matrixFrom(values[0]) ?? state.matrix;
    else if (areFinite(values, 6)) state.matrix = /** @type {Matrix} */ (values.slice(0, 6));
  },
  getLineDash() {
    return [...contextSlot.get(this).state.dashes];
  },
  /** @param {unknown} segments */
  setLineDash(segments) {
    requireArguments(arguments.length, 1);
    const dashes = toSequence(segments, (length) => +length);
    if (!dashes.every((length) => length >= 0 && length < Infinity)) return;
    contextSlot.get(this).state.dashes = dashes.length % 2 ? [...dashes, ...dashes] : dashes;
  },
});
