// The session's profile, which may change while a page is open.

import { fireEvent } from "../dom/dispatch.js";
import { engine, hooks, onStart, op, realm } from "../kernel.js";

/** @type {Record<string, any>} */
export const profile = { languages: [], timeZone: "UTC" };

/** @type {(() => void)[]} */
const followers = [];

/**
 * Runs `update` now, and whenever the profile changes.
 * @param {() => void} update
 */
export function followProfile(update) {
  followers.push(update);
  update();
}

hooks.readProfile = () => {
  const wasOnLine = profile.onLine;
  Object.assign(profile, op.browserProfile());
  engine.setTimeZone(profile.timeZone);
  for (const update of followers) update();
  if (wasOnLine === !profile.onLine) fireEvent(realm.global, wasOnLine ? "offline" : "online");
};
onStart(hooks.readProfile);
