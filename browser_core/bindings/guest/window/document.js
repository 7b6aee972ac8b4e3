// The members of `Document` that depend on the window which shows it.

import { Document } from "../dom/document.js";
import { listenersSlot, removeListener } from "../dom/listeners.js";
import { idOf, wrap } from "../dom/wrappers.js";
import { op, realm } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { parseUrl } from "../url/url-parts.js";
import { include } from "../webidl/index.js";
import { windowFor } from "./frames.js";

const handlersSlot = defineSlot("event handlers");

/** @param {unknown} document */
const viewOf = (document) => windowFor(op.defaultView(idOf(document)));

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#erase-all-event-listeners-and-handlers
 * @param {object} document
 */
function eraseListeners(document) {
  for (const target of [document, viewOf(document) ?? document]) {
    handlersSlot.find(target)?.clear();
    for (const [type, listeners] of [...(listenersSlot.find(target) ?? [])]) {
      for (const listener of listeners) removeListener(target, type, listener);
    }
  }
}

/**
 * @param {object} document
 * @param {unknown[]} parts
 */
function writeTo(document, parts) {
  const id = idOf(document);
  const text = parts.map((part) => `${part}`).join("");
  if (op.documentReadyState(id) !== "loading") {
    // Writing to a finished document opens it, which must not erase what the text itself sets.
    op.writeDocument(id, "");
    if (op.documentReadyState(id) !== "loading") return;
    eraseListeners(document);
  }
  op.writeDocument(id, text);
}

/** @param {object} document */
function isHidden(document) {
  return viewOf(document) === null || op.isPageHidden();
}

include(Document.prototype, {
  get defaultView() {
    return viewOf(this);
  },
  get location() {
    return viewOf(this)?.location ?? null;
  },
  set location(url) {
    viewOf(this)?.location.assign(url);
  },
  get readyState() {
    return op.documentReadyState(idOf(this));
  },
  get referrer() {
    return op.documentReferrer(idOf(this));
  },
  get currentScript() {
    return wrap(op.currentScript(idOf(this)));
  },
  get domain() {
    return parseUrl(op.scopeOrigin())?.hostname ?? "";
  },
  // As in Chromium, whose documents are keyed by origin, setting it changes nothing.
  set domain(_) {},
  get hidden() {
    return isHidden(this);
  },
  get visibilityState() {
    return isHidden(this) ? "hidden" : "visible";
  },
  /** @param {string[]} values */
  open(...values) {
    if (values.length > 2) return realm.global.open(...values);
    if (op.openDocument(idOf(this))) eraseListeners(this);
    return this;
  },
  close() {
    op.closeDocument(idOf(this));
  },
  /** @param {unknown[]} text */
  write(...text) {
    writeTo(this, text);
  },
  /** @param {unknown[]} text */
  writeln(...text) {
    writeTo(this, [...text, "\n"]);
  },
});
