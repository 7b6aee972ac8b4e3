// What a browser asks its user about. There is nobody to ask, so only copying text is allowed.
// https://w3c.github.io/permissions/

import { invokeCallback } from "../dom/errors.js";
import { defineEventHandlers } from "../dom/event-handlers.js";
import { EventTarget } from "../dom/event-target.js";
import { queueTask } from "../tasks.js";
import { defineConstants, include, interfaces, toCallback, toDictionary } from "../webidl/index.js";
import { defineRecord } from "../webidl/members.js";

const GRANTED = ["clipboard-read", "clipboard-write"];

const status = defineRecord("PermissionStatus", { name: null, state: null }, EventTarget);
defineEventHandlers(status.prototype, ["change"]);

export const permissions = defineRecord("Permissions", {});
include(permissions.prototype, {
  /** @param {unknown} descriptor */
  async query(descriptor) {
    const { name } = toDictionary(descriptor);
    if (name === undefined) throw new TypeError("The permission's name is required.");
    return status.create({ name, state: GRANTED.includes(name) ? "granted" : "denied" });
  },
});

const refusal = defineRecord("GeolocationPositionError", {
  code: 1,
  message: "User denied Geolocation",
});
defineConstants(interfaces.GeolocationPositionError, {
  PERMISSION_DENIED: 1,
  POSITION_UNAVAILABLE: 2,
  TIMEOUT: 3,
});

/** @type {Set<number>} */
const unanswered = new Set();
let lastWatchId = 0;

/**
 * @param {unknown} onSuccess
 * @param {unknown} onError
 */
function refusePosition(onSuccess, onError) {
  toCallback(onSuccess);
  const id = ++lastWatchId;
  if (onError !== null) {
    const callback = toCallback(onError);
    unanswered.add(id);
    queueTask(() => unanswered.delete(id) && invokeCallback(callback, undefined, refusal.create()));
  }
  return id;
}

export const geolocation = defineRecord("Geolocation", {});
include(geolocation.prototype, {
  /** @param {Function} onSuccess */
  getCurrentPosition(onSuccess, onError = null) {
    refusePosition(onSuccess, onError);
  },
  /** @param {Function} onSuccess */
  watchPosition(onSuccess, onError = null) {
    return refusePosition(onSuccess, onError);
  },
  /** @param {number} id */
  clearWatch(id) {
    unanswered.delete(id);
  },
});
