// https://drafts.csswg.org/cssom-view/#extensions-to-the-window-interface

import { profile } from "../device/profile.js";
import { defineEventHandlers } from "../dom/event-handlers.js";
import { EventTarget } from "../dom/event-target.js";
import { hasListener } from "../dom/listeners.js";
import { idOf, realmDocument } from "../dom/wrappers.js";
import { hooks, op, realm } from "../kernel.js";
import { expose, INTERNAL, include, requireInternal } from "../webidl/index.js";

const zero = () => 0;
const one = () => 1;
const width = () => op.viewportLength(false);
const height = () => op.viewportLength(true);
const scrollX = () => op.scrollOffset(idOf(realmDocument()), false);
const scrollY = () => op.scrollOffset(idOf(realmDocument()), true);

/** There is no pinch zoom, so it is always the layout viewport. */
class VisualViewport extends EventTarget {
  /** @param {symbol} token */
  constructor(token) {
    requireInternal(token);
    super();
  }
}

const VISUAL_VIEWPORT = {
  offsetLeft: zero,
  offsetTop: zero,
  pageLeft: scrollX,
  pageTop: scrollY,
  width,
  height,
  scale: one,
};
for (const [name, read] of Object.entries(VISUAL_VIEWPORT)) {
  include(VisualViewport.prototype, {
    get [name]() {
      return read();
    },
  });
}
defineEventHandlers(VisualViewport.prototype, ["resize", "scroll", "scrollend"]);
expose({ VisualViewport });

/** @type {VisualViewport | undefined} */
let visualViewport;

const WINDOW = {
  innerWidth: width,
  innerHeight: height,
  outerWidth: width,
  outerHeight: height,
  scrollX,
  scrollY,
  pageXOffset: scrollX,
  pageYOffset: scrollY,
  screenX: zero,
  screenY: zero,
  screenLeft: zero,
  screenTop: zero,
  devicePixelRatio: () => profile.pixelRatio,
  visualViewport() {
    visualViewport ??= new VisualViewport(INTERNAL);
    return visualViewport;
  },
};
for (const [name, read] of Object.entries(WINDOW)) {
  include(globalThis, {
    get [name]() {
      return read();
    },

    // https://webidl.spec.whatwg.org/#Replaceable
    /** @param {unknown} value */
    set [name](value) {
      const descriptor = { value, writable: true, enumerable: true, configurable: true };
      Object.defineProperty(globalThis, name, descriptor);
    },
  });
}

hooks.listensForResize = () => hasListener(realm.global, "resize");
