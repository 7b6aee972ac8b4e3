// https://drafts.csswg.org/cssom-view/#the-screen-interface

import { EventTarget } from "../dom/event-target.js";
import { op } from "../kernel.js";
import { defineRecord, defineSingleton } from "../webidl/members.js";

const orientation = defineRecord(
  "ScreenOrientation",
  { angle: 0, type: "landscape-primary" },
  EventTarget,
);
const screen = defineRecord(
  "Screen",
  {
    width: null,
    height: null,
    availWidth: null,
    availHeight: null,
    orientation: null,
    availLeft: 0,
    availTop: 0,
    colorDepth: 24,
    pixelDepth: 24,
    isExtended: false,
  },
  EventTarget,
);

defineSingleton("screen", () => {
  const [width, height] = /** @type {number[]} */ (op.browserProfile().screenSize);
  const sizes = { width, height, availWidth: width, availHeight: height };
  return screen.create({ ...sizes, orientation: orientation.create() });
});
