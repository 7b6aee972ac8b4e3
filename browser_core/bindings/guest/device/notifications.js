// There is nowhere to show one, so the permission is denied. https://notifications.spec.whatwg.org/

import { invokeCallback } from "../dom/errors.js";
import { defineEventHandlers } from "../dom/event-handlers.js";
import { EventTarget, fireEvent } from "../dom/event-target.js";
import { cloneValue } from "../messaging/structured-clone.js";
import { queueTask } from "../tasks.js";
import { expose, requireArguments, toCallback, toDictionary } from "../webidl/index.js";
import { showMembers, valuesSlot } from "../webidl/members.js";

const NativePromise = Promise;

class Notification extends EventTarget {
  /** @param {string} title */
  constructor(title, options = undefined) {
    requireArguments(arguments.length, 1);
    super();
    const { body = "", data = null, dir = "auto", lang = "", tag = "" } = toDictionary(options);
    const texts = Object.entries({ body, dir, lang, tag, title }).map(([k, v]) => [k, `${v}`]);
    valuesSlot.set(this, { ...Object.fromEntries(texts), data: cloneValue(data) });
    queueTask(() => fireEvent(this, "error"));
  }

  static get permission() {
    return "denied";
  }

  static async requestPermission(callback = undefined) {
    const checked = callback === undefined ? null : toCallback(callback);
    await new NativePromise((resolve) => queueTask(() => resolve(undefined)));
    if (checked) invokeCallback(checked, undefined, "denied");
    return "denied";
  }

  /** It was never shown. */
  close() {}
}
expose({ Notification });
showMembers(Notification.prototype, valuesSlot.get, "body data dir lang tag title".split(" "));
defineEventHandlers(Notification.prototype, ["click", "close", "error", "show"]);
