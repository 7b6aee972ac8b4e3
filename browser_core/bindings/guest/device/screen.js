// https://drafts.csswg.org/cssom-view/#the-screen-interface

import { EventTarget } from "../dom/event-target.js";
import { defineRecord, defineSingleton, valuesSlot } from "../webidl/members.js";
import { followProfile, profile } from "./profile.js";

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
  const instance = screen.create({ orientation: orientation.create() });
  followProfile(() => {
    const [width, height] = profile.screenSize;
    const sizes = { width, height, availWidth: width, availHeight: height };
    Object.assign(valuesSlot.get(instance), sizes);
  });
  return instance;
});
