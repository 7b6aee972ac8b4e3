// What older sites call without asking first, and what does nothing in a tab of Chromium's either.

import { realm } from "../kernel.js";
import { expose, INTERNAL, include, requireInternal } from "../webidl/index.js";

const { global } = realm;

/** https://html.spec.whatwg.org/multipage/obsolete.html#external */
class External {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
  }

  AddSearchProvider() {}

  IsSearchProviderInstalled() {}
}
expose({ External });

include(global, {
  external: new External(INTERNAL),
  captureEvents() {},
  releaseEvents() {},
  moveBy() {},
  moveTo() {},
  resizeBy() {},
  resizeTo() {},
  webkitRequestAnimationFrame: global.requestAnimationFrame,
  webkitCancelAnimationFrame: global.cancelAnimationFrame,
});
