// The session's profile, which may change while a page is open.

import { engine, hooks, onStart, op } from "../kernel.js";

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
  Object.assign(profile, op.browserProfile());
  engine.setTimeZone(profile.timeZone);
  for (const update of followers) update();
};
onStart(hooks.readProfile);
