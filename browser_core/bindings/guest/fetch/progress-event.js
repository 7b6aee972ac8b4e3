// https://xhr.spec.whatwg.org/#interface-progressevent

import { defineEvent, Event } from "../dom/event.js";
import { fireEvent } from "../dom/event-target.js";

const ProgressEvent = defineEvent("ProgressEvent", Event, {
  lengthComputable: false,
  loaded: 0,
  total: 0,
});

export const PROGRESS_TYPES = ["loadstart", "progress", "abort", "error", "load", "loadend"];

/**
 * @param {object} target
 * @param {string} type
 */
export function fireProgress(target, type, loaded = 0, total = 0) {
  fireEvent(target, type, ProgressEvent, { lengthComputable: total > 0, loaded, total });
}
