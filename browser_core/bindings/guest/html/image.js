// https://html.spec.whatwg.org/multipage/embedded-content.html#the-img-element

import { idOf, kindOf } from "../dom/wrappers.js";
import { engine, hooks, op, sharedValue } from "../kernel.js";
import { include } from "../webidl/index.js";
import { defineElement, defineFactory } from "./html-element.js";
import { CROSS_ORIGIN, FETCH_PRIORITY, LOADING, REFERRER_POLICY } from "./keywords.js";
import {
  BOOLEAN,
  enumerated,
  NULL_AS_EMPTY,
  STRING,
  setString,
  URL_STRING,
  unsigned,
} from "./reflection.js";

const NativePromise = Promise;
const SIZE = unsigned();

/** @type {Map<number, PromiseWithResolvers<undefined>[]>} */
const decodings = sharedValue("image decodings", () => new Map());

/**
 * Has the image fetched, and waits if it is overdue: see `html/images/loading.py`.
 * @param {number} id
 */
export function needImage(id, needsPixels = false) {
  const fetchId = op.beginWaitingForImage(id, needsPixels);
  if (!fetchId) return;
  engine.suspend();
  op.endWaiting(fetchId);
}

/**
 * An image whose size would be a guess is fetched first.
 * @param {any} element
 */
export function idToMeasure(element) {
  const id = idOf(element);
  if (kindOf(element).localName === "img" && op.isSizedByFile(id)) needImage(id);
  return id;
}

/** @type {(id: number, name: string) => number} */
function naturalSize(id, name) {
  needImage(id);
  return op.naturalImageSize(id)[name === "width" ? 0 : 1];
}

/** @type {(id: number, name: string, image: object) => unknown} */
function shownSize(id, name, image) {
  const isStated = op.plainAttribute(id, name) !== null;
  const size = isStated ? SIZE.get(id, name, image) : naturalSize(id, name);
  return op.shownImageSize(id)?.[name === "width" ? 0 : 1] ?? size;
}

const HTMLImageElement = defineElement("HTMLImageElement", "img", {
  "align alt name sizes srcset useMap": STRING,
  border: NULL_AS_EMPTY,
  complete: { get: (id) => op.isImageComplete(id) },
  crossOrigin: CROSS_ORIGIN,
  currentSrc: { get: (id) => op.imageSource(id) },
  decoding: enumerated("sync async auto", "auto"),
  fetchPriority: FETCH_PRIORITY,
  "height width": { get: shownSize, set: SIZE.set },
  "hspace vspace": SIZE,
  isMap: BOOLEAN,
  loading: LOADING,
  "longDesc lowsrc src": URL_STRING,
  "naturalHeight=height naturalWidth=width": { get: naturalSize },
  referrerPolicy: REFERRER_POLICY,
});

include(HTMLImageElement.prototype, {
  async decode() {
    const id = idOf(this);
    await undefined; // The script may yet set the source.
    /** @type {PromiseWithResolvers<undefined>} */
    const decoding = NativePromise.withResolvers();
    decodings.set(id, [...(decodings.get(id) ?? []), decoding]);
    op.decodeImage(id);
    await decoding.promise;
  },
});

hooks.settleDecoding = (id, succeeded) => {
  for (const { resolve, reject } of decodings.get(id) ?? []) {
    if (succeeded) resolve(undefined);
    else reject(new DOMException("The source image cannot be decoded.", "EncodingError"));
  }
  decodings.delete(id);
};

defineFactory("Image", "img", (id, width, height) => {
  if (width !== undefined) setString(id, "width", width >>> 0);
  if (height !== undefined) setString(id, "height", height >>> 0);
});
