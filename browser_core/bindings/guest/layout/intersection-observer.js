// https://w3c.github.io/IntersectionObserver/

import { invokeCallback } from "../dom/errors.js";
import { idOrNull, wrap } from "../dom/wrappers.js";
import { hooks, op } from "../kernel.js";
import { queueTask } from "../tasks.js";
import { expose, isObject, toCallback, toDictionary, toSequence } from "../webidl/index.js";
import { defineRecord, elementId } from "./observation.js";
import { DOMRectReadOnly, toRect } from "./rects.js";

/** @typedef {[number, number]} Length A percentage, and pixels. */
/** @typedef {[number, number[], number[], number[], boolean, number]} Change */

const createEntry = defineRecord("IntersectionObserverEntry", [
  "time",
  "rootBounds",
  "boundingClientRect",
  "intersectionRect",
  "isIntersecting",
  "intersectionRatio",
  "target",
]);

/** @param {string} text */
function parseMargin(text) {
  const lengths = text.trim().split(/\s+/).filter(Boolean).map(parseLength);
  if (lengths.length > 4) throw new DOMException("rootMargin has too many values.", "SyntaxError");
  const [top = parseLength("0px"), right = top, bottom = top, left = right] = lengths;
  return [top, right, bottom, left];
}

/** @param {string} text */
function parseLength(text) {
  const [, number, unit] = /^([-+]?(?:\d*\.)?\d+(?:e[-+]?\d+)?)(px|%)$/i.exec(text) ?? [];
  if (!Number.isFinite(+number)) {
    throw new DOMException("rootMargin must be specified in pixels or percent.", "SyntaxError");
  }
  return { number: +number, unit: unit.toLowerCase() };
}

/** @param {any} value */
function toThreshold(value) {
  const number = +value;
  if (!Number.isFinite(number)) throw new TypeError("The provided double value is non-finite.");
  if (number < 0 || number > 1) throw new RangeError("Threshold values must be between 0 and 1.");
  return number;
}

/** @type {Map<number, IntersectionObserver>} Those with a target. */
const active = new Map();
let lastId = 0;

class IntersectionObserver {
  #id = ++lastId;
  #callback;
  #root;
  #margin;
  #thresholds;
  /** @type {Set<unknown>} */
  #targets = new Set();
  /** @type {object[]} */
  #entries = [];

  /** @param {unknown} callback */
  constructor(callback, options = undefined) {
    this.#callback = toCallback(callback);
    const { root = null, rootMargin = "0px", threshold = 0 } = toDictionary(options);
    idOrNull(root);
    this.#root = root;
    this.#margin = parseMargin(`${rootMargin}`);
    const thresholds = toSequence(isObject(threshold) ? threshold : [threshold], toThreshold);
    this.#thresholds = Object.freeze(thresholds.length ? thresholds.sort((a, b) => a - b) : [0]);
  }

  get root() {
    return this.#root;
  }

  get rootMargin() {
    return this.#margin.map(({ number, unit }) => number + unit).join(" ");
  }

  get thresholds() {
    return this.#thresholds;
  }

  /** @param {unknown} target */
  observe(target) {
    const margin = /** @type {[Length, Length, Length, Length]} */ (
      this.#margin.map(({ number, unit }) => (unit === "%" ? [number, 0] : [0, number]))
    );
    const root = idOrNull(this.#root);
    op.observeIntersection(this.#id, elementId(target), root, margin, [...this.#thresholds]);
    this.#targets.add(target);
    active.set(this.#id, this);
  }

  /** @param {unknown} target */
  unobserve(target) {
    op.unobserveIntersection(this.#id, elementId(target));
    this.#targets.delete(target);
    if (this.#targets.size === 0) active.delete(this.#id);
  }

  disconnect() {
    for (const target of this.#targets) op.unobserveIntersection(this.#id, elementId(target));
    this.#targets.clear();
    this.#entries = [];
    active.delete(this.#id);
  }

  takeRecords() {
    return this.#entries.splice(0);
  }

  /** @param {Change[]} changes */
  #queue(changes) {
    const time = Date.now() - op.timeOrigin();
    for (const [id, root, bounds, visible, isIntersecting, intersectionRatio] of changes) {
      const entry = {
        time,
        rootBounds: toRect(root, DOMRectReadOnly),
        boundingClientRect: toRect(bounds, DOMRectReadOnly),
        intersectionRect: toRect(visible, DOMRectReadOnly),
        isIntersecting,
        intersectionRatio,
        target: wrap(id),
      };
      this.#entries.push(createEntry(entry));
    }
    queueTask(() => {
      const entries = this.#entries.splice(0);
      if (entries.length > 0) invokeCallback(this.#callback, this, entries, this);
    });
  }

  static {
    hooks.queueIntersections = (id, changes) => {
      const observer = active.get(id);
      if (observer !== undefined) observer.#queue(changes);
    };
  }
}

expose({ IntersectionObserver });
