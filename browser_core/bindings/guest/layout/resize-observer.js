// https://drafts.csswg.org/resize-observer/

import { ErrorEvent, invokeCallback } from "../dom/errors.js";
import { fireEvent } from "../dom/event-target.js";
import { wrap } from "../dom/wrappers.js";
import { hooks, op } from "../kernel.js";
import { expose, toCallback, toDictionary, toEnumeration } from "../webidl/index.js";
import { defineRecord, elementId } from "./observation.js";
import { DOMRectReadOnly, toRect } from "./rects.js";

const BOXES = ["content-box", "border-box", "device-pixel-content-box"];

const createSize = defineRecord("ResizeObserverSize", ["inlineSize", "blockSize"]);
const createEntry = defineRecord("ResizeObserverEntry", [
  "target",
  "contentRect",
  "contentBoxSize",
  "borderBoxSize",
  "devicePixelContentBoxSize",
]);

/** @param {number[]} size */
function toSizes([inlineSize, blockSize]) {
  return Object.freeze([createSize({ inlineSize, blockSize })]);
}

/** @param {[number, number[], number[], number[]]} change */
function toEntry([id, rect, content, border]) {
  return createEntry({
    target: wrap(id),
    contentRect: toRect(rect, DOMRectReadOnly),
    contentBoxSize: toSizes(content),
    borderBoxSize: toSizes(border),
    devicePixelContentBoxSize: toSizes(content.map(Math.round)),
  });
}

/** @type {Map<number, ResizeObserver>} Those with a target. */
const active = new Map();
let lastId = 0;

class ResizeObserver {
  #id = ++lastId;
  #callback;
  /** @type {Set<unknown>} */
  #targets = new Set();

  /** @param {unknown} callback */
  constructor(callback) {
    this.#callback = toCallback(callback);
  }

  /** @param {unknown} target */
  observe(target, options = undefined) {
    const { box = "content-box" } = toDictionary(options);
    op.observeResize(this.#id, elementId(target), toEnumeration(box, BOXES) === "border-box");
    this.#targets.add(target);
    active.set(this.#id, this);
  }

  /** @param {unknown} target */
  unobserve(target) {
    op.unobserveResize(this.#id, elementId(target));
    this.#targets.delete(target);
    if (this.#targets.size === 0) active.delete(this.#id);
  }

  disconnect() {
    for (const target of this.#targets) op.unobserveResize(this.#id, elementId(target));
    this.#targets.clear();
    active.delete(this.#id);
  }

  static {
    hooks.deliverResizes = (id, changes) => {
      const observer = active.get(id);
      if (observer) invokeCallback(observer.#callback, observer, changes.map(toEntry), observer);
    };
  }
}

hooks.reportResizeLoop = () => {
  const message = "ResizeObserver loop completed with undelivered notifications.";
  fireEvent(globalThis, "error", ErrorEvent, { message, cancelable: true });
};

expose({ ResizeObserver });
