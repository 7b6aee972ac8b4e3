// Pictures never change. One is a list of marks, or else pixels, which Python holds for us.

import { engine, op } from "../kernel.js";
import { transformed } from "./path.js";

/** @import { Matrix } from "./numbers.js" */
/** @import { Steps } from "./path.js" */

/**
 * @typedef {object} Picture
 * @property {number} width
 * @property {number} height
 * @property {boolean} isClean Whether all of it is the page's to read. Python checks again.
 * @property {number} weight Roughly, the numbers that it takes to draw it.
 * @property {number} depth How many lists lie within each other in it.
 * @property {Mark[]} [marks]
 * @property {[home: number, handle: number]} [held]
 *
 * @typedef {{ steps: Steps, length: number, matrix: Matrix }} Outline The first steps, to be mapped.
 * @typedef {{ outer: Clip | null, outline: Outline, isEvenOdd: boolean }} Clip
 * @typedef {{ picture: Picture, rest: unknown[] }} Tile
 *
 * @typedef {object} Mark One drawing call. `bindings/canvas/recordings.py` has its parts.
 * @property {unknown[]} look
 * @property {Clip | null} clip
 * @property {number | unknown[] | Tile} paint
 * @property {any[]} figure
 */

const PIECE_BYTES = 128 * 1024;

/** @type {Map<number, WeakRef<Picture>>} */
const holders = new Map();
let sweepAt = 0;

/** A `FinalizationRegistry` would wait for the script to end, which may make thousands. */
function sweep() {
  const dead = [...holders].filter(([, holder]) => !holder.deref()).map(([handle]) => handle);
  for (const handle of dead) holders.delete(handle);
  if (dead.length > 0) op.releasePictures(dead);
  sweepAt = 2 * holders.size;
}

/**
 * @param {[home: number, handle: number, width: number, height: number, isClean: boolean]} held
 * @returns {Picture}
 */
export function hold([home, handle, width, height, isClean]) {
  /** @type {Picture} */
  const picture = holders.get(handle)?.deref() ?? {
    ...{ width, height, isClean, weight: 0, depth: 0 },
    held: [home, handle],
  };
  holders.set(handle, new WeakRef(picture));
  if (holders.size > sweepAt) sweep();
  return picture;
}

/** @param {number} bytes */
function makeRoom(bytes) {
  if (op.hasRoomForPicture(bytes)) return;
  sweep();
  if (op.hasRoomForPicture(bytes)) return;
  engine.collectGarbage();
  sweep();
}

/** @param {Uint8Array | Uint8ClampedArray} bytes */
function send(bytes) {
  makeRoom(bytes.length);
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    op.stagePictureBytes(bytes.subarray(at, at + PIECE_BYTES), at === 0);
  }
}

/** @param {number} length */
function receive(length) {
  const bytes = new Uint8Array(length);
  for (let at = 0; at < length; ) {
    const piece = new Uint8Array(op.takePictureBytes());
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

/** @type {(pixels: Uint8Array | Uint8ClampedArray, width: number, height: number) => Picture} */
export function pictureOfPixels(pixels, width, height) {
  send(pixels);
  return hold(op.holdPixels(width, height));
}

/**
 * Null if it is no image.
 * @param {Uint8Array} file
 */
export function pictureOfFile(file) {
  send(file);
  const held = op.holdImageFile();
  return held && hold(held);
}

/** @param {Outline} outline */
const pathData = ({ steps, length, matrix }) => transformed(steps, length, matrix).join(" ");

/**
 * As Python takes it: each list comes after those that it draws.
 * @param {Picture} root
 * @returns {any[]}
 */
export function recordingsOf(root) {
  /** @type {unknown[]} */
  const recordings = [];
  /** @type {Map<Picture, number>} */
  const indices = new Map();
  /** @param {Picture} picture */
  const add = (picture) => {
    const known = indices.get(picture);
    if (known !== undefined) return known;
    const { held, width, height, marks = [] } = picture;
    const index = recordings.push(held ?? [width, height, ...plainMarks(marks, add)]) - 1;
    indices.set(picture, index);
    return index;
  };
  add(root);
  return recordings;
}

/**
 * @param {Mark[]} marks
 * @param {(picture: Picture) => number} indexOf
 */
function plainMarks(marks, indexOf) {
  /** @type {unknown[]} */
  const clips = [];
  /** @type {Map<Clip | null, number | null>} */
  const indices = new Map([[null, null]]);
  const plain = marks.map(({ look, clip, paint, figure }) => {
    const unlisted = [];
    for (let each = clip; each && !indices.has(each); each = each.outer) unlisted.push(each);
    for (const each of unlisted.reverse()) {
      indices.set(each, clips.length);
      clips.push([indices.get(each.outer), pathData(each.outline), each.isEvenOdd]);
    }
    const [kind, subject, ...rest] = figure;
    const drawn =
      kind === "text" ? subject : kind === "image" ? indexOf(subject) : pathData(subject);
    const isTile = typeof paint === "object" && "picture" in paint;
    const ink = isTile ? ["pattern", indexOf(paint.picture), ...paint.rest] : paint;
    return [look, indices.get(clip), ink, [kind, drawn, ...rest]];
  });
  return [clips, plain];
}

/**
 * The same as pixels. Throws a RangeError if there is no memory for that.
 * @param {Picture} picture
 */
export function flattened(picture) {
  makeRoom(4 * picture.width * picture.height);
  const flat = hold(op.flattenPicture(recordingsOf(picture)));
  flat.isClean &&= picture.isClean;
  return flat;
}

/** @param {Picture} picture */
export function requireClean(picture) {
  if (picture.isClean) return picture;
  throw new DOMException("The canvas has been tainted by cross-origin data.", "SecurityError");
}

/** @type {(picture: Picture, x: number, y: number, width: number, height: number) => Uint8Array} */
export const pixelsOf = (picture, x, y, width, height) =>
  receive(op.readPicture(recordingsOf(requireClean(picture)), x, y, width, height));

/**
 * https://html.spec.whatwg.org/multipage/canvas.html#serialising-bitmaps-to-a-file
 * @param {Picture} picture
 * @param {string} wantedType
 * @param {unknown} quality
 */
export function fileOf(picture, wantedType, quality = undefined) {
  const wanted = wantedType.toLowerCase();
  const format = wanted === "image/jpeg" ? "jpeg" : wanted === "image/webp" ? "webp" : "png";
  const share = typeof quality === "number" && quality >= 0 && quality <= 1 ? quality : null;
  const length = op.encodePicture(recordingsOf(requireClean(picture)), format, share);
  return { bytes: receive(length), type: `image/${format}` };
}
