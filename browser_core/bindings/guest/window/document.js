// The members of `Document` that depend on the window which shows it.

import { Document } from "../dom/document.js";
import { listenersSlot } from "../dom/listeners.js";
import { idOf, wrap } from "../dom/wrappers.js";
import { op, realm } from "../kernel.js";
import { parseUrl } from "../web/url-parts.js";
import { include } from "../webidl.js";
import { windowFor } from "./frames.js";

/** @param {unknown} document */
const viewOf = (document) => windowFor(op.defaultView(idOf(document)));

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
    return viewOf(this) === null;
  },
  get visibilityState() {
    return viewOf(this) === null ? "hidden" : "visible";
  },
  /** @param {string[]} values */
  open(...values) {
    if (values.length > 2) return realm.global.open(...values);
    if (op.openDocument(idOf(this))) listenersSlot.set(this, new Map());
    return this;
  },
  close() {
    op.closeDocument(idOf(this));
  },
  /** @param {unknown[]} text */
  write(...text) {
    op.writeDocument(idOf(this), text.map((part) => `${part}`).join(""));
  },
  /** @param {unknown[]} text */
  writeln(...text) {
    op.writeDocument(idOf(this), [...text, "\n"].map((part) => `${part}`).join(""));
  },
});
